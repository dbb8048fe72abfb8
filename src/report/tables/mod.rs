//! The tables of a run, the most urgent first.

mod answers;
mod capacity;
mod failures;
mod programs;
mod ranking;
mod scaling;
mod timings;

pub use capacity::Capacity;

use super::{answer_set::AnswerSet, grouping::by_problem, table::Table};
use crate::results::Run;

pub struct TableSelection {
    pub tables: Vec<Table>,
    /// So many of the first tables tell of faults and programs.
    pub urgent: usize,
    pub left_out: usize,
}

pub fn select(run: &Run, capacity: Capacity) -> TableSelection {
    let (sets, groups) = (AnswerSet::all(run), by_problem(run));
    let kinds: [Box<dyn Iterator<Item = Option<Table>>>; 6] = [
        Box::new(answers::by_size(&sets, capacity).map(Some)),
        Box::new(
            sets.iter()
                .filter(|set| set.is_map())
                .map(|set| answers::board(set, capacity)),
        ),
        Box::new(answers::by_start(&sets, capacity).into_iter().map(Some)),
        Box::new(
            groups
                .iter()
                .map(|units| Some(timings::timings(units, capacity))),
        ),
        Box::new(
            groups
                .iter()
                .filter_map(|units| ranking::ranking(units, capacity))
                .map(Some),
        ),
        Box::new(scaling::scaling(run, capacity).into_iter().map(Some)),
    ];
    let tables: Vec<Table> = programs::programs(run, capacity)
        .into_iter()
        .chain(failures::failures(run, capacity))
        .collect();
    let (mut selection, mut lines) = (
        TableSelection {
            urgent: tables.len(),
            tables,
            left_out: 0,
        },
        0,
    );
    for mut kind in kinds {
        for (index, table) in kind.by_ref().take(capacity.tables).enumerate() {
            // The first of each kind always shows, so that long boards cannot crowd out the timings.
            match table.filter(|_| index == 0 || lines < capacity.lines) {
                Some(table) => {
                    lines += table.rows.len() + table.notes.len() + 3;
                    selection.tables.push(table);
                }
                None => selection.left_out += 1,
            }
        }
        selection.left_out += kind.count();
    }
    selection
}
