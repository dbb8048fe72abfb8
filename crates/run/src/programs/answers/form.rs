//! Holds a program's output to the whole form of a right answer, word by word, as an online judge does.
//!
//! A route may have any number of words. So the words before it are matched from the front, and those after it from
//! the back.

use std::path::Path;

use gridsweep_base::{Count, CountExt};
use gridsweep_plan::{CallOptions, FormWord, OutputField, OutputForm};
use gridsweep_solve::{Answer, Precision, Problem, Query, Question, Value, format_length};

use super::{fault::OutputFault, free::is_denial, number, printed_walk::Strays, walk};
use crate::programs::quote;

/// The symbols that may stand between the moves or squares of a route.
const ROUTE_PUNCTUATION: &str = ",;:.|/'\"()[]{}<>-=→";

/// What the output has in the places of the form's fields.
#[derive(Default)]
struct FieldValues<'o> {
    count: Option<Count>,
    length: Option<f64>,
    route: Option<&'o str>,
}

/// Reads the answer. The error says where the output leaves the form.
pub fn read(
    output: &str,
    form: &OutputForm,
    call: &CallOptions,
    maze_file: Option<&Path>,
    problem: &Problem,
    query: Query,
) -> Result<Answer, OutputFault> {
    let kind = call.answer_kind(problem.rules.moves);
    let for_none = call.text_for_none(problem.rules.question);
    let says_none = for_none
        .as_ref()
        .is_some_and(|text| output.split_whitespace().eq(text.split_whitespace()));
    if says_none && !walk::is_spelt_by_nothing(output, kind, problem, query) {
        return Ok(Answer::route(None));
    }

    let goal = problem.goal(query).first().copied();
    let words = form.words(&|placeholder| {
        placeholder.number(problem.grid.size(), query.start().square(), goal)
    });
    let values = match (match_words(&words, output), &for_none) {
        (Err(_), Some(text)) if output.trim() == "-1" || is_denial(output) => {
            return Err(OutputFault::NotTheNoRouteText(text.clone()));
        }
        (Ok(values), Some(text)) if values.count.as_ref().is_some_and(|count| count.is(0)) => {
            return Err(OutputFault::NotTheNoRouteText(text.clone()));
        }
        (values, _) => values?,
    };

    let mut answer = Answer::new(Value::Reached);
    let mut length = values.length;
    if let Some(text) = values.route {
        let walk = walk::read(text, call, maze_file, Strays::Refused, problem, query);
        let walk = walk.ok_or_else(|| OutputFault::no_answer(walk::nothing_of(kind), ""))?;
        if let Some(word) = walk.beside.split_whitespace().find(|word| {
            !word
                .chars()
                .all(|symbol| ROUTE_PUNCTUATION.contains(symbol))
        }) {
            return Err(OutputFault::TextInRoute(quote::beginning(word)));
        }
        answer = walk.answer;
        if let Some((printed, walked)) = values.length.zip(walk.length)
            && !Precision::Stated.are_equal(printed, walked)
        {
            let printed = format_length(printed);
            let fault = OutputFault::LengthsDiffer { printed, walked };
            answer.extras().fault.get_or_insert(fault.into());
        }
        length = walk.length.or(length);
    }
    with_numbers(answer, values.count, length, problem.rules.question)
}

/// Puts the printed numbers in the answer, where they say more than its walk does.
fn with_numbers(
    mut answer: Answer,
    count: Option<Count>,
    length: Option<f64>,
    question: Question,
) -> Result<Answer, OutputFault> {
    match (question, count, length) {
        (Question::Route, Some(count), _) if !count.is(1) => {
            return Err(OutputFault::CountOfRoute(count));
        }
        (Question::Route, _, Some(length)) if answer.value == Value::Reached => {
            answer.value = Value::Route(length);
            // Marks are no route that could be walked to check this length.
            answer.extras().trace = None;
        }
        (Question::Route, ..) | (_, None, _) => {}
        (Question::ShortestRoutes, Some(count), Some(length)) => {
            answer.value = Value::CountOfLength { count, length }
        }
        (_, Some(count), _) => answer.value = Value::Count(count),
    }
    Ok(answer)
}

/// The answer of output that is not in the form. It is wrong, whatever it `meant`. Blank output is no answer at all.
pub fn wrong_answer(
    output: &str,
    fault: OutputFault,
    meant: Option<Answer>,
) -> Result<Answer, OutputFault> {
    if output.trim().is_empty() {
        return Err(OutputFault::Blank);
    }
    let guess = if is_denial(output) {
        Value::NoRoute
    } else {
        Value::Reached
    };
    let mut answer = Answer::new(meant.map_or(guess, |answer| answer.value));
    answer.extras().fault = Some(fault.into());
    Ok(answer)
}

fn match_words<'o>(words: &[FormWord], output: &'o str) -> Result<FieldValues<'o>, OutputFault> {
    let mut values = FieldValues::default();
    let mut rest = output.trim();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        if let FormWord::Field {
            field: OutputField::Route,
            ..
        } = word
        {
            for later in words.rev() {
                let (before, last) = rest.rsplit_once(char::is_whitespace).unwrap_or(("", rest));
                values.take(later, last)?;
                rest = before.trim_end();
            }
            values.take(word, rest)?;
            return Ok(values);
        }
        let (first, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        values.take(word, first)?;
        rest = after.trim_start();
    }
    if !rest.is_empty() {
        return Err(OutputFault::ExtraText(quote::beginning(rest)));
    }
    Ok(values)
}

impl<'o> FieldValues<'o> {
    /// Matches one word of the form with `printed`, and keeps the value of its field.
    fn take(&mut self, word: &FormWord, printed: &'o str) -> Result<(), OutputFault> {
        if self.fits(word, printed).is_some() {
            return Ok(());
        }
        let expected = match word {
            FormWord::Text(text) => format!("{text:?}"),
            FormWord::Field {
                before,
                field,
                after,
            } if before.is_empty() && after.is_empty() => format!("the {field}"),
            FormWord::Field {
                before,
                field,
                after,
            } => format!("\"{before}{}{after}\"", field.to_string().to_uppercase()),
        };
        Err(match printed {
            "" => OutputFault::MissingWord(expected),
            _ => OutputFault::WrongWord {
                printed: quote::beginning(printed),
                expected,
            },
        })
    }

    fn fits(&mut self, word: &FormWord, printed: &'o str) -> Option<()> {
        let (field, text) = match word {
            FormWord::Text(text) => return (text == printed).then_some(()),
            FormWord::Field {
                before,
                field,
                after,
            } => (field, printed.strip_prefix(before)?.strip_suffix(after)?),
        };
        match field {
            OutputField::Count => self.count = Some(number::count(text)?),
            OutputField::Length => {
                self.length = Some(
                    text.parse()
                        .ok()
                        .filter(|&length: &f64| length >= 0.0 && length.is_finite())?,
                )
            }
            OutputField::Route => self.route = Some(text),
        }
        Some(())
    }
}
