//! Each format gives the same graph, each doubtful file is refused with its readings, and no damaged file makes a
//! reader panic.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::Network;
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::Graph;
use crate::{Hints, tests::samples::hints_after};

/// A triangle with a tail, in every format.
const FILES: &[&str] = &[
    "from to\n4 a b\n9 a c\n2 b c\n7 c d\n",
    "City1 City2\nr4 a b\nr9 a c\nr2 b c\nr7 c d\n",
    "from to\n1 1 2\n2 1 3\n3 2 3\n4 3 4\n",
    "\"from\",\"to\"\n\"EU\",\"AS\"\n\"AF\",\"AS\"\n\"AF\",\"EU\"\n\"EU\",\"NA\"\n",
    "Source,Target,Type\na,b,Undirected\na,c,Undirected\nb,c,Undirected\nc,d,Undirected\n",
    "id,name,a,b,c,d\n1,a,0,1,1,0\n2,b,1,0,1,0\n3,c,1,1,0,1\n4,d,0,0,1,0\n",
    ",d,a,b,c\na,0,0,1,1\nb,0,1,0,1\nc,1,1,1,0\nd,0,0,0,1\n",
    ",a,b,c,d\na,,1,1,0\nb,,,1,0\nc,,,,1\nd,,,,\n",
    ",a,b,c,d\na,0\nb,1,0\nc,1,1,0\nd,0,0,1,0\n",
    "0\t1\t1\t0\n\t0\t1\t0\n\t\t0\t1\n\t\t\t0\n",
    ",1,1,0\n,,1,0\n,,,1\n,,,\n",
    "{\"nodes\": [\"a\", \"b\"], \"graph\": {\"a\": [\"b\", \"c\"], \"b\": [\"a\", \"c\"], \"c\": [\"a\", \"b\", \"d\"], \"d\": [\"c\"]}}",
    "{\"name\": \"x\", \"data\": {\"edges\": [[1, 2], [1, 3], [2, 3], [3, 4]]}}",
    "1 2\n1 3\n2 3\n3 4\n",
    "\u{feff}1;2\r\n1;3\r\n2;3\r\n3;4\r\n",
    "Our roads,\n,\ntarget,source\nb,a\nc,a\nc,b\nd,c\n",
    "City1,City2\nAix,Bonn\nAix,Cork\nBonn,Cork\nCork,Derry\n",
    "My towns\n\nAix Bonn\nAix Cork\nBonn Cork\nCork Derry\n",
    "id,source,target\n0,1,2\n1,1,3\n2,2,3\n3,3,4\n",
    "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"a\" \"c\"\n\"3\" \"b\" \"c\"\n\"4\" \"c\" \"d\"\n",
    "from,to\na,b\na,c\nfrom,to\nb,c\nc,d\n",
    "0,1\n0,2\n1,2\n2,3\n0,1\n",
    "# A triangle with a tail\n0,1\n0,2\n1,2\n2,3\n",
    "0 1\n0 2\n1 2\n2 3\n",
    "4 4\n1 2\n1 3\n2 3\n3 4\n",
    "4\n4\n0 1\n0 2\n1 2\n2 3\n",
    "1 2\n1 2\n3 3\n1 3\n2 3\n# 1 4\n3 4\n",
    "1 2\n2 1\n1 3\n3 1\n2 3\n3 2\n3 4\n4 3\n",
    "1,2\n1,3.0\n2,3\n#1,4\n3.0,4 # the tail\n",
    "(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}\n(0, 1) (1, 0) {}\n(1, 0) (1, 1) {'colour': 2}\n",
    "Aix\tLe Mans\nAix\tO'Hare\nLe Mans\tO'Hare\nO'Hare\tZürich\n",
    "Aix,\"Paris - Nord\"\nAix,Pier #1\nParis - Nord,Pier #1\nPier #1,\"Wick, a -> b\"\n",
    "Aix,Bonn\nAix,Ko\u{308}ln\nBonn,Köln\nKöln,Oslo\n",
    "Aix - Le Mans\nAix - Metz\nLe Mans - Metz\nMetz - Oslo\n",
    "1-2\n1-3\n2-3\n3-4\n",
    "a,b,bus,2001\na,c,rail,2001\nb,c,bus,1999\nc,d,bus,2020\n",
    "edges = [(1, 2), (1, 3),\n  # (1, 4),\n  (2, 3), (3, 4)]\n",
    "(1, 2)\n(1, 3)\n(2, 3)\n(3, 4)\n",
    "Graph[{1 <-> 2, 1 <-> 3, 2 \\[UndirectedEdge] 3, 3 <-> 4}]",
    "Graph[{1, 2, 3, 4}, {1 <-> 2, 1 <-> 3, 2 <-> 3, 3 <-> 4}, VertexLabels -> \"Name\"]",
    "{'a': ['b', 'c'], 'b': ['a', 'c'], 'c': {'a', 'b', 'd'}, 'd': ('c',)}",
    "{\"a\": {\"b\": {}, \"c\": {}}, \"b\": {\"a\": {}, \"c\": {}},\n\"c\": {\"a\": {}, \"b\": {}, \"d\": {}}, \"d\": {\"c\": {}}}",
    "{\"nodes\": [{\"id\": 1}], \"links\": [{\"source\": 1, \"target\": 2}, {\"source\": 1, \"target\": 3}, {\"source\": 2, \"target\": 3}, {\"source\": 3, \"target\": 4}]}",
    "[[1, 2], [0, 2], [0, 1, 3], [2]]",
    "A: B C\nB: A C\nC: A B D\nD: C\n",
    "A: Le Mans, Metz\nLe Mans: A, Metz\nMetz: A, Le Mans, Oslo\nOslo: Metz\n",
    "1 2 3\n2 1 3\n3 1 2 4\n4 3\n",
    "# GMT\n1 2 3\n2 3\n3 4\n4\n",
    "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n",
    "4\n0110\n1010\n1101\n0010\n",
    ",a,b,c,d\na,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\nd,0,0,1,0\n",
    "0,1,2,3\n0.0,1.0,1.0,0.0\n1.0,0.0,1.0,0.0\n1.0,1.0,0.0,1.0\n0.0,0.0,1.0,0.0\n",
    "[[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]]",
    "c a comment\np edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\nl 2\nt 1 4\n",
    "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 4\n2 1\n3 1\n3 2\n4 3\n",
    "TYPE : HCP\nDIMENSION : 4\nEDGE_DATA_FORMAT : ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n3 2 4 -1\n-1\nEOF\n",
    "Cx\n",
    ">>graph6<<Cx\nCx\n",
];

