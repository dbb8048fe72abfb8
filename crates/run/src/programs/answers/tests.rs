//! Tests of the many ways in which a program can print an answer.

use gridsweep_plan::{AnswerKind, CallOptions};
use gridsweep_solve::{
    Answer, Problem, Question, Start, Value,
    grid::{Grid, Moves, Size, Square},
};

use super::AnswerReader;

/// Reads `output` as the answer for a route from 1,1 to 1,3, round a wall at 1,2 and 2,2.
fn answer(call: CallOptions, output: &str, question: Question) -> Result<Answer, String> {
    let grid = Grid::from_fn(Size { rows: 3, cols: 7 }, |at| at.col != 2 || at.row == 3);
    let mut problem = Problem::new(grid, Moves::Four, question);
    let query = problem.add_query(Start::At(Square::new(1, 1)), &[Square::new(1, 3)]);
    let mut answer = AnswerReader::new(&call)
        .unwrap()
        .answer(output, &problem, query)
        .map_err(|fault| fault.to_string())?;
    let claimed = answer.value.length();
    let extras = answer.extras();
    let walked = extras.trace.take().and_then(|trace| {
        trace.fault(&problem, query, claimed, gridsweep_solve::Precision::Walked)
    });
    match extras.fault.take().or(walked) {
        Some(fault) => Err(fault.to_string()),
        None => Ok(answer),
    }
}

fn read(
    pattern: Option<&str>,
    output: &str,
    question: Question,
) -> Result<(String, Option<f64>), String> {
    let call = CallOptions {
        pattern: pattern.map(String::from),
        ..CallOptions::default()
    };
    answer(call, output, question)
        .map(|answer| (answer.value.count().to_string(), answer.value.length()))
}

fn route(kind: AnswerKind, output: &str) -> Result<Value, String> {
    let mut call = CallOptions {
        no_route: Some("NO".into()),
        ..CallOptions::default()
    };
    call.answer.default_to(kind);
    answer(call, output, Question::Route).map(|answer| answer.value)
}

#[test]
fn the_only_number_is_the_answer() {
    for output in [
        "1508",
        "from 1,1: 1508 ways.\r\nbye\n",
        "ways-1508",
        "\x1b[32m1508\x1b[0m",
        "1508.00",
        "1,508",
        "3x7 board, from (0, 0): 1508",
        "Case #2: 1508 in 1.5e-3 s",
        "Took 1,200 ms\n1,508 ways, so 1508",
        "0 1 0 0 0 0 0\n0 9 0 0 0 0 0\n0000000\n1508",
    ] {
        assert_eq!(
            read(None, output, Question::RoundTrips),
            Ok(("1508".into(), None)),
            "{output:?}"
        );
    }
}

#[test]
fn numbers_that_differ_are_no_answer() {
    for output in ["99 ways, 1508 tried", "1508 ways on 3x7", "1508\nTime: 0.2"] {
        let cause = read(None, output, Question::RoundTrips).unwrap_err();
        assert!(cause.contains("--program-pattern"), "{output}: {cause}");
    }
}

/// The maze has 3 rows, and its goal is in column 3.
#[test]
fn a_length_that_happens_to_equal_a_side_is_not_passed_over() {
    for output in [
        "Length: 3\nExpanded: 6",
        "Length: 7\nLength: 6",
        "No route found after 6 steps",
    ] {
        let cause = read(None, output, Question::Route).unwrap_err();
        assert!(cause.contains("--program-pattern"), "{output}: {cause}");
    }
    for output in [
        "3 7\n1 1 to 1 3: 6",
        "No. of moves: 6",
        "Nodes on the way, less one: 6",
    ] {
        assert_eq!(
            read(None, output, Question::Route),
            Ok(("1".into(), Some(6.0))),
            "{output}"
        );
    }
}

#[test]
fn a_template_takes_only_punctuation_beside_its_route() {
    let call = CallOptions {
        output: Some("YES {length} {route}".parse().unwrap()),
        ..CallOptions::default()
    };
    assert!(answer(call.clone(), "YES 6 [D, D, R, R, U, U]", Question::Route).is_ok());
    let cause = answer(call, "YES 6 DDRRUU !!! ???", Question::Route).unwrap_err();
    assert!(cause.contains("no part of a route"), "{cause}");
}

