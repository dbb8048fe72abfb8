//! The tables of a run. Each file fills one or two [kinds](TableKind) of table.
//!
//! [`select`] takes as many of each kind as a [`Capacity`] allows, and [`named`] takes all of the kinds that were asked for.

mod answers;
mod capacity;
mod failures;
mod figure_cell;
mod growth;
mod marks;
mod matrix;
mod programs;
mod queries;
mod ranking;
mod scaling;
mod timings;

use gridsweep_base::{ColdSort, Result, text_form::unknown_name, usage_error};
use strum::{Display, EnumIter, EnumMessage, EnumString, IntoEnumIterator, VariantNames};

use super::{
    answer_set::AnswerSet,
    table::{ColumnRole, Table},
    view::{ProblemView, View},
};

pub use self::capacity::Capacity;

/// A table's title, its header and the blank line after it.
const LINES_ROUND_A_TABLE: usize = 3;

/// A whole report has its tables in this order, the most urgent first. `--table list` prints the comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "kebab-case")]
#[derive(EnumIter, EnumMessage, EnumString, VariantNames)]
pub enum TableKind {
    /// a verdict on each outside program
    Programs,
    /// programs by instances, with the queries that each passed, and a total
    Marks,
    /// wrong and missing answers
    Faults,
    /// the answer for each size of board
    Sizes,
    /// the answer from each start, laid out as the board
    Boards,
    /// the count of each length
    Lengths,
    /// the answer from each start, as a list
    Starts,
    // From here on, the tables set solvers against each other.
    /// the solvers from the best, over all instances
    Ranking,
    /// for one instance, each solver's median, spread, samples and memory
    Timings,
    /// instances by solvers, with the best of each row marked
    Matrix,
    /// speed-up and efficiency by threads
    SpeedUp,
    /// the mean, median and 99th percentile of the queries' times
    Queries,
    /// how the measure grows with the number of cells
    Growth,
    /// instances by solvers, as ratios to the best or to --baseline
    Ratios,
    /// the solvers of the ranking whose routes are not always the shortest
    Suboptimal,
    List,
}

#[derive(Default)]
pub struct TableSelection {
    pub tables: Vec<(TableKind, Table)>,
    pub left_out: usize,
}

/// The tables of a whole report, which leaves out those that would only repeat another.
pub fn select(view: &View, capacity: Capacity) -> TableSelection {
    let sets = AnswerSet::all(view);
    let mut selection = TableSelection::default();
    for kind in TableKind::iter() {
        let is_needed = |problem: &ProblemView| {
            let has_rows = problem.units.len() > 1 || view.group_by.is_some();
            match kind {
                TableKind::Ranking => problem.has_rivals(),
                TableKind::Timings => !has_rows,
                TableKind::Matrix => has_rows,
                TableKind::Ratios => has_rows && problem.has_rivals(),
                _ => true,
            }
        };
        let is_in_report = match kind {
            TableKind::Suboptimal | TableKind::List => false,
            // The table of programs has the same totals.
            TableKind::Marks => view.is_marking,
            _ => kind < TableKind::Ranking || !view.is_marking,
        };
        if !is_in_report {
            continue;
        }
        for (index, table) in tables(view, &sets, kind, capacity, &is_needed).enumerate() {
            match table.filter(|_| index < capacity.tables) {
                Some(table) => selection.tables.push((kind, table)),
                None => selection.left_out += 1,
            }
        }
    }
    selection
}

/// The tables for the end of a sweep. The first of each kind up to the solvers' times always shows, and others follow
/// while they fit in so many `lines`.
pub fn for_screen(view: &View, lines: usize) -> TableSelection {
    let TableSelection {
        mut tables,
        mut left_out,
    } = select(view, Capacity::SCREEN);
    let has_ranking = tables.iter().any(|&(kind, _)| kind == TableKind::Ranking);
    let repeats_ranking =
        |kind| kind == TableKind::Ratios || has_ranking && kind == TableKind::Timings;
    left_out += tables
        .extract_if(.., |(kind, _)| repeats_ranking(*kind))
        .count();

    let is_first = |index: usize| index == 0 || tables[index - 1].0 != tables[index].0;
    let mut by_priority = Vec::from_iter(0..tables.len());
    by_priority.cold_sort_by_key(|&index| !is_first(index));
    let mut is_shown = vec![false; tables.len()];
    let mut used = 0;
    for index in by_priority {
        let (kind, table) = &tables[index];
        used += table.rows.len() + table.notes.len() + LINES_ROUND_A_TABLE;
        is_shown[index] = used <= lines || is_first(index) && *kind <= TableKind::Timings;
    }
    let mut is_shown = is_shown.into_iter();
    left_out += tables
        .extract_if(.., |_| is_shown.next() != Some(true))
        .count();
    TableSelection { tables, left_out }
}

