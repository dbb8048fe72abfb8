//! The rules of agreement, as a table of cases.

use gridsweep_base::CountExt;
use gridsweep_solve::{Answer, Info, Origin, Question, Value, ValueExt};

use super::{Evidence, Facts, Known};
use crate::results::{Outcome, TrialResult};

/// Each case is a question, the answers as `SOLVER=VALUE`, and the check of each. `known`, `published` and `search`
/// have no check. `ann` and `bob` are submissions.
const CASES: &[(&str, &str, &str)] = &[
    ("cycles", "frontier=7", "unchecked"),
    ("cycles", "frontier=7 frontier=7", "unchecked unchecked"),
    ("cycles", "frontier=7 bitboard=7", "agreed agreed"),
    ("cycles", "frontier=7 bitboard=8", "conflict conflict"),
    (
        "cycles",
        "frontier=7 bitboard=8 p=7",
        "conflict conflict unchecked",
    ),
    ("cycles", "frontier=7 p=7", "agreed agreed"),
    ("cycles", "frontier=7 p=8 q=8", "unchecked wrong wrong"),
    ("cycles", "p=7 q=7", "agreed agreed"),
    ("cycles", "p=7 q=7 r=8", "unchecked unchecked unchecked"),
    ("cycles", "p[w=1]=7 p[w=2]=7", "unchecked unchecked"),
    ("cycles", "p[w=1]=7 p[w=2]=7 q=7", "agreed agreed agreed"),
    ("cycles", "frontier=4:3 p=6:3", "unchecked wrong"),
    ("cycles", "frontier=4:3 p=3", "agreed agreed"),
    ("cycles", "known=7 frontier=7 p=8", "agreed wrong"),
    ("cycles", "known=7 frontier=8", "wrong"),
    (
        "cycles",
        "known=7 frontier=8 bitboard=8",
        "disputed disputed",
    ),
    ("cycles", "known=7 frontier=8 p=8", "disputed disputed"),
    ("cycles", "known=7 p=8 q=8", "wrong wrong"),
    ("tours", "p=walk", "agreed"),
    ("tours", "frontier=7 p=walk q=0", "unchecked agreed wrong"),
    ("tours", "frontier=0 p=0", "agreed agreed"),
    ("tours", "p=walk q=0", "agreed wrong"),
    ("tours", "p=walk q=1", "agreed unchecked"),
    ("tours", "frontier=1 p=reached", "unchecked agreed"),
    ("route", "bfs=4 p=reached", "unchecked agreed"),
    ("route", "bfs=-1 p=reached", "unchecked wrong"),
    ("route", "bfs=4 astar=4", "agreed agreed"),
    ("route", "bfs=4 stack=6", "unchecked agreed"),
    ("route", "bfs=4 stack=4", "agreed agreed"),
    ("route", "bfs=4 stack=2", "conflict conflict"),
    ("route", "bfs=-1 stack=-1", "agreed agreed"),
    ("route", "bfs=-1 stack=6", "conflict conflict"),
    ("route", "bfs=4 loose=6", "unchecked agreed"),
    ("route", "bfs=4 loose=reached", "unchecked agreed"),
    ("route", "bfs=4 twice=8", "unchecked agreed"),
    ("route", "bfs=4 twice=9", "unchecked wrong"),
    ("route", "bfs=4 p=4.005", "unchecked wrong"),
    ("route", "bfs=4.243 p=4.24 q=4.25", "agreed agreed wrong"),
    ("route", "p=4.243 q=4.24", "agreed agreed"),
    ("route", "p=4 q=4.004", "unchecked unchecked"),
    ("route", "known=4 p=4.004", "wrong"),
    ("route", "published=4.25 bfs=4.243", "agreed"),
    ("route", "published=4.24 p=4.245", "agreed"),
    ("route", "published=4 bfs=4 p=4.004", "agreed wrong"),
    ("route", "bfs=4 ann=4 bob=5", "agreed agreed wrong"),
    ("cycles", "ann=7 bob=7", "unchecked unchecked"),
    ("cycles", "ann=7 p=7", "unchecked unchecked"),
    ("cycles", "ann=8 p=7 q=7", "unchecked agreed agreed"),
    ("tours", "ann=walk bob=0", "agreed unchecked"),
    ("tours", "p=0 q=0", "unchecked unchecked"),
    ("tours", "search=1 ann=0 bob=reached", "wrong agreed"),
    ("tours", "search=0 ann=0 bob=reached", "agreed wrong"),
    ("tours", "search=0 ann=0 bob=7", "agreed unchecked"),
    ("route", "stack=6 p=6", "agreed unchecked"),
    ("route", "stack=6 p=4", "unchecked unchecked"),
    ("route", "known=7 bfs=4 stack=4", "wrong disputed"),
    ("route", "p=4 loose=6", "unchecked agreed"),
    ("route", "twice=8 loose=9", "unchecked agreed"),
    ("route", "known=3 bfs=4 stack=6", "wrong agreed"),
];

fn solver(name: &str) -> Info {
    let program = Info {
        origin: Origin::Program,
        ..Info::new(name)
    };
    match name {
        "frontier" | "bitboard" | "bfs" | "astar" => Info::built_in(name),
        "stack" => Info::built_in(name).any_route(),
        "loose" => program.any_route(),
        "twice" => program.within(2.0),
        _ => program,
    }
}

fn checks(question: Question, answers: &str) -> String {
    let mut known = None;
    let mut has_walk = None;
    let mut trials = Vec::new();
    for word in answers.split(' ') {
        let (name, text) = word.rsplit_once('=').unwrap();
        let value = match text {
            "walk" => Value::Walk,
            "reached" => Value::Reached,
            _ => Value::parse(text, question).unwrap(),
        };
        if name == "known" || name == "published" {
            known = Some((value, name == "published"));
            continue;
        }
        if name == "search" {
            has_walk = Some(!value.count().is(0));
            continue;
        }
        let mut trial = TrialResult::new(solver(name), 1);
        trial.is_submission = name == "ann" || name == "bob";
        let mut answer = Answer::new(value);
        answer.printed = (trial.info.origin == Origin::Program).then(Box::default);
        trial.outcomes.push(Some(Outcome::Solved(answer)));
        trials.push(trial);
    }

    let known = known.as_ref().map(|&(ref value, is_published)| Known {
        value,
        is_published,
    });
    let evidence = Evidence::on(
        &trials,
        0,
        Facts {
            question,
            known,
            has_walk,
        },
    );
    let mut checks = Vec::new();
    for trial in &trials {
        let verdict = evidence.verdict_on(trial);
        checks.push(if verdict.is_disputed {
            "disputed".into()
        } else {
            verdict.check.to_string()
        });
    }
    checks.join(" ")
}

#[test]
fn each_case_gets_its_checks() {
    for &(question, answers, expected) in CASES {
        assert_eq!(
            checks(question.parse().unwrap(), answers),
            expected,
            "{answers}"
        );
    }
}
