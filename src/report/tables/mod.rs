//! The tables of a run, the most urgent first: programs and faults, then answers, then times.
//!
//! Each file fills one kind of table. [`select`] takes as many of each kind as a [`Capacity`] allows.

mod answers;
mod capacity;
mod failures;
mod growth;
mod programs;
mod queries;
mod ranking;
mod scaling;
mod timings;

pub use capacity::Capacity;

use super::{
    answer_set::AnswerSet,
    table::Table,
    view::{ProblemView, View},
};

/// Its title, its header and the blank line after it.
const LINES_ROUND_A_TABLE: usize = 3;

#[derive(Default)]
pub struct TableSelection {
    pub tables: Vec<Table>,
    /// So many of the first tables tell of faults and programs.
    pub urgent: usize,
    pub left_out: usize,
    /// Those that the tables take as text, but for the urgent ones.
    lines: usize,
}

pub fn select(view: &View, capacity: Capacity) -> TableSelection {
    let mut selection = TableSelection::default();
    selection.tables.extend(programs::programs(view, capacity));
    selection.tables.extend(failures::failures(view, capacity));
    selection.urgent = selection.tables.len();

    let sets = AnswerSet::all(view);
    selection.add_kind(answers::by_size(&sets, capacity), capacity);
    let maps = sets.iter().filter(|set| set.is_map());
    let boards = maps.map(|set| answers::board(set, capacity));
    selection.add_kind(boards, capacity);
    let by_length = sets
        .iter()
        .filter_map(|set| answers::by_length(set, capacity));
    selection.add_kind(by_length, capacity);
    selection.add_kind(answers::by_start(&sets, capacity), capacity);

    let mut add_for_each_problem = |table_of: &dyn Fn(&ProblemView) -> Option<Table>| {
        selection.add_kind(view.problems.iter().filter_map(table_of), capacity);
    };
    add_for_each_problem(&|problem| Some(timings::timings(view, problem, capacity)));
    add_for_each_problem(&|problem| ranking::ranking(problem, capacity));
    add_for_each_problem(&|problem| ranking::suboptimal(problem, capacity));
    add_for_each_problem(&|problem| queries::queries(view, problem, capacity));
    add_for_each_problem(&|problem| growth::growth(view, problem, capacity));
    selection.add_kind(scaling::scaling(view, capacity), capacity);
    selection
}

impl TableSelection {
    /// Takes the tables of one kind that fit, and counts the others. A `None` is a table too large to be made.
    fn add_kind(
        &mut self,
        tables: impl IntoIterator<Item: Into<Option<Table>>>,
        capacity: Capacity,
    ) {
        for (index, table) in tables.into_iter().enumerate() {
            // The first of each kind always shows, so that long boards cannot crowd out the timings.
            let fits = index == 0 || (index < capacity.tables && self.lines < capacity.lines);
            match table.into() {
                Some(table) if fits => {
                    self.lines += table.rows.len() + table.notes.len() + LINES_ROUND_A_TABLE;
                    self.tables.push(table);
                }
                _ => self.left_out += 1,
            }
        }
    }
}