fn read(file: &str) -> Result<Vec<Graph>, Refusal> {
    super::read(file.as_bytes(), &Hints::default())
}

fn graph(file: &str) -> Graph {
    let graphs = read(file).unwrap_or_else(|refusal| panic!("{file}: {refusal}"));
    graphs.into_iter().next().unwrap()
}

/// Reads `file` with the flag `key`.
fn read_with(file: &str, key: &'static str, value: &str) -> Result<Graph, Refusal> {
    let hints = hints_after(&Remedy::new("").give(key, value), Hints::default());
    Ok(super::read(file.as_bytes(), &hints)?.remove(0))
}

/// Each edge as `A-B`, with `:WEIGHT` if it has one.
fn edges_of(graph: &Graph) -> String {
    let network = graph.grid.network().unwrap();
    let mut edges = Vec::new();
    for ends in network.edges() {
        let [one, other] = ends.map(|vertex| &network.names()[vertex]);
        let [from, to] = ends.map(Network::square_of);
        let weight = network.weight(from, to).map(|weight| format!(":{weight}"));
        edges.push(format!("{one}-{other}{}", weight.unwrap_or_default()));
    }
    edges.join(" ")
}

#[test]
fn every_format_gives_the_same_edges() {
    let mut faults = Vec::new();
    for &file in FILES {
        match read(file) {
            Err(refusal) => faults.push(format!("{file}: {refusal}")),
            Ok(graphs) => {
                let network = graphs[0].grid.network().unwrap();
                let is_right = network.edges().eq([[0, 1], [0, 2], [1, 2], [2, 3]]);
                if !is_right || network.names().len() != 4 || network.has_weights() {
                    faults.push(format!("{file}: {}", edges_of(&graphs[0])));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_format_gives_the_same_weights() {
    for file in [
        "1 2 0.5\n1 3 2\n",
        "1 2 0,5\n1 3 2\n1 3 7\n",
        "1;2;0,500\n1;3;2\n",
        ",1,2,3\n1,,0.5,2\n2,,,0\n3,,,\n",
        "3 2\n1 2 0.5\n1 3 2\n",
        "1 - 2 0.5\n1 - 3 2\n",
        "year,from,to,Length (km)\n1999,1,2,0.5\n2001,1,3,2\n",
        "1 2 {'weight': 0.5}\n1 3 {'colour': 'red', 'weight': 2}\n",
        "1 2 {'Weight': 0.5}\n1 3 {'distance_km': 2}\n",
        "1 2 {'time': 7, 'weight': 0.5}\n1 3 {'length': 7, 'weight': 2}\n",
        "1 2 {'weight': np.float64(0.5)}\n1 3 {'weight': np.int64(2)}\n",
        "from,to,start_time,Travel time (min)\n1,2,9,0.5\n1,3,11,2\n",
        "[(1, 2, 0.5), (1, 3, 2)]",
        "{(1, 2): 0.5, (2, 1): 0.5, (1, 3): 2, (3, 1): 2}",
        "{1: {2: 0.5, 3: 2}, 2: {1: 0.5}, 3: [(1, 2)]}",
        "Graph[{1 <-> 2, 1 <-> 3}, EdgeWeight -> {0.5, 2}]",
        "0 0.5 2\n0.5 0 inf\n2 inf 0\n",
        "p sp 3 4\na 1 2 0.5\na 2 1 0.5\na 1 3 2\na 3 1 2\n",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 0.5\n3 1 2\n",
    ] {
        assert_eq!(edges_of(&graph(file)), "1-2:0.5 1-3:2", "{file}");
    }
}

#[test]
fn an_edge_that_equals_a_skipped_line_is_kept() {
    for (file, edges) in [
        ("0,1\n0,1\n1,2\n2,0\n", "0-1 0-2 1-2"),
        ("5 4\n1 2\n5 4\n", "1-2 4-5"),
        ("u v\nu v\nv w\n", "u-v v-w"),
        ("from,to\na,b\nfrom,to\nb,c\n", "a-b b-c"),
    ] {
        assert_eq!(edges_of(&read_with(file, "skip", "1").unwrap()), edges);
    }
}

#[test]
fn columns_are_found_by_name_whichever_one_the_heading_leaves_out() {
    for file in [
        "from,to\na,b\nb,c\nc,a\n",
        "from,to\na,b,10\nb,c,1\nc,a,2\n",
        "from to\nr4 a b\nr9 b c\nr2 c a\n",
        "# from to\na b\nb c\nc a\n",
    ] {
        let graph = read_with(file, "columns", "from,to").unwrap();
        assert_eq!(edges_of(&graph), "a-b a-c b-c", "{file}");
    }
}

#[test]
fn two_columns_leave_out_the_weights_of_every_list() {
    for file in [
        "1 2 0.5\n1 3 2\n",
        "p edge 3 2\ne 1 2 5\ne 1 3 2\n",
        "{1: {2: 0.5, 3: 2}, 2: {1: 0.5}, 3: {1: 2}}",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 0.5\n3 1 2\n",
    ] {
        let graph = read_with(file, "columns", "1,2").unwrap();
        assert_eq!(edges_of(&graph), "1-2 1-3", "{file}");
    }
}

#[test]
fn a_few_columns_of_a_matrix_are_not_read_as_edges() {
    for (file, columns) in [
        (",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0\n", "a,b,c"),
        ("0 5 7 2\n5 0 3 9\n7 3 0 4\n2 9 4 0\n", "1,2"),
    ] {
        let refusal = read_with(file, "columns", columns).unwrap_err().to_string();
        assert!(refusal.contains("adjacency matrix"), "{refusal}");
    }
}

#[test]
fn the_first_row_and_column_of_a_matrix_of_distances_are_no_labels() {
    let graph = graph("0 10 15 20\n10 0 35 25\n15 35 0 30\n20 25 30 0\n");
    assert_eq!(
        edges_of(&graph),
        "1-2:10 1-3:15 1-4:20 2-3:35 2-4:25 3-4:30"
    );
}

#[test]
fn one_triangle_of_a_matrix_gives_every_edge() {
    for file in [
        "0\n5,0\n7,3,0\n2,9,4,0\n",
        "0,,,\n5,0,,\n7,3,0,\n2,9,4,0\n",
        ",,,\n5,,,\n7,3,,\n2,9,4,\n",
        "\t1\t2\t3\t4\n1\t\t5\t7\t2\n2\t\t\t3\t9\n3\t\t\t\t4\n4\n",
    ] {
        assert_eq!(
            edges_of(&graph(file)),
            "1-2:5 1-3:7 1-4:2 2-3:3 2-4:9 3-4:4",
            "{file}"
        );
    }
}

#[test]
fn weights_that_cannot_be_costs_are_set_apart_with_the_cause() {
    for (file, cause) in [
        ("a b 1\nb c -2\n", "not a number from 0"),
        ("a b 1\nb c\na c 2\n", "has no weight"),
        ("a,b,\"1,200\"\nb,c,900\n", "thousands"),
        ("a\tb\t1,200\nb\tc\t900\n", "thousands"),
        ("a\tb\t1,200,000\nb\tc\t900\n", "thousands"),
        ("a;b;1.200\nb;c;900,5\n", "thousands"),
        ("a;b;1.200\nb;c;900\n", "thousands"),
        ("[('a', 'b', {'weight': '1,200'})]", "thousands"),
        ("a b 1\nb a 2\n", "on the way back"),
        ("from,to,year\na,b,1999\nb,c,2001\n", "column \"year\""),
        ("a,b,10 km\nb,c,5 km\n", "not a number from 0"),
        ("a b 10\na c 1\nc b 1\nc d ?\n", "not a number from 0"),
        ("a,b,$10\nb,c,$5\n", "not a number from 0"),
        ("from,to,price\na,b,10\nb,c,tbd\n", "column \"price\""),
        ("from,to,start_time\na,b,9\nb,c,11\n", "\"start_time\""),
        ("from,to,km,minutes\na,b,9,1\nb,c,11,2\n", "\"minutes\""),
        ("a b {'toll': np.int64(9)}\n", "could be its weight"),
        ("a b {'created_time': 9}\n", "could be its weight"),
        ("a b {'length': 9, 'time': 2}\n", "could be its weight"),
        (
            "a b {'length': 9}\nb c {'length': 9, 'time': 2}\n",
            "could be its weight",
        ),
        (
            "[{'source': 1, 'target': 2, 'value': 10}]",
            "could be its weight",
        ),
        (
            "{'a': {'b': {'toll': 3}}, 'b': {'a': {'toll': 3}}}",
            "could be its weight",
        ),
    ] {
        let graph = graph(file);
        assert!(!graph.grid.has_costs(), "{file}");
        let refusal = graph.unclear_weights.unwrap().to_string();
        assert!(
            refusal.contains(cause) && refusal.contains("--columns 1,2"),
            "{refusal}"
        );
    }
}

#[test]
fn a_doubtful_file_is_refused_with_each_of_its_readings() {
    let cases: &[(&str, &[&str])] = &[
        (
            "Source,Target,Type\na,b,Directed\nb,c,Directed\n",
            &["a-b b-c"],
        ),
        ("u,v,oneway\na,b,False\nb,c,True\n", &["a-b b-c"]),
        ("a b {'oneway': True}\nb c {}\n", &["a-b b-c"]),
        ("from to\n4 1 2\n7 2 3\n", &["1-2 2-3", "1-4:2 2-7:3"]),
        ("from,to\na,NA\nNA,b\n", &["NA-a NA-b"]),
        ("from,to\na,b\n#N/A,b\n", &["#N/A-b a-b"]),
        ("1 2\n2 #N/A\n", &["#N/A-2 1-2"]),
        (
            "0 4 9999\n4 0 7\n9999 7 0\n",
            &["1-2:4 2-3:7", "1-2:4 1-3:9999 2-3:7"],
        ),
        (
            "0 1 2 3\n1 0 5 0\n2 5 0 0\n3 0 0 0\n",
            &["1-2:5", "1-2:1 1-3:2 1-4:3 2-3:5"],
        ),
        ("0 1 0\n1 0 1\n0 0 0\n", &["1-2 2-3"]),
        ("a: b\nb: a c\nc:\n", &["a-b b-c"]),
        ("[[1, 2], [0], []]", &["0-1 0-2"]),
        (
            "%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 1\n2 3\n",
            &["1-2 2-3"],
        ),
        (
            "{\"nodes\": [\"a\"], \"graph\": {\"a\": [\"b\"], \"b\": [\"c\"]}}",
            &["a-b b-c"],
        ),
        ("8\n14\na b\nb c\n", &["a-b b-c", "refused"]),
        ("here,there\na,b\nb,c\n", &["a-b b-c", "a-b b-c here-there"]),
        ("4 3\n3 2\n2 1\n1 4\n", &["1-2 1-4 2-3", "1-2 1-4 2-3 3-4"]),
        ("0,1\n1,2\n2,3\n", &["1-2 2-3", "0-1 1-2 2-3"]),
        ("0,1\n0,2\n1,2\n", &["0-2 1-2", "0-1 0-2 1-2"]),
        ("0,1,2\n0,1,5\n1,2,3\n", &["0-1:5 1-2:3", "0-1:2 1-2:3"]),
        ("4 9\n1 2\n2 3\n3 4\n", &["1-2 2-3 3-4", "1-2 2-3 3-4 4-9"]),
        (
            "E 1 2\nE 2 3\nE 3 4\n",
            &["1-E:2 2-E:3 3-E:4", "1-2 2-3 3-4"],
        ),
        ("# Directed\na b\nb c\n", &["a-b b-c"]),
        ("a b\nb a\nb c\n", &["a-b b-c"]),
        ("{'a': ['b'], 'b': ['c']}", &["a-b b-c"]),
        ("Aix Bonn\nbonn Aix\n", &["Aix-Bonn Aix-bonn"]),
        ("1 2 3\n2 3\n", &["1-2 1-3 2-3", "1-2 2-3"]),
        ("p edge 3 2\ne 1 2\n", &["1-2"]),
    ];
    for &(file, readings) in cases {
        let refusal = read(file).expect_err(file);
        let mut found = Vec::new();
        for remedy in refusal.remedies() {
            let hints = hints_after(remedy, Hints::default());
            let graphs = super::read(file.as_bytes(), &hints);
            found.push(graphs.map_or("refused".into(), |graphs| edges_of(&graphs[0])));
        }
        assert_eq!(found, readings, "{file}{refusal}");
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (file, line, cause) in [
        ("1 2\n1 3\n2 3\n4\n", "line 4", "two names"),
        ("1 -> 2\n2 -> 3\n", "line 1", "directed"),
        ("1 2\n3 2\n2 -> 3\n1 4\n", "line 3", "not an edge"),
        ("{1 <-> 2,\n2 -> 3}", "line 2", "directed"),
        ("p sp 2 1\na 1 2 5\n", "line 2", "directed"),
        ("0 1 0\n1 0 1\n0 0 0\n", "line 2", "directed"),
        ("p edge 3 3\ne 1 2\n", "line 1", "announces 3 edges"),
        ("p edge 3 1\n\ne 1 4\n", "line 3", "4"),
        ("p edge 99999999999 0\n", "line 1", "too large"),
        (
            "0 5 7 2\n  0 3 9\n    0 4\n      0\n",
            "triangle",
            "a 0 in each",
        ),
        (
            "{\"nodes\": [1, 2], \"adjacency\": [[{\"id\": 2}], [{\"id\": 1}]]}",
            "dict",
            "just that part",
        ),
        (
            "{\"nodes\": [{\"name\": \"a\"}], \"links\": [{\"source\": 0, \"target\": 1}]}",
            "\"0\"",
            "none of its listed",
        ),
        ("Cx\nCxx\n", "line 2", "not a whole graph"),
        ("graph [\n  node [ id 0 ]\n]\n", "GML", "nx.read_gml"),
        ("strict graph G {\n  1 -- 2;\n}\n", "DOT", "read_dot"),
        ("<?xml?>\n<gexf>", "GEXF", "nx.read_gexf"),
    ] {
        let refusal = read(file).expect_err(file).to_string();
        assert!(
            refusal.contains(line) && refusal.contains(cause),
            "{file}: {refusal}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_read_or_refused(
        file in select(FILES),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, prop_oneof![any::<u8>(), select(&b"09-,;:()[]{}\"'~\n\t <>"[..])]), 1..5),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        for (place, removed, byte) in edits {
            let from = place.index(bytes.len());
            bytes.splice(from..bytes.len().min(from + removed), [byte]);
        }
        match super::read(&bytes, &Hints::default()) {
            Ok(graphs) => prop_assert!(graphs.iter().all(|graph| graph.grid.open_count() > 0)),
            Err(refusal) => prop_assert!(!refusal.to_string().is_empty()),
        }
    }
}
