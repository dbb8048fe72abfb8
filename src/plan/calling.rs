//! How a program is called, what kind of answer it gives, and whether that must be the shortest.

use std::{fmt, str::FromStr};

use super::{limits::Timeout, template::Template, variants::Parameter};
use crate::text_form::serde_as_text;

/// What all programs of a folder can share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CallOptions {
    pub mode: CallMode,
    /// What is typed into it for each query.
    pub stdin: Option<Template>,
    /// What is typed before the queries of a batch.
    pub header: Option<Template>,
    pub answer: AnswerKind,
    /// A regular expression that captures the answer.
    pub pattern: Option<String>,
    /// What it prints if there is no route.
    pub no_route: Option<String>,
    pub quality: Quality,
    pub parameters: Vec<Parameter>,
    pub timeout: Option<Timeout>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CallMode {
    /// It is started once a query.
    #[default]
    EachQuery,
    /// It is started once a pass, and answers each line as it comes.
    Piped,
    /// It is started once a pass, with all queries in one input.
    Batch,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Quality {
    #[default]
    Shortest,
    /// With its bound, if it has one.
    Suboptimal(Option<String>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerKind {
    /// A count, or a route's length.
    #[default]
    Number,
    /// A route, as rows and columns from 1.
    Squares,
    /// The same from 0.
    Squares0,
    /// A route, as UDLR or NESW.
    Letters,
    /// The maze again, with the visited cells marked.
    Marks,
}

impl AnswerKind {
    /// In the order of the variants.
    const NAMES: [(&str, AnswerKind); 5] = [
        ("number", AnswerKind::Number),
        ("squares", AnswerKind::Squares),
        ("squares0", AnswerKind::Squares0),
        ("letters", AnswerKind::Letters),
        ("marks", AnswerKind::Marks),
    ];
}

impl FromStr for AnswerKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        for (name, kind) in Self::NAMES {
            if name == text {
                return Ok(kind);
            }
        }
        let names = Self::NAMES.map(|(name, _)| name).join(", ");
        Err(format!("{text:?} is not a kind of answer: use {names}"))
    }
}

impl fmt::Display for AnswerKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}

serde_as_text!(AnswerKind);
