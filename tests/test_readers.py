import io
import re
from contextlib import suppress

import numpy as np
import pytest
from forms import DIGIT_FORMS, FORMS, rows
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import random_board
from support import INSTANCES, classic, drawn, problem

import solver


def unnamed(path):
    return path.read_text("utf-8").partition("\n")[2]


BOX = unnamed(classic(4))
AZ = drawn(problem(BOX), ascii=True)
LOOP = "3 4\n- - - -\n- x x -\n- - - -\n"
ROOF = unnamed(INSTANCES / "roof/classic-1.txt")
PONDS = unnamed(INSTANCES / "ponds/classic.txt")
HEIGHTS = np.loadtxt(io.StringIO(PONDS), int)
ESRI = "ncols 4\nNROWS 4\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999\n"
SAMPLES = {
    "box": BOX,
    "az": AZ,
    "loop": LOOP,
    "roof": ROOF,
    "ponds": PONDS,
    "list": f"{HEIGHTS.tolist()}\n",
    "esri": ESRI + PONDS,
}

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "indented": lambda text: re.sub("(?m)^", "    ", text).encode(),
    "tab indented": lambda text: re.sub("(?m)^", "\t", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "title": lambda text: f"Puzzle 12 (hard)\n{text}".encode(),
    "short title": lambda text: f"Level 3\n\n{text}".encode(),
    "underlined title": lambda text: f"My puzzle\n---------\n{text}".encode(),
    "numbered title": lambda text: f"Example 1 of 3\n{text}".encode(),
    "comments": lambda text: f"# by Ann\n# 12 May\n{text}\n# the end\n".encode(),
    "bold title": lambda text: f"**Sunday**\n{text}".encode(),
    "fenced": lambda text: f"```text\n{text}```\n".encode(),
    "starred title": lambda text: f"*** Sunday ***\n{text}".encode(),
    "latin-1 title": lambda text: "Étang numéro 2\n".encode("latin-1") + text.encode(),
}


def answer(given, **options):
    return str(solver.solve(given, **options))


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_as_people_save_it(tmp_path, sample, saving):
    (tmp_path / "puzzle.txt").write_bytes(SAVINGS[saving](SAMPLES[sample]))
    assert answer(tmp_path / "puzzle.txt") == answer(SAMPLES[sample])


@pytest.mark.parametrize("folder", ["alcazar", "roof", "ponds"])
def test_a_bundled_file_names_its_puzzle_without_a_word_on_it(folder):
    for path in (INSTANCES / folder).glob("*.txt"):
        assert path.read_text("utf-8").startswith(f"# {folder}\n")
        assert solver.read(path).puzzle == folder
    assert solver.read(next((INSTANCES / folder).glob("classic*.txt"))).reading == ""


def without_corners(text, pitch=2):
    lines = text.splitlines()
    lines[::2] = [
        "".join(" " if index % pitch == 0 else glyph for index, glyph in enumerate(line)) for line in lines[::2]
    ]
    return "\n".join(line.rstrip() for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        BOX.replace("▒", " "),
        BOX.replace("\n", "\n\n"),
        f"7\n{BOX}\nFigure 1",
        f"X-1\n---\n{AZ}",
        AZ.replace("-+-", "---").replace("+-", "--").replace("-+", "--").replace("+", " "),
        without_corners(BOX),
        without_corners(BOX.replace("▒", " ")),
        AZ,
        "# a comment\n" + AZ.replace("\n", "\n# another\n", 2),
        AZ.replace(".", " "),
        AZ.replace(".", "o").replace("---", " - "),
        AZ.replace(" . ", "abc").replace("---", "~-~").replace("+   ", "+..."),
        AZ.replace(".   .", ". : ."),
        "".join(f"{row % 10} {line:<17}  note\n" for row, line in enumerate(AZ.splitlines())),
        AZ.replace("\n", "\n\n"),
        without_corners(AZ, 4),
        "\n".join(line[::2] for line in AZ.splitlines()),
    ],
)
def test_forms_of_one_board(text):
    assert problem(text) == problem(BOX)


def test_rows_that_are_wholly_blank():
    assert problem("+---+---+\n\n+---+---+") == problem("╔═══╗\n╣▒ ▒╠\n╚═══╝")
    assert problem(without_corners(unnamed(classic(6)))) == problem(classic(6))