#[test]
fn the_no_route_text_stands_beside_no_route() {
    for (kind, output) in [
        (AnswerKind::Letters, "DDRRUU\nNO"),
        (AnswerKind::Letters, "NO 2 RR"),
        (AnswerKind::Letters, "Route: down down right\nNO"),
        (AnswerKind::Squares, "NO\n1,1 1,2 1,3"),
        (
            AnswerKind::Numbered,
            "1 2 3 . . . .\n. . . . . . .\n. . . . . . .\nNO",
        ),
        (AnswerKind::Marks, "S*G....\n.#.....\n.......\nNO"),
        (AnswerKind::Number, "NO\n6"),
    ] {
        let said = route(kind, output).unwrap_err();
        assert!(said.contains("both \"NO\" and"), "{output}: {said}");
    }
    for (kind, output) in [
        (AnswerKind::Letters, "S#E\n.#.\nNO route from S to E"),
        (
            AnswerKind::Squares,
            "3x7 maze: NO route from (1,1) to (1,3), 2 ms",
        ),
        (AnswerKind::Number, "From 1 1 to 1 3: NO (12 cells, 2 ms)"),
        (AnswerKind::Number, "NO\n-1"),
    ] {
        assert_eq!(route(kind, output), Ok(Value::NoRoute), "{output}");
    }
}

#[test]
fn the_commas_of_a_list_set_off_no_thousands() {
    assert_eq!(
        read(None, "1,1,304", Question::Tours),
        Ok(("304".into(), None))
    );
}

#[test]
fn a_pattern_picks_another_number() {
    assert_eq!(
        read(
            Some(r"^total (\d+)$"),
            "total 7\r\ntook 3 ms",
            Question::Tours
        ),
        Ok(("7".into(), None))
    );
}

#[test]
fn a_route_is_its_length_or_minus_one() {
    assert_eq!(
        read(None, "cost = 12.5", Question::Route),
        Ok(("1".into(), Some(12.5)))
    );
    assert_eq!(
        read(None, "cost = -1", Question::Route),
        Ok(("0".into(), None))
    );
}

#[test]
fn a_number_too_long_for_the_grid_is_refused_in_few_words() {
    assert!(read(None, &"7".repeat(119), Question::Cycles).is_ok());
    for question in [Question::Cycles, Question::Route] {
        let cause = read(None, &"7".repeat(200_000), question).unwrap_err();
        assert!(cause.contains("too long") && cause.len() < 100, "{cause}");
    }
}

#[test]
fn what_is_no_count_is_refused() {
    for output in ["", "done", "-5", "0.25 s", "1e9"] {
        assert!(read(None, output, Question::Cycles).is_err(), "{output:?}");
    }
}

#[test]
fn a_route_is_read_in_any_punctuation() {
    let cases = [
        (AnswerKind::Squares, "1 1\n2 1\n3 1\n3 2\n3 3\n2 3\n1 3\n"),
        (
            AnswerKind::Squares,
            "Path of 6 moves: (1,1)->(3,1)->(3,3)->(1,3)",
        ),
        (
            AnswerKind::Squares,
            "[[1, 1], [3, 1], [3, 3], [1, 3]] took 0.25 ms",
        ),
        (AnswerKind::Squares0, "0,0;2,0;2,2;0,2"),
        (AnswerKind::Letters, "YES\n6\nDDRRUU\n"),
        (AnswerKind::Letters, "NOTE: S, S, E, E, N, N"),
        (AnswerKind::Letters, "ddrruu"),
        (AnswerKind::Letters, "down down right right up up"),
    ];
    for (kind, output) in cases {
        assert_eq!(route(kind, output), Ok(Value::Route(6.0)), "{output}");
        assert_eq!(route(kind, "NO\n"), Ok(Value::NoRoute));
        assert_eq!(route(kind, "-1\n"), Ok(Value::NoRoute));
    }
}

#[test]
fn each_fault_of_a_route_is_named() {
    let cases = [
        ("1,1 1,3", "through the wall at 1,2"),
        ("1,3 3,3 3,1 1,1", "backwards"),
        ("0,0 2,0 2,2 0,2", "from 0"),
        ("1,1 1,3 3,3 3,1", "exchanged"),
        ("1,1 3,2 3,3 1,3", "jumps from 1,1 to 3,2"),
        ("1,1 99999999999,1 1,3", "leaves the grid"),
        ("done", "no route as"),
    ];
    for (output, fault) in cases {
        let said = route(AnswerKind::Squares, output).unwrap_err();
        assert!(said.contains(fault), "{output}: {said}");
    }
}

#[test]
fn the_marks_of_a_search_need_suboptimal() {
    let search = "2 1 2 0 0 0 0\n2 1 2 2 0 0 0\n2 2 2 0 0 0 0\n";
    let said = route(AnswerKind::Marks, search).unwrap_err();
    assert!(said.contains("branch at 2,3"), "{said}");

    let mut call = CallOptions::default();
    call.allow_longer_routes(None);
    call.answer.default_to(AnswerKind::Marks);
    assert_eq!(
        answer(call, search, Question::Route).unwrap().value,
        Value::Reached
    );
}

