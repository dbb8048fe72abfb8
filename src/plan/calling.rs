//! How a program is called, what kind of answer it gives, and whether that must be the shortest.

use strum::{Display, EnumString, VariantNames};

use super::{limits::Timeout, template::Template, variants::Parameter};
use crate::text_form::{serde_as_text, unknown_name};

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
    pub quality: DeclaredQuality,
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
pub enum DeclaredQuality {
    #[default]
    Shortest,
    /// With its bound, if it has one.
    Suboptimal(Option<String>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = String, parse_err_fn = not_a_kind_of_answer)]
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

fn not_a_kind_of_answer(text: &str) -> String {
    unknown_name::<AnswerKind>(text, "kind of answer")
}

serde_as_text!(AnswerKind);