def test_a_frame_may_go_round_the_shape():
    full = "╔═════╗\n╣▒ ▒ █║\n║     ║\n║▒ ▒ ▒╠\n╚═════╝"
    assert problem("╔═══╗\n╣▒ ▒║█\n║   ╚═╗\n║▒ ▒ ▒╠\n╚═════╝") == problem(full)


def test_nodata_may_be_printed_to_two_lengths():
    text = "ncols 3\nnrows 1\nNODATA_value -3.4028235e+38\n0 -3.4028234663852886e+38 0"
    assert solver.solve(text, water_level=0).sizes == [1, 1]


def test_blocks_without_walls_round_them_have_no_doors():
    az = "+---+---+---+\n|           |\n+   +   +   +\n|     █     |\n+   +   +   +\n|           |\n+---+---+---+"
    box = "╔═════╗\n║▒ ▒ ▒║\n║     ║\n║▒ █ ▒║\n║     ║\n║▒ ▒ ▒║\n╚═════╝"
    assert problem(az) == problem(box) == problem("3 3\n---\n-X-\n---")


@pytest.mark.parametrize(
    "text",
    [
        "https://puzz.link/p?simpleloop/4/3/0o0",
        "Ring\nhttp://pzv.jp/p.html?simpleloop/4/3/0O0\n",
        LOOP.replace(" ", ","),
    ],
)
def test_forms_of_one_loop(text):
    assert problem(text) == problem(LOOP)


@pytest.mark.parametrize(
    "given",
    [
        ".**\n**.",
        " ##\n##",
        ".##\n##.",
        '[" **", "** "]',
        '[[" ", "#", "#"], ["#", "#", ""]]',
        '{"rows": [\n  ".##",\n  "##."\n]}',
        "[[false, true, true], [true, true, false]]",
        "[[False, True, True],\n [True, True, False]]",
        "FALSE,TRUE,TRUE\nTRUE,TRUE,FALSE",
        [" **", "**"],
        np.array([[0, 1], [1, 1], [1, 0]], bool).T,
    ],
)
def test_forms_of_one_roof(given):
    assert answer(given) == answer(" **\n**")


@pytest.mark.parametrize("given", ["0 1 1\n1 1 0", "011\n110", np.array([[0, 1, 1], [1, 1, 0]])])
def test_zeros_and_ones_need_the_puzzle_named(given):
    with pytest.raises(solver.InputError, match="--puzzle"):
        solver.solve(given)
    assert answer(given, puzzle="roof") == answer(" **\n**")
    assert solver.solve(given, puzzle="ponds").sizes == [1, 1]


@pytest.mark.parametrize(
    "given",
    [
        *(PONDS.replace(" ", separator) for separator in ("\t", ",", ", ", ";", "   ", "")),
        PONDS.replace("\n", "\n\n"),
        PONDS + "ok\n",
        PONDS.replace(" ", ";").replace("1", "1,5").replace("0", "0,0"),
        PONDS.replace(" ", "\t").replace("1", "0,5"),
        PONDS.replace("1", "1e-3").replace("2", "-2.5"),
        "a,b,c,d\n" + PONDS.replace(" ", ",").replace("\n", ",\n") + ",,,,\n",
        re.sub(r"\d", r'"\g<0>"', PONDS.replace(" ", ",")),
        f"land = {HEIGHTS.tolist()}",
        str(HEIGHTS),
        str(tuple(map(tuple, HEIGHTS.tolist()))),
        *(
            f"{title}\n{PONDS}"
            for title in ("Terrain 4 x 4", "No. 5", "Plot 7, 12 May 2020", "2020 survey", "# 1 2 3 4")
        ),
        repr(HEIGHTS),
        "int land[4][4] = {\n{0, 2, 1, 0}, // top\n{0, 1, 0, 1},\n{1, 1, 0, 1},\n{0, 1, 0, 1},\n};",
        "int[][] land = new int[][] {new int[] {0,2,1,0}, {0,1,0,1}, {1,1,0,1}, {0,1,0,1}};",
        ESRI + PONDS.replace("\n", " ").replace(" 1 1", "\n1 1"),
        HEIGHTS.tolist(),
        np.asfortranarray(HEIGHTS),
        HEIGHTS.repeat(2, axis=1)[:, ::2],
    ],
)
def test_forms_of_one_terrain(given):
    assert answer(given) == answer(PONDS)


