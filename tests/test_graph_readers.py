from random import Random

import networkx as nx
import pytest
from support import ROOT, problem

import solver
from solver.reading.graphs import facts_of
from solver.reading.load import load

FILES = ROOT / "tests" / "graphs"
HCP = "NAME : g\nTYPE : HCP\nDIMENSION : {size}\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n{edges}-1\nEOF\n"
MATRIX = "%%MatrixMarket matrix coordinate pattern symmetric\n{size} {size} {count}\n{edges}"
FORMS = [
    (HCP, "{} {}\n"),
    ("My graph\n\n" + HCP.lower().replace(" :", ":"), "  {}\t{}\r\n"),
    (HCP.replace("EDGE_LIST", "ADJ_LIST"), "{} {} -1\n"),
    ("c a comment\np edge {size} {count}\n{edges}", "e {} {}\n"),
    ("p {size} {count}\n{edges}The end\n", "e {} {} 7\n"),
    ("p tw {size} {count}\n{edges}", "{} {}\n"),
    ("p col {size} {count}\n{edges}", "e {0} {1}\ne {1} {0}\n"),
    ("% facts\nnode(1..{size}).\n{edges}", "edge({},{}). "),
    ("{edges}", "{} {}\n"),
    ("# one edge (two nodes) to a line\n{edges}", "{} {} {{'weight': 2}}\n"),
    ("Roads of the county\n\nsource,target\n{edges}", "{},{}\n\n"),
    ('"from";"to";"cost"\n{edges}', '"{}";"{}";1,5\n'),
    (",weight,source,target,colour\n{edges}", "0,,{},{},dark red\n"),
    ("{size} {count}\n{edges}", "{} {}\n"),
    ("{size}\n{edges}", "{} -- {};\n"),
    ("{edges}", "{}-{}\n"),
    ("{edges}", "{} {} 0,5\n"),
    ("{edges}", "({}, {}),\n"),
    ("{edges}", "{},{},{{'cost': 2, 'kind': 'rail'}}\n"),
    ("{edges}", "{} <-> {}\n"),
    (MATRIX, "{} {}\n"),
    ("\n% matrixmarket  matrix\tcoordinate  real  symmetric\n%\n{size} {size} {count}\n{edges}", "{} {} -1e-3\n"),
    (HCP.replace("EOF", "DISPLAY_DATA_TYPE : TWOD_DISPLAY\nDISPLAY_DATA_SECTION\n1 0.5 2\nEOF"), "{} {}\n"),
    ("p edge {size} {count}\nn 1 5\nn 2 1\n{edges}", "e {} {}\n"),
]


def edges_of(text, **options):
    graph = problem(text, puzzle="graph", **options)
    return {frozenset(graph.names[node] for node in edge) for edge in graph.edges.tolist()}


@pytest.mark.parametrize(("frame", "line"), FORMS)
def test_a_random_graph_reads_back_from_every_form(frame, line):
    for seed in range(15):
        size = Random(seed).randint(4, 12)
        graph = nx.compose(nx.gnp_random_graph(size, 0.3, seed=seed), nx.cycle_graph(size))
        edges = [(one + 1, other + 1) for one, other in Random(seed).sample(list(graph.edges), len(graph.edges))]
        text = frame.format(size=size, count=len(edges), edges="".join(line.format(*edge) for edge in edges))
        assert edges_of(text) == set(map(frozenset, edges)), text
        assert edges_of(str(solver.read(text, puzzle="graph"))) == set(map(frozenset, edges))


@pytest.mark.parametrize(
    "text",
    [
        "New York,Boston\nBoston,Salem\nSalem,New York\n",
        'source target\n"New York" Boston\nBoston Salem\nSalem "New York"\n',
        "Roads in the east\nNew York\tBoston\t3\nBoston\tSalem\t1\nSalem\tNew York\t4\n",
        'edge("New York","Boston"). edge("Boston","Salem"). edge("Salem","New York").',
    ],
)
def test_names_may_hold_spaces(text):
    assert sorted(solver.solve(text, puzzle="graph").path) == ["Boston", "New York", "Salem"]


