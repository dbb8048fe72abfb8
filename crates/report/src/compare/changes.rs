//! The old side's answers that the new side changed or lost. The answers of one trial that changed in one way share a
//! row, which quotes the first.

use std::collections::BTreeMap;

use gridsweep_run::{
    results::{Check, CheckExt, Run},
    units::Unreadable,
};
use gridsweep_solve::{Answer, PlaceNames, Precision, ValueExt};
use strum::Display;

use super::pairing::{Pairing, TrialPair};
use crate::{
    measure::PairSource,
    names::Names,
    table::{ColumnRole, Table, TableCell},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "kebab-case")]
enum Change {
    Changed,
    Lost,
    /// A solver whose routes need not be the shortest found a longer one.
    Longer,
    Shorter,
}

#[derive(Default)]
pub struct Changes {
    regressions: Vec<Vec<TableCell>>,
    /// The rows of routes that differ in length, and are no regression.
    others: Vec<Vec<TableCell>>,
}

impl Changes {
    pub fn of(old: &Run, new: &Run, pairing: &Pairing, names: &Names) -> Self {
        let mut changes = Self::default();
        for pair in pairing.answered() {
            changes.add_pair(pair, names);
        }
        for file in &new.unreadable {
            if old
                .units
                .iter()
                .any(|unit| unit.header.instance == file.instance)
            {
                changes.regressions.push(unreadable_row(file));
            }
        }
        changes
    }

    pub fn has_regressions(&self) -> bool {
        !self.regressions.is_empty()
    }

    pub fn into_tables(self) -> Vec<Table> {
        let table = |title, rows| {
            Table::new(title)
                .columns(ColumnRole::Key, ["instance", "question", "solver", "what"])
                .columns(ColumnRole::Number, ["starts"])
                .columns(ColumnRole::Text, ["the first"])
                .rows(rows, usize::MAX)
        };
        vec![
            table("Changed and lost answers", self.regressions),
            table(
                "Routes of another length, which are no regression",
                self.others,
            ),
        ]
    }

    fn add_pair(&mut self, pair: &TrialPair, names: &Names) {
        // For each kind of change, the number of queries and the description of the first.
        let mut by_kind: BTreeMap<Change, (usize, String)> = BTreeMap::new();
        for (index, query) in pair.unit.queries.iter().enumerate() {
            if let Some(old) = pair.old.answer(index)
                && let Some((change, now)) = change(pair, index, old)
            {
                let was = &old.value;
                let describe = || {
                    (
                        0,
                        format!(
                            "from {}: {} is now {now}",
                            PlaceNames(&pair.unit.vertices).of_start(query.start()),
                            was.in_full()
                        ),
                    )
                };
                by_kind.entry(change).or_insert_with(describe).0 += 1;
            }
        }
        for (change, (queries, first)) in by_kind {
            // Of two solvers, one may well trade length for time.
            let is_harmless = change == Change::Shorter
                || (change == Change::Longer && pair.source() == PairSource::OneRun);
            let (rows, what) = if is_harmless {
                (&mut self.others, change.to_string().into())
            } else {
                (&mut self.regressions, TableCell::bad(change.to_string()))
            };
            rows.push(
                [
                    pair.names(names),
                    vec![what, TableCell::count(queries), first.into()],
                ]
                .concat(),
            );
        }
    }
}

/// What became of an answer, with what stands in its place.
fn change(pair: &TrialPair, query: usize, old_answer: &Answer) -> Option<(Change, String)> {
    let Some(new_answer) = pair.new.answer(query) else {
        let failure = pair.new.failure(query);
        return Some((
            Change::Lost,
            failure.map_or("missing".into(), |failure| failure.status.to_string()),
        ));
    };
    let (was, now) = (&old_answer.value, &new_answer.value);
    let old_precision = old_answer.precision(&pair.old.info);
    let new_precision = new_answer.precision(&pair.new.info);
    let have_same_length = was.length().zip(now.length()).is_some_and(|(old, new)| {
        Precision::can_be_equal((old, old_precision), (new, new_precision))
    });
    let check = pair.new.checks[query];
    let is_sound = !pair.new.remarks.contains_key(&query);
    let may_be_long = !pair.old.info.finds_shortest() || !pair.new.info.finds_shortest();
    if may_be_long
        && is_sound
        && let Some((old_length, new_length)) = was.length().zip(now.length())
    {
        let change = if new_length > old_length {
            Change::Longer
        } else {
            Change::Shorter
        };
        return (!have_same_length).then(|| (change, now.in_full()));
    }
    // Two solvers can both be right, and differ in their rounding.
    let is_right_too = pair.source() == PairSource::OneRun && is_sound && check == Check::Agreed;
    // One run may have the exact length of a route whose rounded length the other has.
    let is_more_exact = have_same_length && old_precision != new_precision && now.has_count_of(was);
    if now.in_full() != was.in_full() && !is_right_too && !is_more_exact {
        return Some((Change::Changed, now.in_full()));
    }
    // The same value can newly fail its check, as when its route no longer holds.
    (check.is_fault() && !pair.old.checks[query].is_fault())
        .then(|| (Change::Changed, check.to_string()))
}

fn unreadable_row(file: &Unreadable) -> Vec<TableCell> {
    vec![
        file.instance.as_str().into(),
        TableCell::default(),
        TableCell::default(),
        TableCell::bad("lost"),
        TableCell::default(),
        file.cause.as_str().into(),
    ]
}