def test_array_files(tmp_path):
    np.save(tmp_path / "one.npy", HEIGHTS.astype(">f4"))
    np.savez_compressed(tmp_path / "two.npz", first=HEIGHTS, second=HEIGHTS.T, scale=3)
    assert answer(tmp_path / "one.npy") == answer(tmp_path / "two.npz", array="first") == answer(PONDS)
    with pytest.raises(solver.InputError, match="--array: first, second"):
        solver.solve(tmp_path / "two.npz")


@pytest.mark.parametrize("nodata", ["-9999", "0", "nan"])
def test_nodata_is_never_water(nodata):
    text = f"ncols 3\nnrows 1\nNODATA_value {nodata}\n1 {nodata} 2\n"
    assert solver.solve(text, water_level=5).sizes == [1, 1]


@pytest.mark.parametrize("engine", ["numpy", "clingo"])
@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_empty_arrays(engine, shape):
    assert solver.solve(np.zeros(shape), engine=engine).to_dict()["sizes"] == []
    assert solver.solve(np.zeros(shape, bool), engine=engine).to_dict()["picture"] == ""


def npy_bytes(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def huge_npy():
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(stream, {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)})
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (re.sub(" +", " ", BOX), 3, "collapsed"),
        (re.sub(" +", " ", AZ), 3, "collapsed"),
        ("".join(BOX.splitlines(True)[:-1]), 12, "cut short"),
        ("".join(BOX.splitlines(True)[:-2]), 11, "cut short"),
        (BOX[:-5], 13, "cut short"),
        ("".join(AZ.splitlines(True)[:-1]), 12, "cut short"),
        (BOX.replace("╣", " ", 1), 4, "gap"),
        (BOX.replace("▒", "?", 1), 2, "unknown glyph '?'"),
        (BOX.replace("═", "x", 1), 1, "unknown glyph 'x'"),
        (BOX.replace("▒║▒", "▒╣▒", 1), 4, "between two cells"),
        (AZ.replace("---", "===", 1), 1, "looks like a wall"),
        (LOOP.replace("x", "o", 1), 3, "unknown glyph 'o'"),
        (LOOP[:-8], 3, "cut short"),
        ("https://puzz.link/p?simpleloop/4/3/0o", 1, "3 digits"),
        ("https://puzz.link/p?tapa/4/3/000", 1, "tapa"),
        ("*x*\n***\n***", 1, "unknown glyph 'x'"),
        ("0 2 x 0\n0 1 0 1", 1, "found 'x'"),
        ("about 0 2 1\n0 1 3", 1, "found 'about'"),
        ("0 2 oops\n0 1 3 4", 1, "found 'oops'"),
        ("0,5;2\n0;1.200", 2, "one decimal mark"),
        ("0 2 0 # top row\n0 3 0", 1, "found '#'"),
        ("inf 0\n0 2", 1, "found 'inf'"),
        ("0 2\n0 \U000f0000", 2, "expected a number"),
        ("0m 2m 0m\n0 3 2", 1, "found '0m'"),
        ("oo*\n***\n***", 1, "unknown glyph 'o'"),
        ("*** xxx\n*******", 1, "unknown glyph 'x'"),
        (AZ.replace(" . ", "X  ", 1), 2, "out of line"),
        ("O 2\n0 1", 1, "found 'O'"),
        ("02x0\n0101", 1, "found '02x0'"),
        ("0210\n010\n1101", 2, "ragged"),
        ('0210\n0"10\n1101', 2, "ragged"),
        ("0 2 1\n0 1\n1 1 0", 2, "ragged"),
        ("0,2,1\n0,,1\n1,1,0", 2, "missing"),
        ("0\t2\t1\n0\t\t1", 2, "missing"),
        ("0 2 NA\n0 1 1", 1, "missing"),
        ("0,5 2,5\n0,0 1,5", 1, "semicolons"),
        ("[[0, 2],\n [1, 0", 2, "cut short"),
        ("[" * 100_000 + "2" + "]" * 100_000, 1, "nested too deeply"),
        (ESRI + PONDS[:-8], 9, "promises"),
        ("Dear reader,\nthis is a letter.", 1, "no puzzle"),
        (b"", 1, "empty"),
        (bytes(range(256)), 1, "binary"),
        ("ncols 1000000\nnrows 1000000\n0", None, "limit"),
        ("99999 99999\n- - -", None, "limit"),
        ("https://puzz.link/p?simpleloop/99999/99999/", None, "limit"),
        ("*" * 100_000 + "\n*" * 100_000, None, "limit"),
        (huge_npy(), None, "limit"),
        (npy_bytes(HEIGHTS)[:-9], None, "cut short"),
        (npy_bytes(np.array([["a"]])), None, "numbers or booleans"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_with_its_position_and_cause(tmp_path, content, line, cause):
    file = tmp_path / "bad.txt"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(solver.InputError, match=re.escape(cause)) as caught:
        solver.solve(file)
    assert (caught.value.file, caught.value.line) == (str(file), line)


def test_a_position_counts_the_title_and_the_indentation():
    with pytest.raises(solver.InputError, match=r"^<text>:3:4: "):
        solver.solve("Title\n" + re.sub("(?m)^", "  ", BOX.replace("▒", "?", 1)))


@pytest.mark.parametrize("ascii", [False, True])
def test_drawing_then_parsing_gives_the_same_board(ascii):
    for board in (random_board(seed, 6) for seed in range(600)):
        assert problem(drawn(board, ascii)) == board, drawn(board, ascii)


@given(st.sampled_from(["roof", "ponds"]), st.integers(1, 12), st.integers(1, 12), st.integers(0, 999))
@settings(max_examples=40)
def test_drawing_then_parsing_gives_the_same_grid(kind, width, height, seed):
    made = solver.generate(kind, width, height, seed)
    assert np.array_equal(problem(f"{made}\n")[0], made.instance.problem[0])


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([*SAMPLES.values(), '["**", " *"]', "?simpleloop/4/3/0o0", "0;1,5\n2;0"]))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.text(" \n\t,;.+-|*#x09e[]{}\"'/═║╣█┌─²٣\x0c", max_size=3) | st.text(max_size=2))
        text = text[:start] + patch + text[start + draw(st.sampled_from([0, 1, 1, 3, 20, 1000])) :]
    return text