def test_the_reader_says_what_it_decided():
    reading = solver.read("My roads\n1 2 5\n2 1 5\n2 2 1\n2 3 1\n", puzzle="graph").reading
    assert reading.startswith("read 3 nodes and 2 edges; ")
    assert all(part in reading for part in ("My roads", "weights", "1 edge from a node to itself", "1 repeated edge"))


def test_nodes_without_edges_and_fixed_edges_count():
    assert solver.solve("p edge 4 3\ne 1 2\ne 2 3\ne 3 1\n").status == "impossible"
    complete = HCP.format(size=4, edges="1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n")
    fixed = complete.replace("EOF", "FIXED_EDGES :\n1 2\n-1\nEOF")
    assert [solver.count(text, engine="clingo", cross_check=True).number for text in (complete, fixed)] == [3, 2]


@pytest.mark.parametrize(
    ("frame", "line", "directed"),
    [
        ("p sp {size} {count}\n{edges}", "a {} {} 5\n", None),
        ("p edge {size} {count}\n{edges}", "a {} {}\n", None),
        ("p edge {size} {count}\n{edges}", "e {} {}\n", True),
        (HCP.replace("HCP", "DHCP"), "{} {}\n", None),
        (MATRIX.replace("symmetric", "general")[1:], "{} {}\n", None),
        ("{edges}", "arc({},{}).", None),
        ("{edges}", "edge({},{}).", True),
        ("{edges}", "{} {}\n", True),
        ("{edges}", "{} -> {}\n", None),
        ("{size} {count}\n{edges}", "{}->{} 3;\n", None),
        ("{edges}", "{1} <- {0}\n", None),
        ("{edges}", "{}: {}\n", True),
        ("to,from\n{edges}", "{1},{0}\n", True),
        ("Source,Target,Type\n{edges}", "{},{},Directed\n", None),
        ("# Directed graph (each unordered pair of nodes is saved once)\n{edges}", "{}\t{}\n", None),
    ],
)
def test_arcs_keep_their_direction(frame, line, directed):
    arcs = [(2, 3), (1, 2), (2, 1), (3, 4), (4, 1), (3, 1)]
    text = frame.format(size=4, count=len(arcs), edges="".join(line.format(*arc) for arc in arcs))
    read = solver.read(text, puzzle="graph", directed=directed)
    for graph in read.instance.problem, problem(str(read)):
        assert graph.directed
        assert sorted((graph.names[tail], graph.names[head]) for tail, head in graph.edges.tolist()) == sorted(arcs)


@pytest.mark.parametrize("names", [["New York", "a->b", "c"], [(0, 1), (2, 3), (1, 1)], ["a-b", "c-d", -1]])
def test_a_directed_graph_reads_back_whatever_its_names(names):
    written = str(solver.read(nx.cycle_graph(names, nx.DiGraph)))
    assert solver.solve(written, puzzle="graph", start=names[1]).path == [*names[1:], names[0]]


def test_adjacency_lists_are_read_as_such(tmp_path):
    graph = nx.convert_node_labels_to_integers(nx.petersen_graph(), 1)
    nx.write_adjlist(graph, tmp_path / "a.adjlist")
    with_colons = "Neighbours\n" + "".join(f"{node}: {list(graph[node])}\n" for node in graph)
    assert edges_of(tmp_path / "a.adjlist") == edges_of(with_colons) == set(map(frozenset, graph.edges))


@pytest.mark.parametrize(
    ("frame", "line"),
    [
        (HCP.removesuffix("EOF\n"), "{} {}\n"),
        (HCP.removesuffix("EOF\n").replace("EDGE_LIST", "ADJ_LIST"), "{} {} -1\n"),
        ("p edge {size} {count}\n{edges}", "e {} {}\n"),
        ("p sp {size} {count}\n{edges}", "a {} {} 1\n"),
        (MATRIX, "{} {}\n"),
        ("{size} {count}\n{edges}", "{} {} 5\n"),
        ("{size} {count}\n{edges}", "{} {}\n"),
        ("# Nodes: {size} Edges: {count}\n{edges}", "{} {}\n"),
        ("{edges}", "{}: {}\n"),
    ],
)
def test_a_file_that_is_cut_short_is_refused(frame, line):
    ring = [(node, node % 7 + 1) for node in range(1, 8)]
    lines = frame.format(size=7, count=7, edges="".join(line.format(*edge) for edge in ring)).splitlines(True)
    assert len(edges_of("".join(lines))) == 7
    for kept in range(3, len(lines)):
        with pytest.raises(solver.InputError, match=r"cut short|ends without"):
            edges_of("".join(lines[:kept]))


