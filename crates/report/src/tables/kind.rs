//! The kinds of table, by the names that `--table` takes.

use gridsweep_base::text_form::unknown_name;
use strum::{Display, EnumIter, EnumString, VariantNames};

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
