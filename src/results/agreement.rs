//! Checks every answer against the known one and against the other solvers'. docs/measuring.md has the rules.
//!
//! A known answer outranks the built-in solvers, and they outrank external: guest solvers and outside programs. So a
//! wrong stranger taints no other row.

use super::{outcome::Check, trial::TrialResult, unit::UnitResult};
use crate::solve::{Answer, Bound, Origin, Promise, Question, Value};

/// Fills in the `checks` and `remarks` of each trial.
pub fn judge(unit: &mut UnitResult) {
    for trial in &mut unit.trials {
        trial.checks = vec![Check::Unchecked; unit.queries.len()];
        trial.remarks.clear();
        trial.disputed.clear();
    }
    for query in 0..unit.queries.len() {
        let evidence = Evidence::on(unit, query);
        let trials = unit.trials.iter();
        let verdicts: Vec<Verdict> = trials.map(|trial| evidence.verdict_on(trial)).collect();
        for (trial, verdict) in unit.trials.iter_mut().zip(verdicts) {
            trial.checks[query] = verdict.check;
            if verdict.is_disputed {
                trial.disputed.insert(query);
            }
            if let Some(remark) = verdict.remark {
                trial.remarks.insert(query, remark);
            }
        }
    }
}

/// Whether the only check on a query is that two edge orders agree. They would share a fault in their reductions.
pub fn rests_on_one_engine(unit: &UnitResult, query: usize) -> bool {
    let is_agreed = |trial: &&TrialResult| trial.checks[query] == Check::Agreed;
    let agreed = || unit.trials.iter().filter(is_agreed);
    unit.known(query).is_none()
        && agreed().next().is_some()
        && agreed().all(|trial| trial.info.is_frontier_engine())
}

struct Verdict {
    check: Check,
    /// What is amiss.
    remark: Option<String>,
    /// It differs from the known answer, and independent solvers agree with it.
    is_disputed: bool,
}

impl Verdict {
    const UNCHECKED: Verdict = Verdict {
        check: Check::Unchecked,
        remark: None,
        is_disputed: false,
    };
    const AGREED: Verdict = Verdict {
        check: Check::Agreed,
        remark: None,
        is_disputed: false,
    };

    fn because(check: Check, remark: impl Into<String>) -> Self {
        let remark = Some(remark.into());
        Self {
            check,
            remark,
            is_disputed: false,
        }
    }

    fn agreed_if(is_confirmed: bool) -> Self {
        if is_confirmed {
            Self::AGREED
        } else {
            Self::UNCHECKED
        }
    }
}

/// An answer, with what is needed to weigh it.
#[derive(Clone, Copy)]
struct Claim<'r> {
    solver: &'r str,
    value: &'r Value,
    promise: Promise,
}

impl<'r> Claim<'r> {
    fn of(trial: &'r TrialResult, solved: &'r Answer) -> Self {
        Self {
            solver: &trial.info.name,
            value: &solved.value,
            promise: Promise {
                is_shortest: trial.info.finds_shortest,
                is_exact: solved.line.is_none(),
                bound: trial.info.bound.map(Bound::factor),
            },
        }
    }

    fn known(value: &'r Value) -> Self {
        Self {
            solver: "",
            value,
            promise: Promise {
                is_shortest: true,
                is_exact: false,
                bound: None,
            },
        }
    }

    fn fits(&self, other: &Claim) -> bool {
        self.value.fits(self.promise, other.value, other.promise)
    }

    /// Whether agreeing with this claim shows `other` to be right, and not just possible.
    fn settles(&self, other: &Claim) -> bool {
        let promises_nothing = !other.promise.is_shortest && other.promise.bound.is_none();
        self.promise.is_shortest || promises_nothing || other.value.length().is_none()
    }

    /// One solver at two thread counts is no agreement.
    fn is_rival_of(&self, other: &Claim) -> bool {
        self.solver != other.solver
    }

    fn quote(&self) -> String {
        format!("{} gives {}", self.solver, self.value.in_full())
    }
}

/// All that was said about one query.
struct Evidence<'r> {
    query: usize,
    question: Question,
    known: Option<Claim<'r>>,
    built_in: Vec<Claim<'r>>,
    external: Vec<Claim<'r>>,
}

