//! Every reason why a program's output cannot be read, or is wrong as it stands.

use gridsweep_base::{Count, Stop};
use gridsweep_solve::{Fault, Question, format_length, grid::Square};

use crate::programs::quote;

/// Text from the output is already cut to the length that a message can hold.
#[derive(Debug, thiserror::Error)]
pub enum OutputFault {
    #[error("it printed nothing")]
    Blank,
    /// `what` reads like "no number".
    #[error("it printed {what}{}", about_last_line(.last_line.as_deref()))]
    NoAnswer {
        what: &'static str,
        last_line: Option<String>,
    },
    #[error("{0} (if that means no route, give it as --no-route)")]
    MayMeanNoRoute(Box<OutputFault>),
    #[error(
        "it printed both {0} and {1}, and either could be its answer (give --program-pattern to say which)"
    )]
    Ambiguous(String, String),
    #[error("it printed a number of {0} digits or more, which is too long to be the answer")]
    TooManyDigits(usize),
    #[error(
        "{number} is not an answer to {question}, in {line:?} (give --program-pattern if that is the wrong number)"
    )]
    BadNumber {
        number: String,
        question: Question,
        line: String,
    },
    #[error("it printed {word:?}, and {cause}")]
    BadField { word: String, cause: FieldFault },

    #[error("it left out {0}")]
    MissingWord(String),
    #[error("it printed {printed:?} where {expected} should be")]
    WrongWord { printed: String, expected: String },
    #[error("it printed {0:?} after its answer")]
    ExtraText(String),
    #[error("it printed {0:?}, which is no part of a route")]
    TextInRoute(String),
    #[error("it printed the count {0}, and that of a route is 1")]
    CountOfRoute(Count),
    #[error("it says that there is no route, for which it must print {}", just(.0))]
    NotTheNoRouteText(String),

    #[error("it printed both {0:?} and a route")]
    RouteBesideNoRouteText(String),
    #[error("it gives the length as {printed}, and its route has length {}", format_length(*.walked))]
    LengthsDiffer { printed: String, walked: f64 },
    #[error("its route has too many moves to follow")]
    TooManyMoves,

    #[error("its board has no square with the number {0}")]
    MissingNumber(u32),
    #[error("its board has the number {0} at both {1} and {2}")]
    RepeatedNumber(u32, Square, Square),

    #[error("it does not mark the start")]
    StartNotMarked,
    #[error("it marks the wall at {0}")]
    MarkOnWall(Square),
    #[error("its mark at {0} is not joined to the start")]
    MarkNotJoined(Square),
    #[error("its marks branch at {0}, so they are not one shortest route")]
    MarksBranch(Square),
    #[error("its marks lead past the goal, and end at {0}")]
    MarksMissGoal(Square),
    #[error("its marks go on past the goal, to {0}")]
    MarksPassGoal(Square),
    #[error("its marks are not joined to a goal, and leave out {0}, which can be reached")]
    MarksLeaveOut(Square),
}

/// The fault of a `key=value` field in a piped program's line.
#[derive(Debug, thiserror::Error)]
pub enum FieldFault {
    #[error("ns must be a number of nanoseconds")]
    Time,
    #[error("nodes must be a whole number")]
    Nodes,
    #[error("a path must be ROW,COL;ROW,COL without spaces")]
    Path,
    #[error("a line can have {0} metrics at most")]
    TooManyMetrics(usize),
    #[error("a metric can have {0} bytes at most")]
    LongMetric(usize),
}

impl OutputFault {
    pub fn no_answer(what: &'static str, output: &str) -> Self {
        let last_line = quote::last_line(output).map(String::from);
        Self::NoAnswer { what, last_line }
    }
}

/// Output with no answer in it is an `error`.
impl From<OutputFault> for Stop {
    fn from(fault: OutputFault) -> Self {
        Stop::Failed(fault.to_string())
    }
}

/// An answer that comes with a fault is `wrong`.
impl From<OutputFault> for Fault {
    fn from(fault: OutputFault) -> Self {
        Fault::InOutput(fault.to_string())
    }
}

fn about_last_line(line: Option<&str>) -> String {
    line.map_or(String::new(), |line| format!(": its last line is {line:?}"))
}

fn just(text: &str) -> String {
    match text {
        "" => "nothing".into(),
        _ => format!("just {text:?}"),
    }
}