#[test]
fn marks_must_join_the_start_to_the_goal() {
    for output in [
        "Solved:\n2 1 2 0 0 0 0\n2 1 2 0 0 0 0\n2 2 2 0 0 0 0\n",
        "S#G\n*#*\n***\n",
        "1,0,1,0,0,0,0\n1,0,1,0,0,0,0\n1,1,1,0,0,0,0\n",
    ] {
        assert_eq!(
            route(AnswerKind::Marks, output),
            Ok(Value::Route(6.0)),
            "{output}"
        );
    }
    for (output, fault) in [
        ("S#G....\n.#.....\n.......\n", "not joined"),
        ("S*G....\n.#.....\n.......\n", "wall"),
        ("S#G*...\n*#*....\n***....\n", "past the goal"),
        ("2100000\n2100000\n2000000\n", "leave out"),
    ] {
        let said = route(AnswerKind::Marks, output).unwrap_err();
        assert!(said.contains(fault), "{output}: {said}");
    }
}

#[test]
fn a_label_or_a_copy_of_the_maze_is_no_part_of_the_route() {
    for (kind, output) in [
        (AnswerKind::Letters, "Route from S to E: DDRRUU\nLength: 6"),
        (AnswerKind::Letters, "S#E\n.#.\n...\nDDRRUU"),
        (
            AnswerKind::Squares,
            "Path from (1, 1) to (1, 3):\n1 1\n3 1\n3 3\n1 3",
        ),
    ] {
        assert_eq!(route(kind, output), Ok(Value::Route(6.0)), "{output}");
    }
    assert!(route(AnswerKind::Letters, "1: U\n2: U\n3: DDRRUU").is_err());
}

#[test]
fn a_prompt_or_a_label_may_stand_before_a_row() {
    for output in [
        "Size? 1 . 7 . . . .\n2 . 6 . . . .\n3 4 5 . . . .",
        "Row 1: 1. 0 7. 0 0 0 0\nRow 2: 2. 0 6. 0 0 0 0\nRow 3: 3. 4. 5. 0 0 0 0",
    ] {
        assert_eq!(
            route(AnswerKind::Numbered, output),
            Ok(Value::Route(6.0)),
            "{output}"
        );
    }
    assert_eq!(
        route(AnswerKind::Marks, "Maze file: S#G\n*#*\n***"),
        Ok(Value::Route(6.0))
    );
}

#[test]
fn a_number_beside_a_route_must_be_its_length() {
    let read = |title: &str| {
        let output = format!("{title}\n1 . 7 . . . .\n2 . 6 . . . .\n3 4 5 . . . .");
        route(AnswerKind::Numbered, &output)
    };
    for title in [
        "Board 3 x 7 from (1, 1)",
        "3 7, from 1 1",
        "7 cells, 6 moves",
        "visited: 12",
    ] {
        assert_eq!(read(title), Ok(Value::Route(6.0)), "{title}");
    }
    for title in ["5 moves", "7", "6.004", "Length 5 in 6 ms"] {
        assert!(
            read(title).unwrap_err().contains("gives the length as"),
            "{title}"
        );
    }
}

#[test]
fn rows_and_columns_may_have_labels() {
    let board = |[above, below]: [&str; 2], labels: [&str; 3], last: u32| {
        let rows = [
            format!("1 0 {last} 0 0 0 0"),
            "2 0 6 0 0 0 0".into(),
            "3 4 5 0 0 0 0".into(),
        ];
        let lines = labels
            .iter()
            .zip(rows)
            .map(|(label, row)| label.replace('_', &row) + "\n");
        format!("{above}\n{}{below}", String::from_iter(lines))
    };
    let [numbers, letters] = ["  1 2 3 4 5 6 7", "  a b c d e f g"];
    for (columns, rows) in [
        ([numbers, ""], ["1 _", "2 _", "3 _"]),
        (
            ["r\\c | 0 1 2 3 4 5 6\n----+----", ""],
            ["0 | _", "1 | _", "2 | _"],
        ),
        ([letters, letters], ["3 _ 3", "2 _ 2", "1 _ 1"]),
        ([numbers, numbers], ["1: _", "2: _", "3: _"]),
        ([numbers, ""], ["A _", "B _", "C _"]),
    ] {
        let right = board(columns, rows, 7);
        assert_eq!(
            route(AnswerKind::Numbered, &right),
            Ok(Value::Route(6.0)),
            "{right}"
        );
        let said = route(AnswerKind::Numbered, &board(columns, rows, 8)).unwrap_err();
        assert!(
            said.contains("no square with the number 7"),
            "{right}: {said}"
        );
    }
}
