//! The whole form of a right answer, such as `YES\n{length}\n{route}`. Checking and `export` share it.

use std::{fmt, str::FromStr};

use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};
use gridsweep_solve::Question;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

use super::template::{Placeholder, Template};

/// A part of the answer that an output form has a place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum OutputField {
    Count,
    Length,
    Route,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutputForm(Template);

/// One word of an output form, with the query's own numbers filled in.
pub enum FormWord {
    Text(String),
    Field {
        before: String,
        field: OutputField,
        after: String,
    },
}

/// Gives the value of a placeholder such as `{row}` for one query.
type QueryNumbers<'n> = &'n dyn Fn(Placeholder) -> Option<u32>;

impl OutputForm {
    pub fn has(&self, field: OutputField) -> bool {
        self.0.has_word(&field.to_string())
    }

    pub fn uses(&self, placeholder: Placeholder) -> bool {
        self.0.uses(placeholder)
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0
            .0
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
    }

    pub fn words(&self, numbers: QueryNumbers) -> Vec<FormWord> {
        let fill = |text: &Template| fill(text, numbers, &|_| String::new());
        let mut words = Vec::new();
        for word in self
            .0
            .0
            .split_whitespace()
            .map(|word| Template(word.into()))
        {
            let found = OutputField::iter()
                .find_map(|field| Some((field, word.split_at_word(&field.to_string())?)));
            words.push(match found {
                Some((field, (before, after))) => FormWord::Field {
                    before: fill(&before),
                    field,
                    after: fill(&after),
                },
                None => FormWord::Text(fill(&word)),
            });
        }
        words
    }

    /// An answer in this form, without its last line end.
    pub fn write(&self, numbers: QueryNumbers, value: &dyn Fn(OutputField) -> String) -> String {
        fill(&self.0, numbers, value).trim_end_matches('\n').into()
    }

    /// Whether the form itself can say that there is no walk, by a count of 0.
    pub fn can_say_none(&self, question: Question) -> bool {
        question != Question::Route
            && self.has(OutputField::Count)
            && !self.has(OutputField::Length)
            && !self.has(OutputField::Route)
    }

    /// Refuses a question whose answers have no one length to print.
    pub fn check_fit(&self, question: Question) -> Result<(), InvalidValue> {
        let has_length = self.has(OutputField::Route)
            || question == Question::Route
            || question == Question::ShortestRoutes && self.has(OutputField::Count);
        if self.has(OutputField::Length) && !has_length {
            return Err(invalid_value!(
                "for {question}, the {{length}} in its output needs a {{route}} beside it"
            ));
        }
        Ok(())
    }
}

fn fill(text: &Template, numbers: QueryNumbers, value: &dyn Fn(OutputField) -> String) -> String {
    text.fill_words(|word| match word.parse() {
        Ok(field) => Some(value(field)),
        Err(_) => Some(numbers(word.parse().ok()?)?.to_string()),
    })
}

impl FromStr for OutputForm {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let template = Template(text.into()).as_typed_lines();
        if template.0.trim().is_empty() {
            return Err(invalid_value!(
                r"the form of the output is empty: write one such as 'YES\n{{length}}'"
            ));
        }
        let mut fields = Vec::new();
        for text in template.0.split_whitespace() {
            let fields_before = fields.len();
            for word in Template(text.into()).words() {
                match word.parse::<OutputField>() {
                    Ok(field) if fields.contains(&field) => {
                        return Err(invalid_value!(
                            "{{{field}}} can stand only once in the output"
                        ));
                    }
                    Ok(field) => fields.push(field),
                    Err(_) if word.parse().is_ok_and(Placeholder::is_number) => {}
                    Err(_) => {
                        return Err(invalid_value!(
                            "{{{word}}} has no value in the output: use {{count}}, {{length}}, {{route}}, or a size or a square such as {{rows}} and {{row}}"
                        ));
                    }
                }
            }
            if fields.len() > fields_before + 1 {
                return Err(invalid_value!(
                    "output is compared word by word, so put a space between the parts of {text}"
                ));
            }
        }
        Ok(Self(template))
    }
}

impl fmt::Display for OutputForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.0)
    }
}

serde_as_text!(OutputForm);
