//! Settings for solvers by name: the values of their parameters, and whether their routes may be suboptimal.

use std::{fmt, str::FromStr};

use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};

use super::{setting::Item, template::Placeholder};

/// A parameter with its values, such as `w=1,1.2,2`. Each solver that has the parameter runs once for each value.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub values: Vec<String>,
}

impl Parameter {
    pub fn new(name: &str, values: Vec<String>) -> Result<Self, InvalidValue> {
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name
                .chars()
                .all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_');
        if !is_word || name.parse::<Placeholder>().is_ok() {
            return Err(invalid_value!(
                "{name:?} cannot name a parameter: take a word that is not a placeholder, such as w"
            ));
        }
        let mut distinct = Vec::new();
        for value in values {
            if value.is_empty() || value.contains(['[', ']', ',']) {
                return Err(invalid_value!(
                    "{value:?} cannot be a value of {name}: write {name}=1,1.5,2"
                ));
            }
            if !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        if distinct.is_empty() {
            return Err(invalid_value!("{name} has no values: give it some"));
        }
        Ok(Self {
            name: name.into(),
            values: distinct,
        })
    }

    /// The parameter as a template spells it, such as `{w}`.
    pub fn placeholder(&self) -> String {
        format!("{{{}}}", self.name)
    }
}

impl FromStr for Parameter {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        match text.split_once('=') {
            Some((name, values)) => Self::new(
                name,
                values.split(',').map(|value| value.trim().into()).collect(),
            ),
            None => Err(invalid_value!(
                "{text:?} has no values: write {text}=1,1.5,2"
            )),
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.name, self.values.join(","))
    }
}

/// A value of `--suboptimal`: `NAME`, `NAME=1.5`, or `NAME={w}` for a bound that is a parameter's value.
#[derive(Clone, Debug, PartialEq)]
pub struct Suboptimal {
    pub solver: String,
    /// The greatest allowed ratio of the solver's route length to the shortest.
    pub bound: Option<String>,
}

impl FromStr for Suboptimal {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let (solver, bound) = match text.split_once('=') {
            Some((solver, bound)) => (solver, Some(bound.into())),
            None => (text, None),
        };
        let solver = solver.into();
        Ok(Self { solver, bound })
    }
}

impl fmt::Display for Suboptimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.bound {
            Some(bound) => write!(f, "{}={bound}", self.solver),
            None => f.write_str(&self.solver),
        }
    }
}

impl Item for Parameter {
    fn split(text: &str) -> Vec<&str> {
        vec![text]
    }
}

impl Item for Suboptimal {
    fn split(text: &str) -> Vec<&str> {
        vec![text]
    }
}

serde_as_text!(Parameter, Suboptimal);
