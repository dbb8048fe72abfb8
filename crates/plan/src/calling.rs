//! How a program is called, what kind of answer it gives, and whether that must be the shortest.

use gridsweep_base::{
    InvalidValue, invalid_value,
    text_form::{serde_as_text, unknown_name},
};
use gridsweep_solve::{Question, grid::Moves};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{
    limits::Timeout,
    output::{OutputField, OutputForm},
    setting::{List, Setting, Topic::Programs, flag, key, settings_table},
    template::Template,
    variants::Parameter,
};

settings_table! {
    /// How one program is called. All programs of a folder share these. Their flags begin with `--program-`.
    pub struct CallOptions {
        /// That program's standard input for each query; \n starts a new line
        #[stored_if_unset = true]
        stdin: Option<Template> = flag("stdin", "NAME=TEXT", Programs),
        /// A regular expression that captures its answer [default: the one number that it prints]
        #[stored_if_unset = true]
        pattern: Option<String> = flag("pattern", "NAME=REGEX", Programs),
        /// The time limit on each call
        #[stored_if_unset = true]
        timeout: Setting<Timeout> = key("timeout").may_change(),
        /// The input that comes before the queries of its batch, such as {cases}
        header: Option<Template> = flag("header", "NAME=TEXT", Programs),
        /// What it prints: number (default), squares, squares0, letters, numbered or marks
        answer: Setting<AnswerKind> = flag("answer", "NAME=KIND", Programs),
        /// The text that the program prints if there is no route
        no_route: Option<String> = key("no-route"),
        /// The whole form of its answer, such as 'YES\n{length}\n{route}'. Its output is compared with that word by word
        output: Option<OutputForm> = flag("output", "NAME=TEMPLATE", Programs),
        /// The values of the parameters in its command
        #[serde(rename = "params")]
        parameters: List<Parameter> = key("param").may_change(),
        ;
        #[serde(rename = "way", skip_serializing_if = "CallMode::is_each_query")]
        mode: CallMode,
        /// This field is set if the program's routes need not be the shortest.
        #[serde(skip_serializing_if = "Option::is_none")]
        suboptimal: Option<RouteBound>,
    }
}

impl CallOptions {
    pub fn prints(&self, field: OutputField) -> bool {
        self.output.as_ref().is_some_and(|form| form.has(field))
    }

    /// The kind of answer. Unless one was named, a `{route}` is letters where four letters can spell it.
    pub fn answer_kind(&self, moves: Moves) -> AnswerKind {
        match self.answer.given() {
            None if self.prints(OutputField::Route) && moves == Moves::Four => AnswerKind::Letters,
            None if self.prints(OutputField::Route) => AnswerKind::Squares,
            _ => *self.answer,
        }
    }

    /// Lets the program's routes be longer than the shortest, by at most `bound` if there is one.
    pub fn allow_longer_routes(&mut self, bound: Option<String>) {
        self.suboptimal = Some(RouteBound { bound });
    }

    /// The text of `no-route`, in which `\n` starts a new line.
    pub fn no_route_text(&self) -> Option<String> {
        Some(self.no_route.as_ref()?.replace("\\n", "\n").trim().into())
    }

    /// Whether the program prints a blank line if there is no route.
    pub fn is_none_blank(&self) -> bool {
        self.no_route.as_deref() == Some("")
    }

    /// The output that says that there is no walk. It is `None` if that is said by a count of 0.
    pub fn text_for_none(&self, question: Question) -> Option<String> {
        let is_counted = match &self.output {
            Some(form) => self.no_route.is_none() && form.can_say_none(question),
            None => question != Question::Route && *self.answer == AnswerKind::Number,
        };
        (!is_counted).then(|| self.no_route_text().unwrap_or("-1".into()))
    }

    /// Refuses settings that disagree on what is printed.
    pub fn check_output(&self) -> Result<(), InvalidValue> {
        if self.output.is_none() {
            return Ok(());
        }
        if self.pattern.is_some() {
            return Err(invalid_value!(
                "`output` and `pattern` both say where the answer is: keep one"
            ));
        }
        match (self.answer.given(), self.prints(OutputField::Route)) {
            (Some(AnswerKind::Number), true) => Err(invalid_value!(
                "`output` has {{route}}, and `answer` is a number: say how the route is printed, such as letters"
            )),
            (Some(kind), false) if *kind != AnswerKind::Number => Err(invalid_value!(
                "`answer` is {kind}, and `output` has no place for that: add {{route}}"
            )),
            _ => Ok(()),
        }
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
    /// A copy of the maze, with the cells of a route marked.
    Marks,
    /// A copy of the board, with each visited square's place in the walk.
    Numbered,
}

impl AnswerKind {
    /// Whether an answer has a line for each row of the grid.
    pub fn is_board(self) -> bool {
        matches!(self, AnswerKind::Marks | AnswerKind::Numbered)
    }
}

fn not_a_kind_of_answer(text: &str) -> String {
    unknown_name::<AnswerKind>(text, "kind of answer")
}

serde_as_text!(AnswerKind);
