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

use gridsweep_base::{Result, text_form::unknown_name, usage_error};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

use super::{
    answer_set::AnswerSet,
    standings::Standings,
    table::{ColumnRole, Table},
    view::{ProblemView, View},
};

pub use self::capacity::Capacity;

/// A table's title, its header and the blank line after it.
const LINES_ROUND_A_TABLE: usize = 3;

#[derive(Default)]
pub struct TableSelection {
    pub tables: Vec<(TableKind, Table)>,
    pub left_out: usize,
    /// The lines that the tables take as text, but for the urgent ones.
    lines: usize,
}

/// The tables of a whole report.
pub fn select(view: &View, capacity: Capacity) -> TableSelection {
    let maker = TableMaker {
        view,
        sets: AnswerSet::all(view),
        capacity,
        is_whole_report: true,
    };
    let mut selection = TableSelection::default();
    for kind in TableKind::iter().filter(|&kind| kind != TableKind::List) {
        selection.add_kind(kind, maker.tables(kind), capacity);
    }
    selection
}

/// The tables of the kinds with these names, in their order.
pub fn named(view: &View, names: &[String]) -> Result<Vec<Table>> {
    let maker = TableMaker {
        view,
        sets: AnswerSet::all(view),
        capacity: Capacity::UNBOUNDED,
        is_whole_report: false,
    };
    let mut tables = Vec::new();
    for name in names {
        let kind: TableKind = match name.parse() {
            Ok(kind) => kind,
            Err(cause) => usage_error!("--table: {cause}"),
        };
        let before = tables.len();
        tables.extend(maker.tables(kind).flatten());
        // No faults is an answer, and no mistake of the reader's.
        if tables.len() == before && kind != TableKind::Faults {
            usage_error!(
                "the run has nothing for the table {kind}: `--table list` says which tables it has"
            );
        }
    }
    Ok(tables)
}

/// Tables that are made only as they are taken. A `None` is a table too large to be made.
type LazyTables<'m> = Box<dyn Iterator<Item = Option<Table>> + 'm>;

struct TableMaker<'v> {
    view: &'v View<'v>,
    sets: Vec<AnswerSet<'v>>,
    capacity: Capacity,
    /// A whole report leaves out the tables that would only repeat another.
    is_whole_report: bool,
}

impl TableMaker<'_> {
    fn tables(&self, kind: TableKind) -> LazyTables<'_> {
        let Self {
            view,
            ref sets,
            capacity,
            ..
        } = *self;
        let problems = view.problems.iter();
        let rankings = problems.clone().flat_map(|problem| {
            problem
                .rankings()
                .map(move |standings| (problem, standings))
        });
        let is_needed = move |&(problem, standings): &(&ProblemView, &Standings)| {
            self.is_needed(kind, problem, standings)
        };
        let rankings = rankings.filter(is_needed);
        match kind {
            _ if self.is_whole_report && view.is_marking && kind.is_race() => made(None),
            TableKind::Programs => made(programs::programs(view, capacity)),
            // The table of programs has the same totals.
            TableKind::Marks if self.is_whole_report && !view.is_marking => made(None),
            TableKind::Marks => made(marks::marks(view, capacity)),
            TableKind::Faults => made(failures::failures(view, capacity)),
            TableKind::Sizes => made(answers::by_size(sets, capacity)),
            TableKind::Boards => Box::new(
                sets.iter()
                    .filter(|set| set.is_map())
                    .map(move |set| answers::board(set, capacity)),
            ),
            TableKind::Lengths => made(
                sets.iter()
                    .filter_map(move |set| answers::by_length(set, capacity)),
            ),
            TableKind::Starts => made(answers::by_start(sets, capacity)),
            TableKind::Timings => made(rankings.flat_map(move |(problem, standings)| {
                (0..problem.units.len())
                    .map(move |unit| timings::timings(view, problem, standings, unit, capacity))
            })),
            TableKind::Matrix => made(rankings.map(move |(problem, standings)| {
                matrix::figures(view, problem, standings, capacity)
            })),
            TableKind::Ratios => made(rankings.map(move |(problem, standings)| {
                matrix::ratios(view, problem, standings, capacity)
            })),
            TableKind::Ranking => made(rankings.filter_map(move |(problem, standings)| {
                ranking::ranking(problem, standings, capacity)
            })),
            TableKind::Suboptimal => {
                made(problems.filter_map(move |problem| ranking::suboptimal(problem, capacity)))
            }
            TableKind::Queries => {
                made(problems.filter_map(move |problem| queries::queries(view, problem, capacity)))
            }
            TableKind::Growth => {
                made(problems.filter_map(move |problem| growth::growth(view, problem, capacity)))
            }
            TableKind::SpeedUp => made(scaling::scaling(view, capacity)),
            TableKind::List => made([self.list()]),
        }
    }

    /// One unit's timings say all that its matrix and its ranking would, and many units' timings would be too long.
    fn is_needed(&self, kind: TableKind, problem: &ProblemView, standings: &Standings) -> bool {
        let has_rows = problem.units.len() > 1 || self.view.group_by.is_some();
        match kind {
            _ if !self.is_whole_report => true,
            TableKind::Timings => !has_rows,
            TableKind::Ratios => {
                has_rows && self.capacity.has_ratios && standings.all().count() > 1
            }
            TableKind::Ranking => problem.units.len() > 1 && standings.exact.len() > 1,
            _ => has_rows,
        }
    }

    fn list(&self) -> Table {
        let row = |kind: TableKind| {
            let is_in_run = self.tables(kind).next().is_some();
            vec![
                kind.to_string().into(),
                if is_in_run { "yes" } else { "no" }.into(),
                kind.description().into(),
            ]
        };
        Table::new("Tables")
            .columns(ColumnRole::Key, ["name"])
            .columns(ColumnRole::Text, ["in this run", "shows"])
            .rows(
                TableKind::iter()
                    .filter(|&kind| kind != TableKind::List)
                    .map(row),
                usize::MAX,
            )
    }
}

