//! Each format gives the same graph, and no damaged file makes a reader panic.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

fn read(bytes: &[u8]) -> Result<Vec<super::Graph>, crate::refusal::Refusal> {
    super::read(bytes, &Default::default())
}

/// A triangle with a tail, in every format.
const FILES: [&str; 13] = [
    "1 2\n1 3\n2 3\n3 4\n",
    "# roads\nsource,target,weight\n1,2,0.5\n1,3,2\n2,3,1\n3,4,7\n",
    "\u{feff}1;2\r\n1;3\r\n2;3\r\n3;4\r\n",
    "Our roads,\n,\ntarget,source\nb,a\nc,a\nc,b\nd,c\n",
    "4 4\n1 2\n1 3\n2 3\n3 4\n",
    "3 4\n2 1\n1 2\n3 3\n1 3\n2 3\n",
    "(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}\n(0, 1) (1, 0) {}\n(1, 0) (1, 1) {'weight': 2}\n",
    "Aix\tLe Mans\nAix\tO'Hare\nLe Mans\tO'Hare\nO'Hare\tZürich\n",
    "edges = [(1, 2), (1, 3),\n  (2, 3), (3, 4)]\n",
    "Graph[{1 <-> 2, 1 <-> 3, 2 \\[UndirectedEdge] 3, 3 <-> 4}]",
    "c a comment\np edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\nl 2\nt 1 4\n",
    "Cx\n",
    ">>graph6<<Cx\nCx\n",
];

#[test]
fn every_format_gives_the_same_edges() {
    for file in FILES {
        for graph in read(file.as_bytes()).unwrap_or_else(|refusal| panic!("{file}: {refusal}")) {
            let edges = Vec::from_iter(graph.grid.network().unwrap().edges());
            assert_eq!(edges, [[0, 1], [0, 2], [1, 2], [2, 3]], "{file}");
        }
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (file, line, cause) in [
        ("1 2\n2 3\n4\n", "line 3", "write two names"),
        ("1 2\n2 -> 3\n", "line 2", "directed"),
        ("{1 <-> 2,\n2 -> 3}", "line 2", "directed"),
        ("p sp 2 1\na 1 2 5\n", "line 1", "directed"),
        ("p edge 3 3\ne 1 2\n", "line 1", "announces 3 edges"),
        ("p edge 3 1\n\ne 1 4\n", "line 3", "4"),
        ("p edge 99999999999 0\n", "line 1", "too large"),
        ("Cx\nCxx\n", "line 2", "not a whole graph"),
    ] {
        let refusal = read(file.as_bytes()).unwrap_err().to_string();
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
        file in select(&FILES[..]),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, prop_oneof![any::<u8>(), select(&b"09-,;()[]{}\"'~\n\t <>"[..])]), 1..5),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        for (place, removed, byte) in edits {
            let from = place.index(bytes.len());
            bytes.splice(from..bytes.len().min(from + removed), [byte]);
        }
        match read(&bytes) {
            Ok(graphs) => prop_assert!(graphs.iter().all(|graph| graph.grid.open_count() > 0)),
            Err(refusal) => prop_assert!(!refusal.to_string().is_empty()),
        }
    }
}