impl<'r> Evidence<'r> {
    fn on(unit: &'r UnitResult, query: usize) -> Self {
        let mut evidence = Self {
            query,
            question: unit.header.question,
            known: unit.known(query).map(Claim::known),
            built_in: Vec::new(),
            external: Vec::new(),
        };
        for trial in &unit.trials {
            // An answer that failed a check of its own is no evidence.
            if let Some(solved) = trial.answer(query)
                && evidence.own_fault(trial, solved).is_none()
            {
                match trial.info.origin {
                    Origin::BuiltIn => evidence.built_in.push(Claim::of(trial, solved)),
                    _ => evidence.external.push(Claim::of(trial, solved)),
                }
            }
        }
        evidence
    }

    /// What shows an answer to be wrong without any other.
    fn own_fault(&self, trial: &TrialResult, solved: &Answer) -> Option<String> {
        let recorded = trial.faults.get(&self.query).cloned();
        solved.value.fault(self.question).or(recorded)
    }

    fn verdict_on(&self, trial: &TrialResult) -> Verdict {
        let Some(solved) = trial.answer(self.query) else {
            return Verdict::UNCHECKED;
        };
        let claim = Claim::of(trial, solved);
        let mut verdict = if let Some(fault) = self.own_fault(trial, solved) {
            Verdict::because(Check::Wrong, fault)
        } else if let Some(known) = &self.known {
            self.against_known(&claim, known)
        } else if trial.info.origin == Origin::BuiltIn {
            self.on_built_in(&claim)
        } else {
            self.on_external(&claim)
        };
        if let (Some(remark), Some(bound)) = (&mut verdict.remark, claim.promise.bound) {
            *remark += &format!("; its bound is {bound} times the shortest");
        }
        if let (Some(remark), Some(line)) = (&mut verdict.remark, &solved.line) {
            *remark += &format!("; it printed {line:?}");
        }
        verdict
    }

    fn against_known(&self, claim: &Claim, known: &Claim) -> Verdict {
        if known.fits(claim) {
            return Verdict::AGREED;
        }
        let mut remark = format!("the known answer is {}", known.value.in_full());
        // Then it may be the known answer that is wrong.
        let backs_it = |other: &Claim| other.is_rival_of(claim) && other.settles(claim);
        // Two external may have copied from each other, so one of the two must be ours.
        let is_ours = self.built_in.iter().any(|it| it.solver == claim.solver);
        let external = self.external.iter().filter(|it| is_ours && it.fits(claim));
        let mut backers = self.built_in.iter().chain(external);
        let is_disputed = self.built_in_against(claim).is_none() && backers.any(backs_it);
        if is_disputed {
            let reference = self
                .built_in
                .iter()
                .find(|it| it.promise.is_shortest)
                .unwrap_or(claim);
            remark += &format!(", but our solvers agree on {}", reference.value.in_full());
        }
        Verdict {
            is_disputed,
            ..Verdict::because(Check::Wrong, remark)
        }
    }

    fn on_built_in(&self, claim: &Claim) -> Verdict {
        if let Some(other) = self.built_in_against(claim) {
            return Verdict::because(Check::Conflict, other.quote());
        }
        // A stranger is a witness only if its route is no shorter.
        let mut as_shortest = *claim;
        as_shortest.promise.is_shortest = true;
        let is_witness = |other: &Claim| other.fits(&as_shortest) && *other.value != Value::Reached;
        let has_rival = self.built_in.iter().any(|other| other.is_rival_of(claim));
        let has_witness = self.external.iter().any(is_witness);
        Verdict::agreed_if(has_rival || has_witness)
    }

    fn on_external(&self, claim: &Claim) -> Verdict {
        if let Some(other) = self.built_in_against(claim) {
            let mut built_in = self.built_in.iter();
            if built_in.any(|one| self.built_in_against(one).is_some()) {
                return Verdict::because(Check::Unchecked, "the built-in solvers conflict");
            }
            return Verdict::because(Check::Wrong, other.quote());
        }
        if self.built_in.iter().any(|other| other.settles(claim)) {
            return Verdict::AGREED;
        }
        // With no reference, nobody can say which of two external is the wrong one.
        if let Some(other) = self.external.iter().find(|other| !other.fits(claim)) {
            return Verdict::because(Check::Unchecked, format!("disputed: {}", other.quote()));
        }
        Verdict::agreed_if(self.external.iter().any(|other| other.is_rival_of(claim)))
    }

    fn built_in_against(&self, claim: &Claim) -> Option<&Claim<'r>> {
        self.built_in.iter().find(|other| !other.fits(claim))
    }
}