/// The tables of the kinds with these names, in their order.
pub fn named(view: &View, names: &[String]) -> Result<Vec<Table>> {
    let sets = AnswerSet::all(view);
    let mut named = Vec::new();
    for name in names {
        let Ok(kind) = name.parse() else {
            usage_error!("--table: {}", unknown_name::<TableKind>(name, "table"));
        };
        let before = named.len();
        named.extend(tables(view, &sets, kind, Capacity::UNBOUNDED, &|_| true).flatten());
        // No faults is an answer, and no mistake of the reader's.
        if named.len() == before && kind != TableKind::Faults {
            usage_error!(
                "the run has nothing for the table {kind}: `--table list` says which tables it has"
            );
        }
    }
    Ok(named)
}

/// Tables that are made only as they are taken. A `None` is a table too large to be made.
type LazyTables<'v> = Box<dyn Iterator<Item = Option<Table>> + 'v>;

/// The tables of one kind. Those that are about one problem are made only for the problems that are `wanted`.
fn tables<'v>(
    view: &'v View,
    sets: &'v [AnswerSet],
    kind: TableKind,
    capacity: Capacity,
    wanted: &dyn Fn(&ProblemView) -> bool,
) -> LazyTables<'v> {
    let problems =
        Vec::from_iter(view.problems.iter().filter(|problem| wanted(problem))).into_iter();
    match kind {
        TableKind::Programs => made(programs::programs(view, capacity)),
        TableKind::Marks => made(marks::marks(view, capacity)),
        TableKind::Faults => made(failures::failures(view, capacity)),
        TableKind::Sizes => made(answers::by_size(sets, capacity)),
        TableKind::Boards => {
            let maps = sets.iter().filter(|set| set.is_map());
            Box::new(maps.map(move |set| answers::board(set, capacity)))
        }
        TableKind::Lengths => made(
            sets.iter()
                .filter_map(move |set| answers::by_length(set, capacity)),
        ),
        TableKind::Starts => made(answers::by_start(sets, capacity)),
        TableKind::Ranking => {
            made(problems.filter_map(move |problem| ranking::ranking(view, problem, capacity)))
        }
        TableKind::Timings => made(problems.flat_map(move |problem| {
            (0..problem.units.len())
                .map(move |unit| timings::timings(view, problem, unit, capacity))
        })),
        TableKind::Matrix => {
            made(problems.map(move |problem| matrix::figures(view, problem, capacity)))
        }
        TableKind::SpeedUp => made(scaling::scaling(view, capacity)),
        TableKind::Queries => {
            made(problems.filter_map(move |problem| queries::queries(view, problem, capacity)))
        }
        TableKind::Growth => {
            made(problems.filter_map(move |problem| growth::growth(view, problem, capacity)))
        }
        TableKind::Ratios => {
            made(problems.map(move |problem| matrix::ratios(view, problem, capacity)))
        }
        TableKind::Suboptimal => {
            made(problems.filter_map(move |problem| ranking::suboptimal(problem, capacity)))
        }
        TableKind::List => made([list(view, sets)]),
    }
}

fn made<'v>(tables: impl IntoIterator<Item = Table, IntoIter: 'v>) -> LazyTables<'v> {
    Box::new(tables.into_iter().map(Some))
}

fn list(view: &View, sets: &[AnswerSet]) -> Table {
    let row = |kind: TableKind| {
        let first = tables(view, sets, kind, Capacity::UNBOUNDED, &|_| true).next();
        vec![
            kind.to_string().into(),
            if first.is_some() { "yes" } else { "no" }.into(),
            kind.get_documentation().unwrap_or_default().into(),
        ]
    };
    let kinds = TableKind::iter().filter(|&kind| kind != TableKind::List);
    Table::new("Tables")
        .columns(ColumnRole::Key, ["name"])
        .columns(ColumnRole::Text, ["in this run", "shows"])
        .rows(kinds.map(row), usize::MAX)
}

impl TableSelection {
    pub fn into_tables(self) -> Vec<Table> {
        self.tables.into_iter().map(|(_, table)| table).collect()
    }
}
