//! How a program is called, what kind of answer it gives, and whether that must be the shortest.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{
    limits::Timeout,
    setting::{List, Setting, is_unset, settings_table},
    template::Template,
    variants::Parameter,
};
use crate::text_form::{serde_as_text, unknown_name};

settings_table! {
    /// How one program is called. All programs of a folder share these.
    pub struct CallOptions {
        /// The text that is sent to the program's standard input for each query.
        "stdin" => stdin: Option<Template>,
        /// A regular expression that captures the answer.
        "pattern" => pattern: Option<String>,
        /// The time limit on each call.
        "timeout" => timeout: Setting<Timeout>,
        /// The text that is sent before the queries of a batch.
        #[serde(skip_serializing_if = "is_unset")]
        "header" => header: Option<Template>,
        #[serde(skip_serializing_if = "is_unset")]
        "answer" => answer: Setting<AnswerKind>,
        /// The text that the program prints if there is no route.
        #[serde(skip_serializing_if = "is_unset")]
        "no-route" => no_route: Option<String>,
        #[serde(rename = "params", skip_serializing_if = "is_unset")]
        "param" => parameters: List<Parameter>,
        ;
        #[serde(rename = "way", skip_serializing_if = "CallMode::is_each_query")]
        mode: CallMode,
        /// This field is set if the program's routes need not be the shortest.
        #[serde(skip_serializing_if = "Option::is_none")]
        suboptimal: Option<RouteBound>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallMode {
    /// The program is started once for each query.
    #[default]
    EachQuery,
    /// The program is started once for each pass over the queries, and answers each line as it arrives.
    #[serde(rename = "pipe")]
    Piped,
    /// The program is started once for each pass, and gets all queries in one input.
    Batch,
}

impl CallMode {
    fn is_each_query(&self) -> bool {
        *self == CallMode::EachQuery
    }
}

/// The greatest allowed ratio of a program's route length to the shortest, as typed: `1.5` or `{w}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteBound {
    pub bound: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = String, parse_err_fn = not_a_kind_of_answer)]
pub enum AnswerKind {
    /// A count, or a route's length.
    #[default]
    Number,
    /// A route, as rows and columns counted from 1.
    Squares,
    /// A route, as rows and columns counted from 0.
    Squares0,
    /// A route, as direction letters: UDLR or NESW.
    Letters,
    /// A copy of the maze, with the visited cells marked.
    Marks,
}

fn not_a_kind_of_answer(text: &str) -> String {
    unknown_name::<AnswerKind>(text, "kind of answer")
}

serde_as_text!(AnswerKind);
