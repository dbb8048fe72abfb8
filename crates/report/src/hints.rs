//! One change that would explain all of a solver's wrong answers.
//!
//! A guess is offered only if it holds for every answer that it can be tried on, the right ones too.

use std::collections::{BTreeMap, HashMap};

use gridsweep_base::CountExt;
use gridsweep_run::results::{Check, Run, TrialResult, UnitResult};
use gridsweep_solve::{
    Origin, Question, Rules, Value, format_length,
    grid::{Square, SquareExt},
};
use num_bigint::BigInt;
use num_traits::Zero;

use crate::words::{listed_names, printable};

/// One wrong answer fits any factor and any difference.
const MIN_WRONG: usize = 2;
/// Answers are compared in millionths, and a program may round them to hundredths.
const SCALE: u32 = 1_000_000;
const ROUNDING: i64 = 10_000;

/// An answer beside the right one.
struct Observation {
    /// Which of the trials it is from.
    trial: usize,
    start: Option<Square>,
    printed: BigInt,
    expected: BigInt,
    is_wrong: bool,
}

struct Observations {
    all: Vec<Observation>,
    /// How far two numbers can differ and be the same.
    slack: BigInt,
    are_lengths: bool,
}

/// The right answer to a query, as far as the run knows.
pub fn expected(unit: &UnitResult, query: usize) -> Option<&Value> {
    let trusted = unit.trusted(query).map(|solved| &solved.value);
    unit.known(query).or(trusted)
}

pub fn hint(trials: &[(&UnitResult, &TrialResult)]) -> Option<String> {
    if has_one_answer(trials) {
        return Some("it gives the same answer to every query".into());
    }
    if let Some(rules) = other_rules(trials) {
        return Some(format!(
            "wherever it is wrong, all its answers would be right if {rules}"
        ));
    }
    let cases = Observations::of(trials);
    if cases.all.iter().filter(|case| case.is_wrong).count() < MIN_WRONG {
        return None;
    }
    let hint = if cases.are_for(|start| start.shifted((1, 1))) {
        "it counts rows and columns from 0, and is given them from 1: each answer is that of the square one down and one to the right"
    } else if cases.are_for(|start| start.shifted((-1, -1))) {
        "it counts rows and columns from 1, and is given them from 0: each answer is that of the square one up and one to the left"
    } else if cases.are_for(|start| Square::new(start.col, start.row)) {
        "it has rows and columns exchanged"
    } else if cases.are_running_totals() {
        "each answer is the sum of those so far: it does not reset its total between cases"
    } else {
        return cases.difference().or_else(|| cases.factor());
    };
    Some(hint.into())
}

/// The rules that explain every trial that has a wrong answer.
fn other_rules(trials: &[(&UnitResult, &TrialResult)]) -> Option<String> {
    let mut explanations = Vec::new();
    for (unit, trial) in trials.iter().filter(|(_, trial)| trial.is_faulty()) {
        let right_under = trial.diagnosis.as_ref()?.right_under.iter();
        explanations.push(Vec::from_iter(
            right_under.map(|&rules| describe_rules(rules, unit.header.rules)),
        ));
    }
    let explains_all =
        |rules: &&String| explanations.iter().all(|of_trial| of_trial.contains(rules));
    explanations.first()?.iter().find(explains_all).cloned()
}

/// How `other` differs from the rules that were `asked`, such as `the moves were 8-cut`.
pub fn describe_rules(other: Rules, asked: Rules) -> String {
    let mut differences = Vec::new();
    if other.moves != asked.moves {
        differences.push(format!("the moves were {}", other.moves));
    }
    if let Some(rule) = other
        .cost_rule
        .filter(|_| other.cost_rule != asked.cost_rule)
    {
        differences.push(format!("the cost rule were {rule}"));
    }
    differences.join(" and ")
}

/// A remark on the programs that were asked for routes, and never for one that does not exist.
pub fn never_asked_without_route(run: &Run) -> Option<String> {
    let mut was_asked = BTreeMap::new();
    for (unit, trial) in run.trials() {
        if trial.info.origin == Origin::Program
            && unit.header.rules.question == Question::Route
            && trial.solved() > 0
        {
            let has_route = |query| expected(unit, query).is_some_and(|value| !value.count().is(0));
            *was_asked.entry(&trial.info.family).or_insert(false) |=
                !(0..unit.queries.len()).all(has_route);
        }
    }
    was_asked.retain(|_, was_asked| !*was_asked);
    was_asked.first_key_value()?;
    let names = listed_names(
        was_asked
            .into_keys()
            .map(|name| printable(name).into_owned()),
    );
    Some(format!(
        "No query of {names} had a goal that cannot be reached: `gridsweep stress` asks that, and other rare cases."
    ))
}

