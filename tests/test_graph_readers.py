from random import Random

import networkx as nx
import pytest
from support import problem

import solver

HCP = "NAME : g\nTYPE : HCP\nDIMENSION : {size}\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n{edges}-1\nEOF\n"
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
    assert all(part in reading for part in ("line 1", "weights", "1 edge from a node to itself", "1 repeated edge"))


def test_nodes_without_edges_and_fixed_edges_count():
    assert solver.solve("p edge 4 3\ne 1 2\ne 2 3\ne 3 1\n").status == "impossible"
    complete = HCP.format(size=4, edges="1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n")
    fixed = complete.replace("EOF", "FIXED_EDGES :\n1 2\n-1\nEOF")
    assert [solver.count(text, engine="clingo", cross_check=True).number for text in (complete, fixed)] == [3, 2]


@pytest.mark.parametrize(
    "given",
    [
        "p sp 2 1\na 1 2 5\n",
        "p edge 2 1\na 1 2\n",
        "NAME : a\nTYPE : ATSP\n",
        "arc(1,2). arc(2,1).",
        "1 -> 2\n2 -> 1\n",
        "digraph {\n}\n",
        "# Directed graph (each unordered pair of nodes is saved once)\n1 2\n",
        nx.DiGraph([(1, 2)]),
    ],
)
def test_directed_input_is_refused_by_name(given):
    with pytest.raises(solver.InputError, match="directed graph"):
        solver.read(given, puzzle="graph")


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
        ("{edge(1,2)}.", "no plain fact"),
        ("edge(1,2). forbidden(1,2).", "forbidden/2"),
        ("node(1..2). edge(1,3).", "3 is in an edge"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(solver.InputError, match=message):
        solver.read(text, puzzle="graph")