fn made<'m>(tables: impl IntoIterator<Item = Table, IntoIter: 'm>) -> LazyTables<'m> {
    Box::new(tables.into_iter().map(Some))
}

impl TableSelection {
    pub fn into_tables(self) -> Vec<Table> {
        self.tables.into_iter().map(|(_, table)| table).collect()
    }

    /// Takes the tables of one kind that fit, and counts the others.
    fn add_kind(&mut self, kind: TableKind, tables: LazyTables, capacity: Capacity) {
        for (index, table) in tables.enumerate() {
            // The first of each kind always shows, so that long boards cannot crowd out the timings.
            let fits = index == 0 || (index < capacity.tables && self.lines < capacity.lines);
            let Some(table) = table.filter(|_| fits) else {
                self.left_out += 1;
                continue;
            };
            if !kind.is_urgent() {
                self.lines += table.rows.len() + table.notes.len() + LINES_ROUND_A_TABLE;
            }
            self.tables.push((kind, table));
        }
    }
}

/// A whole report has its tables in this order, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", parse_err_ty = String, parse_err_fn = not_a_table)]
pub enum TableKind {
    Programs,
    Marks,
    Faults,
    Sizes,
    Boards,
    Lengths,
    Starts,
    Timings,
    Matrix,
    Ratios,
    Ranking,
    Suboptimal,
    Queries,
    Growth,
    SpeedUp,
    List,
}

fn not_a_table(text: &str) -> String {
    unknown_name::<TableKind>(text, "table")
}

impl TableKind {
    pub fn description(self) -> &'static str {
        match self {
            TableKind::Programs => "a verdict on each outside program",
            TableKind::Marks => {
                "programs by instances, with the queries that each passed, and a total"
            }
            TableKind::Faults => "wrong and missing answers",
            TableKind::Sizes => "the answer for each size of board",
            TableKind::Boards => "the answer from each start, laid out as the board",
            TableKind::Lengths => "the count of each length",
            TableKind::Starts => "the answer from each start, as a list",
            TableKind::Timings => {
                "for one instance, each solver's median, spread, samples and memory"
            }
            TableKind::Matrix => "instances by solvers, with the best of each row marked",
            TableKind::Ratios => "instances by solvers, as ratios to the best or to --baseline",
            TableKind::Ranking => "the solvers from the best, over all instances",
            TableKind::Suboptimal => "the solvers whose routes need not be the shortest",
            TableKind::Queries => "the mean, median and 99th percentile of the queries' times",
            TableKind::Growth => "how the measure grows with the number of cells",
            TableKind::SpeedUp => "speed-up and efficiency by threads",
            TableKind::List => "this list",
        }
    }

    /// Whether it sets solvers against each other by a measure.
    pub fn is_race(self) -> bool {
        matches!(
            self,
            TableKind::Timings
                | TableKind::Matrix
                | TableKind::Ratios
                | TableKind::Ranking
                | TableKind::Suboptimal
                | TableKind::Queries
                | TableKind::Growth
                | TableKind::SpeedUp
        )
    }

    /// Whether it tells of faults, and so is never crowded out.
    pub fn is_urgent(self) -> bool {
        matches!(self, TableKind::Programs | TableKind::Faults)
    }
}