@given(damaged() | st.text(), st.sampled_from([None, None, "alcazar", "roof", "ponds"]))
@settings(max_examples=1200)
def test_any_text_gives_a_puzzle_or_our_own_error(text, puzzle):
    with suppress(solver.InputError):
        assert solver.read(text + "\n", puzzle=puzzle).render()


def with_coordinates(grid):
    lines = rows(grid).splitlines()
    return f"  {' '.join('ABCDEFG'[: grid.shape[1]])}\n" + "".join(f"{n} {line}\n" for n, line in enumerate(lines, 1))


def ruled(grid, rule, bar):
    return rule + "".join(rows(row[None], bar, bar.lstrip(), bar.rstrip()) + rule for row in grid)


TABLES = {
    name: (FORMS | DIGIT_FORMS)[name]
    for name in (
        *("commas", "tabs", "quotes", "spreadsheet margins", "digits", "digit strings", "size lines", "width first"),
        *("json", "quoted list", "numpy", "matlab semicolons"),
        *("pandas", "pandas printout", "names", "names and index", "named index", "named rows", "r", "r csv"),
    )
} | {
    "a flat array": lambda grid: f"cells[{len(grid)}][{grid.shape[1]}] = {grid.ravel().tolist()};\n",
    "bars": lambda grid: rows(grid, " | "),
    "ruled": lambda grid: ruled(grid, "-" * (2 * grid.shape[1] + 1) + "\n", "|"),
    "coordinates": with_coordinates,
    "a comment among the rows": lambda grid: rows(grid[:2]) + "# the middle\n" + rows(grid[2:]),
    "a judge's": lambda grid: "1\n{} {}\n".format(*grid.shape) + rows(grid),
}
GRIDS = {
    "heights": ([0, 1, 4, 7], {"puzzle": "ponds"}),
    "numbers": ([1, 2, 3, 4, 5], {"puzzle": "hitori"}),
    "pearls": ([*"wb.."], {"puzzle": "masyu"}),
    "a footprint": ([*"**."], {"puzzle": "roof"}),
    "lakes": ([*"WL"], {"water": "W"}),
}


@pytest.mark.parametrize("form", TABLES)
@pytest.mark.parametrize("kind", GRIDS)
def test_every_kind_of_grid_comes_in_every_form(kind, form):
    cells, options = GRIDS[kind]
    for seed, (title, caption) in enumerate(
        [("", ""), ("Level 3\n", "\nThe end\n"), ("12 May 2020\n", "\nend\n# done\n")]
    ):
        grid = np.random.RandomState(seed).choice(cells, (4, 5 + seed))
        text = title + TABLES[form](grid) + caption
        assert str(solver.read(text + "\n", **options)) == str(solver.read(rows(grid, ""), **options)), text


