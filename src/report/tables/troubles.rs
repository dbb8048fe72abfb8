//! All that went wrong, and a verdict on each outside program.

use std::cmp::Reverse;

use crate::{
    report::{
        sheet::grouped,
        table::{Cell, Role, Room, Table, Tone},
        words,
    },
    results::{Check, Run, Status, TrialResult, UnitResult},
    solve::Origin,
};

/// A class's worth of programs still fits the screen.
const LEAST_PROGRAM_ROWS: usize = 60;

/// From the mildest to the gravest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Halted(Status),
    Checked(Check),
}

impl Kind {
    fn name(self) -> String {
        match self {
            Kind::Halted(status) => status.to_string(),
            Kind::Checked(Check::Unchecked) => "disputed".into(),
            Kind::Checked(check) => check.to_string(),
        }
    }

    fn gravity(self) -> (bool, Kind) {
        (self != Kind::Halted(Status::Skipped), self)
    }
}

/// The rows of one trial that went wrong in one way.
struct Trouble {
    kind: Kind,
    rows: usize,
    first: String,
}

fn troubles_of(unit: &UnitResult, trial: &TrialResult) -> Vec<Trouble> {
    let trouble = |query: usize| match (trial.halt(query), trial.remarks.get(&query)) {
        (Some(halt), _) => Some((Kind::Halted(halt.status), query, &halt.note)),
        (None, remark) => Some((Kind::Checked(trial.checks[query]), query, remark?)),
    };
    let kinds = grouped((0..unit.queries.len()).filter_map(trouble), |trouble| {
        trouble.0
    });
    let gather = |alike: Vec<(Kind, usize, &String)>| {
        let (kind, query, note) = alike[0];
        Trouble {
            kind,
            rows: alike.len(),
            first: format!("from {}: {note}", unit.queries[query].start),
        }
    };
    kinds.into_iter().map(gather).collect()
}

pub fn troubles(run: &Run, room: Room) -> Option<Table> {
    let mut found: Vec<(String, String, Trouble)> = Vec::new();
    let error = |rows, first| Trouble {
        kind: Kind::Halted(Status::Error),
        rows,
        first,
    };
    found.extend(run.unreadable.iter().map(|file| {
        (
            file.instance.clone(),
            String::new(),
            error(1, file.cause.clone()),
        )
    }));
    for unit in &run.units {
        let (invalid_queries, name) = (&unit.invalid_queries, || {
            format!("{} {}", words::instance(&unit.header), unit.header.question)
        });
        found.extend(invalid_queries.first().map(|invalid| {
            (
                name(),
                "all".into(),
                error(invalid_queries.len(), invalid.cause.clone()),
            )
        }));
        // On the screen, the table of programs has said enough of them.
        for trial in unit
            .trials
            .iter()
            .filter(|trial| trial.info.origin != Origin::Program || room.rows > Room::SCREEN.rows)
        {
            found.extend(
                troubles_of(unit, trial)
                    .into_iter()
                    .map(|trouble| (name(), words::solver(trial), trouble)),
            );
        }
    }
    found.sort_by_key(|(.., trouble)| Reverse(trouble.kind.gravity()));
    let row = |(instance, solver, trouble): (String, String, Trouble)| {
        vec![
            instance.into(),
            solver.into(),
            Cell::bad(trouble.kind.name()),
            trouble.rows.to_string().into(),
            trouble.first.into(),
        ]
    };
    let table =
        Table::new("Faults and missing answers").columns(Role::Key, ["instance", "solver", "what"]);
    let table = table
        .columns(Role::Number, ["starts"])
        .columns(Role::Text, ["the first"])
        .rows(found.into_iter().map(row), room.rows);
    Some(table).filter(|table| !table.rows.is_empty())
}

pub fn programs(run: &Run, room: Room) -> Option<Table> {
    let programs = grouped(
        run.trials()
            .filter(|(_, trial)| trial.info.origin == Origin::Program),
        |(_, trial)| &trial.info.name,
    );
    let row = |trials: &Vec<(&UnitResult, &TrialResult)>| {
        let starts: usize = trials.iter().map(|(unit, _)| unit.queries.len()).sum();
        let right = trials
            .iter()
            .flat_map(|(_, trial)| &trial.checks)
            .filter(|&&check| check == Check::Agreed)
            .count();
        let troubles = trials.iter().flat_map(|&(unit, trial)| {
            troubles_of(unit, trial)
                .into_iter()
                .map(move |trouble| (unit, trouble))
        });
        let (verdict, detail) =
            match troubles.min_by_key(|(_, trouble)| Reverse(trouble.kind.gravity())) {
                Some((unit, trouble)) => (
                    Cell::bad(trouble.kind.name()),
                    format!("{} {}", unit.header.instance, trouble.first),
                ),
                None if right == starts => (Cell::from("right").toned(Tone::Best), String::new()),
                None if trials.iter().any(|(_, trial)| trial.end.is_none()) => {
                    ("unfinished".into(), String::new())
                }
                None => (
                    "unchecked".into(),
                    "there is no other answer to check it against".into(),
                ),
            };
        let time = Cell::time(trials.iter().map(|(_, trial)| trial.ranked_time()).sum());
        vec![
            (&trials[0].1.info.name).into(),
            verdict,
            Cell::number(format!("{right} of {starts}"), right as f64),
            time,
            detail.into(),
        ]
    };
    let table = Table::new("Programs")
        .columns(Role::Key, ["program"])
        .columns(Role::Text, ["verdict"]);
    let table = table
        .columns(Role::Number, ["right", "time"])
        .columns(Role::Text, ["why"]);
    (!programs.is_empty())
        .then(|| table.rows(programs.iter().map(row), room.rows.max(LEAST_PROGRAM_ROWS)))
}
