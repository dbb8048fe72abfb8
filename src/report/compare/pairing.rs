//! The trials that two runs have in common.

use crate::{
    report::{table::TableCell, words},
    results::{Solved, TrialResult, UnitResult},
    solve::Value,
};

/// A trial that both runs have.
pub struct TrialPair<'r> {
    pub unit: &'r UnitResult,
    pub old: &'r TrialResult,
    pub new: &'r TrialResult,
}

impl TrialPair<'_> {
    pub fn names(&self) -> [TableCell; 3] {
        [
            words::instance(&self.unit.header).into(),
            self.unit.header.question.to_string().into(),
            words::solver(self.old).into(),
        ]
    }

    pub fn changes(&self) -> Vec<Vec<TableCell>> {
        let unit = self.unit;
        let show = |solved: &Solved| match &solved.value {
            Value::CountOfLength { count, length } => format!("{count} of length {length}"),
            value => value.to_string(),
        };
        let (mut changed, mut lost) = (Vec::new(), Vec::new());
        for (query, was) in
            (0..unit.queries.len()).filter_map(|query| Some((query, self.old.answer(query)?)))
        {
            let change = |now: String| {
                format!(
                    "from {}: {} is now {now}",
                    unit.queries[query].start,
                    show(was)
                )
            };
            match self.new.answer(query) {
                Some(now) if show(now) != show(was) => changed.push(change(show(now))),
                Some(_)
                    if self.new.checks[query].is_fault() && !self.old.checks[query].is_fault() =>
                {
                    changed.push(change(self.new.checks[query].to_string()))
                }
                Some(_) => {}
                None => lost.push(change(
                    self.new
                        .halt(query)
                        .map_or("missing".into(), |halt| halt.status.to_string()),
                )),
            }
        }
        let row = |(what, found): (&str, Vec<String>)| {
            Some(
                self.names()
                    .into_iter()
                    .chain([
                        TableCell::bad(what),
                        found.len().to_string().into(),
                        found.first()?.into(),
                    ])
                    .collect(),
            )
        };
        [("changed", changed), ("lost", lost)]
            .into_iter()
            .filter_map(row)
            .collect()
    }
}
