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
        /// What is typed into the program for each query.
        "stdin" => stdin: Option<Template>,
        /// A regular expression that captures the answer.
        "pattern" => pattern: Option<String>,
        /// The limit on each call.
        "timeout" => timeout: Setting<Timeout>,
        /// What is typed before the queries of a batch.
        #[serde(skip_serializing_if = "is_unset")]
        "header" => header: Option<Template>,
        #[serde(skip_serializing_if = "is_unset")]
        "answer" => answer: Setting<AnswerKind>,
        /// What the program prints if there is no route.
        #[serde(skip_serializing_if = "is_unset")]
        "no-route" => no_route: Option<String>,
        #[serde(rename = "params", skip_serializing_if = "is_unset")]
        "param" => parameters: List<Parameter>,
        ;
        #[serde(rename = "way", skip_serializing_if = "CallMode::is_each_query")]
        mode: CallMode,
        /// Set if the program's routes need not be the shortest.
        #[serde(skip_serializing_if = "Option::is_none")]
        suboptimal: Option<RouteBound>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallMode {
    /// It is started once a query.
    #[default]
    EachQuery,
    /// It is started once a pass, and answers each line as it comes.
    #[serde(rename = "pipe")]
    Piped,
    /// It is started once a pass, with all queries in one input.
    Batch,
}

impl CallMode {
    fn is_each_query(&self) -> bool {
        *self == CallMode::EachQuery
    }
}

/// How many times as long as the shortest a program's routes may be, as it was typed.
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
