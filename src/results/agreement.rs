//! Checks every answer against the known one and against the other solvers'.

use std::fmt;

use super::{Solved, TrialResult, UnitResult, format_length};
use crate::{
    plan::Known,
    solve::{Count, Origin, Question},
};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Check {
    Agreed,
    Unchecked,
    Conflict,
    Wrong,
}

impl Check {
    pub fn is_fault(self) -> bool {
        self >= Check::Conflict
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["agreed", "unchecked", "conflict", "wrong"][*self as usize])
    }
}

/// An answer, with what is needed to weigh it.
#[derive(Clone, Copy)]
struct Claim<'r> {
    solver: &'r str,
    count: &'r Count,
    length: Option<f64>,
    is_shortest: bool,
    /// Lengths that were read from text are rounded.
    is_exact: bool,
}

impl<'r> Claim<'r> {
    fn of(trial: &'r TrialResult, solved: &'r Solved) -> Self {
        let (is_shortest, is_exact) = (
            trial.info.finds_shortest,
            trial.info.origin != Origin::Program,
        );
        Self {
            solver: &trial.info.name,
            count: &solved.count,
            length: solved.length,
            is_shortest,
            is_exact,
        }
    }

    fn known(known: &'r Known) -> Self {
        Self {
            solver: "",
            count: &known.count,
            length: known.length,
            is_shortest: true,
            is_exact: false,
        }
    }

    fn fits(&self, other: &Claim) -> bool {
        let lengths_fit = Option::zip(self.length, other.length).is_none_or(|(ours, theirs)| {
            let slack = if self.is_exact && other.is_exact {
                1e-9 * ours.max(1.0)
            } else {
                (1e-5 * ours).max(0.01)
            };
            (ours <= theirs + slack || !self.is_shortest)
                && (theirs <= ours + slack || !other.is_shortest)
        });
        self.count == other.count && lengths_fit
    }

    /// Whether agreeing with this claim shows `other` to be right, and not just possible.
    fn settles(&self, other: &Claim) -> bool {
        self.is_shortest || !other.is_shortest || other.length.is_none()
    }

    fn show(&self, question: Question) -> String {
        match (question, self.length) {
            (Question::Route, None) => "no route".into(),
            (Question::Route, Some(length)) => format_length(length),
            _ => self.count.to_string(),
        }
    }
}

type Verdict = (Check, Option<String>);

impl UnitResult {
    pub(super) fn judge(&mut self) {
        let mut judged = vec![(Vec::new(), Vec::new()); self.trials.len()];
        for query in 0..self.header.queries.len() {
            let claims_where = |is_built_in: bool| -> Vec<Claim> {
                let trials = self
                    .trials
                    .iter()
                    .filter(|trial| (trial.info.origin == Origin::BuiltIn) == is_built_in);
                let sound = trials.filter(|trial| !trial.faults.contains_key(&query));
                sound
                    .filter_map(|trial| Some(Claim::of(trial, trial.answer(query)?)))
                    .collect()
            };
            let (known, question) = (
                self.header.known(query).map(Claim::known),
                self.header.question,
            );
            let evidence = Evidence {
                known,
                built_in: claims_where(true),
                others: claims_where(false),
                question,
            };
            for (trial, (checks, remarks)) in self.trials.iter().zip(&mut judged) {
                let (check, remark) = match (trial.answer(query), trial.faults.get(&query)) {
                    (None, _) => (Check::Unchecked, None),
                    (Some(_), Some(fault)) => (Check::Wrong, Some(fault.clone())),
                    (Some(solved), None) => {
                        evidence.verdict(&Claim::of(trial, solved), trial.info.origin)
                    }
                };
                checks.push(check);
                remarks.extend(remark.map(|remark| {
                    match trial.answer(query).and_then(|solved| solved.line.as_ref()) {
                        Some(line) => (query, format!("{remark}; it printed {line:?}")),
                        None => (query, remark),
                    }
                }));
            }
        }
        for (trial, (checks, remarks)) in self.trials.iter_mut().zip(judged) {
            (trial.checks, trial.remarks) = (checks, remarks.into_iter().collect());
        }
    }

    /// Whether the only check on a query is that two edge orders agree. They would share a fault in their reductions.
    pub fn rests_on_one_engine(&self, query: usize) -> bool {
        let mut agreed = self
            .trials
            .iter()
            .filter(|trial| trial.checks[query] == Check::Agreed)
            .peekable();
        let has_agreement = agreed.peek().is_some();
        has_agreement
            && self.header.known(query).is_none()
            && agreed.all(|trial| trial.info.is_frontier_engine())
    }
}

/// All that was said about one query.
struct Evidence<'r> {
    known: Option<Claim<'r>>,
    built_in: Vec<Claim<'r>>,
    others: Vec<Claim<'r>>,
    question: Question,
}

impl Evidence<'_> {
    fn verdict(&self, claim: &Claim, origin: Origin) -> Verdict {
        let says = |other: &Claim| {
            Some(format!(
                "{} gives {}",
                other.solver,
                other.show(self.question)
            ))
        };
        let is_rival = |other: &&Claim| other.solver != claim.solver;
        let dissent = self.built_in.iter().find(|other| !other.fits(claim));
        let is_conflict = self
            .built_in
            .iter()
            .any(|one| self.built_in.iter().any(|other| !one.fits(other)));

        match (&self.known, dissent) {
            (Some(known), _) if !known.fits(claim) => {
                let is_shared = dissent.is_none()
                    && self
                        .built_in
                        .iter()
                        .any(|other| is_rival(&other) && other.settles(claim));
                let also = if is_shared {
                    format!(", but our solvers agree on {}", claim.show(self.question))
                } else {
                    String::new()
                };
                (
                    Check::Wrong,
                    Some(format!(
                        "the known answer is {}{also}",
                        known.show(self.question)
                    )),
                )
            }
            (Some(_), _) => (Check::Agreed, None),
            (None, Some(other)) if origin == Origin::BuiltIn => (Check::Conflict, says(other)),
            (None, Some(_)) if is_conflict => (
                Check::Unchecked,
                Some("the built-in solvers conflict".into()),
            ),
            (None, Some(other)) => (Check::Wrong, says(other)),
            (None, None) if origin == Origin::BuiltIn => {
                // An outside solver is a witness only if it gives the very same answer.
                let is_witness = |other: &Claim| {
                    other.fits(&Claim {
                        is_shortest: true,
                        ..*claim
                    })
                };
                let is_confirmed = self.built_in.iter().any(|other| is_rival(&other))
                    || self.others.iter().any(is_witness);
                (
                    if is_confirmed {
                        Check::Agreed
                    } else {
                        Check::Unchecked
                    },
                    None,
                )
            }
            (None, None) if self.built_in.iter().any(|other| other.settles(claim)) => {
                (Check::Agreed, None)
            }
            // With no reference, nobody can say which of two outside solvers is the wrong one.
            (None, None) => match self.others.iter().find(|other| !other.fits(claim)) {
                Some(other) => (
                    Check::Unchecked,
                    says(other).map(|says| format!("disputed: {says}")),
                ),
                None if self.others.iter().any(|other| is_rival(&other)) => (Check::Agreed, None),
                None => (Check::Unchecked, None),
            },
        }
    }
}
