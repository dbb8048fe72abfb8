//! The answers of a count, as Python's numbers.

use gridsweep::{Case, Count, Error, Question, Square, Start, Value};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};

use crate::places::VertexNames;

pub struct CaseCounts {
    instance: String,
    question: Question,
    names: VertexNames,
    answers: Vec<QueryCount>,
}

struct QueryCount {
    start: Start,
    /// The first square of the goal.
    goal: Option<Square>,
    value: Value,
}

impl CaseCounts {
    pub fn of(case: &Case) -> Result<Self, Error> {
        let problem = case.problem();
        let mut answers = Vec::new();
        for (&query, value) in problem.queries().iter().zip(case.values()?) {
            answers.push(QueryCount {
                start: query.start(),
                goal: problem.goal(query).first().copied(),
                value,
            });
        }
        Ok(Self {
            instance: case.instance().into(),
            question: problem.question(),
            names: VertexNames::of(problem.grid()),
            answers,
        })
    }

    /// The instance's name, and a `(start, goal, answer)` for each query.
    pub fn into_python(self, nodes: &Bound<PyDict>) -> PyResult<Py<PyAny>> {
        let py = nodes.py();
        let places = self.names.into_places(nodes)?;
        let mut answers = Vec::new();
        for QueryCount { start, goal, value } in self.answers {
            let start = match start {
                Start::At(square) => places.get(py, square)?,
                Start::Any => "any".into_py_any(py)?,
            };
            let goal = goal.map(|square| places.get(py, square)).transpose()?;
            answers.push((start, goal, answer(py, &value, self.question)?));
        }
        (self.instance, answers).into_py_any(py)
    }
}

fn answer(py: Python, value: &Value, question: Question) -> PyResult<Py<PyAny>> {
    match value {
        _ if question == Question::Route => value.length().into_py_any(py),
        Value::ByLength(counts) => {
            let by_length = PyDict::new(py);
            for (length, count) in counts.iter() {
                by_length.set_item(length, integer(py, count)?)?;
            }
            by_length.into_py_any(py)
        }
        _ => integer(py, &value.count()),
    }
}

/// Python refuses to parse an `int` of over 4,300 digits, but will convert a `Decimal` of any size.
pub fn integer(py: Python, count: &Count) -> PyResult<Py<PyAny>> {
    let digits = count.to_string();
    match digits.parse::<u64>() {
        Ok(small) => small.into_py_any(py),
        Err(_) => Ok(py
            .import("decimal")?
            .call_method1("Decimal", (digits,))?
            .call_method0("__int__")?
            .unbind()),
    }
}
