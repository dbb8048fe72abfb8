//! The start and the goal when no flag gives them.

use gridsweep_solve::grid::Square;

use super::samples::{ends, maze};

#[test]
fn ends_come_from_marks_or_openings() {
    let at = Square::new;
    let cases = [
        ("1 2 1\n0 0 3\n", vec![at(1, 2)], vec![at(2, 3)]),
        (
            "#a#s#\n#   #\n#f###\n",
            vec![at(1, 2), at(1, 4)],
            vec![at(3, 2)],
        ),
        ("%%%%\n%P %\n% .%\n%%%%\n", vec![at(2, 2)], vec![at(3, 3)]),
        ("1111\n0001\n0101\n", vec![at(2, 1)], vec![at(3, 3)]),
        ("111\n000\n111\n", vec![at(2, 1)], vec![at(2, 3)]),
        ("####\n....\n####\n", vec![at(2, 1)], vec![at(2, 4)]),
        (
            "+  +--+\n|     |\n+--+  +\n|      \n+--+--+\n",
            vec![at(1, 1)],
            vec![at(2, 2)],
        ),
    ];
    for (text, starts, goal) in cases {
        assert_eq!(ends(&maze(text)), (starts, goal), "{text}");
    }
    assert!(
        maze("####\n# #\n####\n")
            .default_starts(&mut Vec::new())
            .unwrap_err()
            .to_string()
            .contains("row is short")
    );
}