def test_a_blank_field_of_a_footprint_is_an_open_cell():
    assert answer(",*,*\n*,*,\n") == answer('" **",,\n"**",,\n') == answer(" **\n**")


def test_a_row_with_a_slip_in_its_first_cell_is_no_title():
    for text, options in ("oops 2 1 3\n2 1 3 4\n", {"puzzle": "hitori"}), ("oops,*,*\n*,*,*\n*,.,*\n", {}):
        with pytest.raises(solver.InputError, match="<text>:1:"):
            solver.read(text, **options)


def test_a_word_among_characters_is_refused_and_not_taken_for_several_cells():
    assert answer("sep=,\nW,L,L,W\nL,L,L,W\n", water="W") == answer("WLLW\nLLLW\n", water="W")
    with pytest.raises(solver.InputError, match="1:5: a cell is one character"):
        solver.read("W,L,note\nL,W,note\n", water="W")


WORDS = "red red blue\nred green blue\ngreen green blue\n"
NURIKABE, LAKES, QUEENS = {"puzzle": "nurikabe"}, {"water": "W"}, {"puzzle": "starbattle"}


@pytest.mark.parametrize(
    ("text", "clean", "options"),
    [
        (",0,1,2,3\n0,2.0,,,\n1,,,3.0,\n2,,,,\n3,1.0,,,\n", "2...\n..3.\n....\n1...", NURIKABE),
        ("  Easy, May, Tom\n1,.,.,2\n2,.,.,.\n", "1..2\n2...", NURIKABE),
        ("| 1 | . | 2 |\n|-|-|-|\n| . | 3 | . |\n", "1.2\n.3.", NURIKABE),
        ("|1|-|2|\n|-|-|-|\n|-|3|-|\n", "1.2\n...\n.3.", NURIKABE),
        ("|1--|\n|---|\n|--2|\n", "1..\n...\n..2", NURIKABE),
        ("-----\n-WW--\n---W-\n-----\n", "LLLLL\nLWWLL\nLLLWL\nLLLLL", LAKES),
        ("W..W\n%W..\n//..\nW...", "W..W\n.W..\n....\nW...", LAKES),
        ("| A | B | C |\n|---|---|---|\n| W | . | W |\n| . | . | W |", "W.W\n..W", LAKES),
        ("R1 R1 R2\nR1 R3 R2\nR3 R3 R2\n", "AAB\nACB\nCCB", QUEENS),
        ("R1,R2,R3\nR1,R2,R3\nR1,R1,R3\n", "ABC\nABC\nAAC", QUEENS),
        (f"Sunday, 3 May 2026\n{WORDS}", "AAB\nACB\nCCB", QUEENS),
        (f"EASY\n{WORDS}", "AAB\nACB\nCCB", QUEENS),
        ('"Shed, north, May",,,\n*,*,.,*\n*,*,*,*\n', "**.*\n****", {}),
        ("[['*' '*' ' ']\n ['*' '.' '*']]", "**.\n*.*", {}),
        ('"Lake, north, May",,,\n5,0,3,2\n2,7,0,9\n', "5 0 3 2\n2 7 0 9", {}),
        ("5,0,3\n  #wet, boggy\n2,5,6\n", "5 0 3\n2 5 6", {}),
        ("id,a,b\n1,5,0\n# one\n2,2,0\n# two\n3,4,4\n# three\n4,7,0\n", "5 0\n2 0\n4 4\n7 0", {}),
        ('char*g[2][2]={{"x","3,"},{",3","0"}};', "x 3,\n,3 .", {"puzzle": "kakuro"}),
    ],
)
def test_a_row_is_not_taken_for_prose_or_labels_nor_the_reverse(text, clean, options):
    assert str(solver.read(text, **options)) == str(solver.read(clean, **options))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("5,0,3,2\n#####,7,0,9\n2,5,6,1\n", 2),
        ("#######\n# yard#\n#######\n", 2),
        ("[* * . *]\n[* * * *]\n[. * * .]\n", 1),
    ],
)
def test_no_row_is_dropped_in_silence(text, line):
    with pytest.raises(solver.InputError) as caught:
        solver.read(text)
    assert caught.value.line == line