/// Whether all answers are the same, and enough of them are wrong for that to be the fault.
/// A walk is not compared, as its value does not tell it from another.
fn has_one_answer(trials: &[(&UnitResult, &TrialResult)]) -> bool {
    let mut values = Vec::new();
    let mut wrong = 0;
    for &(unit, trial) in trials {
        for query in 0..unit.queries.len() {
            if let Some(answer) = trial.answer(query)
                && !trial.faults.contains_key(&query)
                && !matches!(answer.value, Value::Reached | Value::Walk)
            {
                values.push(number(&answer.value));
                wrong += usize::from(trial.checks[query] == Check::Wrong);
            }
        }
    }
    wrong >= MIN_WRONG && values.iter().all(|value| *value == values[0])
}

impl Observations {
    fn of(trials: &[(&UnitResult, &TrialResult)]) -> Self {
        let mut all = Vec::new();
        let mut are_lengths = false;
        for (index, &(unit, trial)) in trials.iter().enumerate() {
            for query in 0..unit.queries.len() {
                // A route that failed its walk has its own explanation.
                if let Some(solved) = trial.answer(query)
                    && !trial.faults.contains_key(&query)
                    && let Some(printed) = number(&solved.value)
                    && let Some(expected) = expected(unit, query).and_then(number)
                {
                    are_lengths |= matches!(solved.value, Value::Route(_));
                    all.push(Observation {
                        trial: index,
                        start: unit.queries[query]
                            .start()
                            .square()
                            .filter(|_| unit.header.grid_size().is_some()),
                        printed,
                        expected,
                        is_wrong: trial.checks[query] == Check::Wrong,
                    });
                }
            }
        }
        let slack = BigInt::from(if are_lengths { ROUNDING } else { 0 });
        Self {
            all,
            slack,
            are_lengths,
        }
    }

    fn is_near(&self, one: &BigInt, other: &BigInt) -> bool {
        (one - other).magnitude() <= self.slack.magnitude()
    }

    /// Whether each answer is the right one for another start.
    fn are_for(&self, other_start: fn(Square) -> Square) -> bool {
        let mut by_start = HashMap::new();
        for case in &self.all {
            by_start.insert((case.trial, case.start), &case.expected);
        }
        let mut explained = 0;
        for case in &self.all {
            match by_start.get(&(case.trial, case.start.map(other_start))) {
                _ if case.start.is_none() => {}
                Some(expected) if !self.is_near(&case.printed, expected) => return false,
                Some(_) => explained += usize::from(case.is_wrong),
                None => {}
            }
        }
        explained >= MIN_WRONG
    }

    /// The queries may have been asked in another order, but totals only grow.
    fn are_running_totals(&self) -> bool {
        self.all
            .chunk_by(|one, next| one.trial == next.trial)
            .all(|cases| {
                let mut cases: Vec<&Observation> = cases.iter().collect();
                cases.sort_by_key(|case| (&case.printed, case.expected.is_zero()));
                let mut total = BigInt::ZERO;
                cases.into_iter().all(|case| {
                    let follows = self.is_near(&(&total + &case.expected), &case.printed);
                    total = case.printed.clone();
                    follows
                })
            })
    }

    fn difference(&self) -> Option<String> {
        let first = self.all.iter().find(|case| case.is_wrong)?;
        let difference = &first.printed - &first.expected;
        let fits =
            |case: &Observation| self.is_near(&(&case.expected + &difference), &case.printed);
        if !self.all.iter().all(fits) {
            return None;
        }
        let size = difference.magnitude();
        let size = if self.are_lengths {
            format_length(u64::try_from(size).ok()? as f64 / f64::from(SCALE))
        } else {
            (size / SCALE).to_string()
        };
        let way = if difference > BigInt::ZERO {
            "large"
        } else {
            "small"
        };
        let cause = if self.are_lengths && size == "1" && way == "large" {
            ": it may count squares, not moves"
        } else {
            ""
        };
        Some(format!("each answer is {size} too {way}{cause}"))
    }

    fn factor(&self) -> Option<String> {
        for factor in 2..=16 {
            let fits = |small: &BigInt, large: &BigInt| self.is_near(&(small * factor), large);
            if self
                .all
                .iter()
                .all(|case| fits(&case.expected, &case.printed))
            {
                return Some(format!("each answer is {factor} times the right one"));
            }
            if self
                .all
                .iter()
                .all(|case| fits(&case.printed, &case.expected))
            {
                return Some(format!("each answer is 1/{factor} of the right one"));
            }
        }
        None
    }
}

fn number(value: &Value) -> Option<BigInt> {
    match value {
        Value::Route(length) => Some(BigInt::from((length * f64::from(SCALE)).round() as i64)),
        Value::NoRoute | Value::Reached | Value::Walk => None,
        _ => Some((value.count().as_big() * SCALE).into()),
    }
}