def test_the_files_that_went_wrong():
    with pytest.raises(solver.InputError, match="cut short"):
        solver.read(FILES / "cut.mtx")
    assert solver.solve(FILES / "directed.mtx").status == "impossible"
    for name in "spaces.mtx", "display.hcp", "nodeweights.col":
        assert solver.solve(FILES / name).path == [1, 2, 3]
    for name in "ring-attributes.edgelist", "ring-adjacency.lst":
        assert edges_of(FILES / name) == edges_of(FILES / "ring.clean.edges")
    assert solver.solve(FILES / "ring-tuples.edgelist").path == solver.solve(FILES / "ring-tuples.clean.lp").path


def test_rules_get_every_pair_of_a_graph_as_it_is_listed():
    facts = "node(1).\nnode(2).\nnode(3).\nedge(1,2).\nedge(2,1).\nedge(2,2).\n"
    assert facts_of(load("p edge 3 3\ne 1 2\ne 2 1\ne 2 2\n")) == facts
    assert facts_of(load(nx.DiGraph([("B", "a")]))) == 'node("B").\nnode(a).\nedge("B",a).\n'


@pytest.mark.parametrize(
    "grid", ["1 2\n2 3\n3 1\n", "p 2 1\ne 1 2\n", [["a", "b"], ["b", "."]], [[1, 2]], "edge(1,2)."]
)
def test_no_grid_is_taken_for_a_graph(grid):
    assert facts_of(load(grid)) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HCP.format(size=3, edges="1 2\n2 4\n"), ":7:3: expected a node from 1 to 3"),
        (HCP.format(size=3, edges="1 2\n0 1\n"), ":7:1: expected a node from 1 to 3"),
        (HCP.format(size=3, edges="1 2 3\n"), ":6:1: expected the two nodes"),
        (HCP.format(size=3, edges="1 2\n-1\n2 3\n"), ":8:1: expected a keyword"),
        (HCP.format(size=10**15, edges=""), "too many"),
        ("NAME : a\nTYPE : TSP\n", ":2:1: this TSPLIB file is of the type TSP"),
        ("p edge 3 3\ne 1 2\ne 2 3\n", ":1:1: this line announces 3 edges, but the file has 2"),
        ("p edge 3 1\ne 1 x\n", ":2:5: expected a node"),
        ("p cnf 3 1\n1 2 0\n", "no graphs"),
        ("1 2\n2 3 4\n3 1\n", ":2:1: expected an edge"),
        ("1 2\n2\n3 1\n", ":2:1: expected an edge"),
        ("0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0\n", ":1:1: this is an adjacency matrix"),
        ("My towns\nAachen Bonn\nBonn Essen\nEssen Aachen\n", ":1:1: this may be a title"),
        ("1 2\n2 3\nmore edges\n3 1\n", ":3:1: this may be a title"),
        ("source target\n0 1 2\n1 2 3\n", ":2:1: expected an edge in 2 columns"),
        ("4 3\n3 2\n2 1\n1 4\n", ":1:1: this may be an edge or the size"),
        ("edge(1,2). edge(2,3", "not facts"),
        ("Étang\nedge(1,2).", "not facts"),
        ("{edge(1,2)}.", "no plain fact"),
        ("node(1..2). edge(1,2,7).", "only edge/3"),
        ("edge(1,2). arc(2,1).", "both edge/2 and arc/2"),
        ("p edge 2 2\ne 1 2\na 2 1\n", ":3:1: this file has both edges and arcs"),
        ("1 -> 2\n2 3\n", ":2:1: only some of these edges have a direction"),
        ("1: 2 3\n2: 1 3\n3: 2\n", ":3:1: this line lacks 1"),
        ("NAME : a\nTYPE : ATSP\n", "of the type ATSP"),
        ("node(1..2). edge(1,3).", "3 is in an edge"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(solver.InputError, match=message):
        solver.read(text, puzzle="graph")
