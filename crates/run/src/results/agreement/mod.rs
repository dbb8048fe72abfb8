//! Checks every answer against the known one and against the other solvers'. docs/measuring.md has the rules.
//!
//! A known answer outranks the built-in solvers, and they outrank external solvers: custom solvers and outside
//! programs. So a wrong external solver taints no other row. A submission is never compared with another external
//! solver. `claim` says when one answer confirms another.

mod claim;
#[cfg(test)]
mod tests;

use gridsweep_base::CountExt;
use gridsweep_solve::{Answer, Engine, Origin, Question, ValueExt};

use self::claim::{Claim, Known};
use super::{outcome::Check, trial::TrialResult, unit::UnitResult};

/// Fills in the `checks`, `remarks`, `disputed` and `has_failures` of each trial.
pub fn judge(unit: &mut UnitResult) {
    for trial in &mut unit.trials {
        trial.checks = vec![Check::Unchecked; unit.queries.len()];
        let has_failures = trial.failures().next().is_some();
        trial.has_failures = has_failures;
        trial.remarks.clear();
        trial.disputed.clear();
    }
    let mut verdicts = Vec::new();
    for query in 0..unit.queries.len() {
        let evidence = Evidence::on(&unit.trials, query, Facts::on(unit, query));
        verdicts.extend(unit.trials.iter().map(|trial| evidence.verdict_on(trial)));
        for (trial, verdict) in unit.trials.iter_mut().zip(verdicts.drain(..)) {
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

/// The engine of a trial's solver, if only other solvers of that engine confirm its answer. They would share a fault.
pub fn only_engine(unit: &UnitResult, trial: &TrialResult, query: usize) -> Option<Engine> {
    let rules = &unit.header.rules;
    let engine = trial.info.engine_for(rules)?;
    if trial.checks[query] != Check::Agreed || unit.known(query).is_some() {
        return None;
    }
    let claim = Claim::of(&trial.info, trial.answer(query)?);
    let is_second_opinion = |other: &TrialResult| {
        other.info.engine_for(rules) != Some(engine)
            && other.checks[query] != Check::Wrong
            && other
                .answer(query)
                .is_some_and(|answer| Claim::of(&other.info, answer).confirms(&claim))
    };
    (!unit.trials.iter().any(is_second_opinion)).then_some(engine)
}

struct Verdict {
    check: Check,
    /// The reason why the answer is suspect.
    remark: Option<String>,
    /// Whether the answer differs from the known answer, while independent solvers agree with it.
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
}

/// What is known of a query without any solver's answer.
struct Facts<'r> {
    question: Question,
    known: Option<Known<'r>>,
    /// Whether our own search found a walk, if it ran to its end.
    has_walk: Option<bool>,
}

impl<'r> Facts<'r> {
    fn on(unit: &'r UnitResult, query: usize) -> Self {
        let is_published = unit.label(query).bucket.is_some();
        Self {
            question: unit.header.rules.question,
            known: unit.known(query).map(|value| Known {
                value,
                is_published,
            }),
            has_walk: unit.has_walk.get(&query).copied(),
        }
    }
}

/// All the answers to one query.
struct Evidence<'r> {
    query: usize,
    facts: Facts<'r>,
    built_in: Vec<Claim<'r>>,
    /// The answers of the user's own programs and custom solvers.
    external: Vec<Claim<'r>>,
    /// The answers of a class. They can confirm a built-in solver, and bear on no other.
    submitted: Vec<Claim<'r>>,
}

impl<'r> Evidence<'r> {
    fn on(trials: &'r [TrialResult], query: usize, facts: Facts<'r>) -> Self {
        let mut evidence = Self {
            query,
            facts,
            built_in: Vec::new(),
            external: Vec::new(),
            submitted: Vec::new(),
        };
        for trial in trials {
            // An answer that failed a check of its own is no evidence.
            if let Some(answer) = trial.answer(query)
                && evidence.own_fault(trial, answer).is_none()
            {
                let claims = match trial.info.origin {
                    Origin::BuiltIn => &mut evidence.built_in,
                    _ if trial.is_submission => &mut evidence.submitted,
                    _ => &mut evidence.external,
                };
                claims.push(Claim::of(&trial.info, answer));
            }
        }
        evidence
    }

    /// The fault that shows an answer to be wrong without comparing it with another.
    fn own_fault(&self, trial: &TrialResult, answer: &Answer) -> Option<String> {
        let recorded = trial.faults.get(&self.query).cloned();
        answer.value.fault(self.facts.question).or(recorded)
    }

    fn verdict_on(&self, trial: &TrialResult) -> Verdict {
        let Some(answer) = trial.answer(self.query) else {
            return Verdict::UNCHECKED;
        };
        let claim = Claim::of(&trial.info, answer);
        let mut verdict = if let Some(fault) = self.own_fault(trial, answer) {
            Verdict::because(Check::Wrong, fault)
        } else if let Some(known) = self.facts.known {
            self.against_known(&claim, known)
        } else if trial.info.origin == Origin::BuiltIn {
            self.on_built_in(&claim)
        } else if let Some(verdict) = self.by_reference(&claim) {
            verdict
        } else if trial.is_submission {
            Verdict::UNCHECKED
        } else {
            self.by_rivals(&claim)
        };
        if let (Some(remark), Some(bound)) = (&mut verdict.remark, trial.info.quality.bound()) {
            let bound = f64::from(bound);
            *remark += &format!("; its bound is {bound} times the shortest");
        }
        if let (Some(remark), Some(printed)) = (&mut verdict.remark, &answer.printed) {
            *remark += &format!("; it printed {:?}", printed.line);
        }
        verdict
    }

    fn against_known(&self, claim: &Claim, known: Known) -> Verdict {
        if claim.fits_known(known) {
            // A known length may be rounded. A built-in solver that agrees with it has the exact one.
            let mut exact = self.built_in.iter().filter(|other| other.fits_known(known));
            return match exact.find(|other| !claim.is_built_in() && !other.fits(claim)) {
                Some(other) => Verdict::because(Check::Wrong, other.quote()),
                None => Verdict::AGREED,
            };
        }
        let mut remark = format!("the known answer is {}", known.value.in_full());
        // If independent solvers agree, it may be the known answer that is wrong. Two external solvers may have
        // copied from each other, so one of the two must be built in.
        let external = self.not_built_in().filter(|_| claim.is_built_in());
        let mut witnesses = self.built_in.iter().chain(external);
        let is_disputed =
            self.built_in_against(claim).is_none() && witnesses.any(|other| other.proves(claim));
        if is_disputed {
            let shortest = self
                .built_in
                .iter()
                .find(|other| other.solver.finds_shortest());
            remark += &format!(
                ", but our solvers agree on {}",
                shortest.unwrap_or(claim).value.in_full()
            );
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
        agreed_if_confirmed(claim, self.built_in.iter().chain(self.not_built_in()))
    }

    /// The verdict on an external solver, if gridsweep's own work settles it.
    fn by_reference(&self, claim: &Claim) -> Option<Verdict> {
        if let Some(other) = self.built_in_against(claim) {
            let mut built_in = self.built_in.iter();
            if built_in.any(|one| self.built_in_against(one).is_some()) {
                return Some(Verdict::because(
                    Check::Unchecked,
                    "the built-in solvers conflict",
                ));
            }
            return Some(Verdict::because(Check::Wrong, other.quote()));
        }
        if claim.is_self_evident() || self.built_in.iter().any(|other| other.confirms(claim)) {
            return Some(Verdict::AGREED);
        }
        // Only such answers set off the search. Any other would get a verdict that depends on who else ran.
        let claims_walk = claim.value.bare_existence()?;
        Some(match self.facts.has_walk? {
            has_walk if has_walk == claims_walk => Verdict::AGREED,
            true => Verdict::because(Check::Wrong, "there is such a walk"),
            false => Verdict::because(Check::Wrong, "there is no such walk"),
        })
    }

    /// The verdict on one of the user's own solvers, by the user's other solvers.
    fn by_rivals(&self, claim: &Claim) -> Verdict {
        let rivals_against = || self.external.iter().filter(|other| !other.fits(claim));
        if let Some(other) = rivals_against().find(|other| other.is_self_evident()) {
            return Verdict::because(Check::Wrong, other.quote());
        }
        // With no reference, nobody can say which of two external solvers is the wrong one.
        if let Some(other) = rivals_against().next() {
            return Verdict::because(Check::Unchecked, format!("disputed: {}", other.quote()));
        }
        // Any number of solvers can fail to find a walk.
        if self.facts.question != Question::Route && claim.value.count().is(0) {
            return Verdict::UNCHECKED;
        }
        agreed_if_confirmed(claim, self.external.iter())
    }

    fn not_built_in(&self) -> impl Iterator<Item = &Claim<'r>> {
        self.external.iter().chain(&self.submitted)
    }

    fn built_in_against(&self, claim: &Claim) -> Option<&Claim<'r>> {
        self.built_in.iter().find(|other| !other.fits(claim))
    }
}

fn agreed_if_confirmed<'c>(
    claim: &Claim,
    mut others: impl Iterator<Item = &'c Claim<'c>>,
) -> Verdict {
    if others.any(|other| other.confirms(claim)) {
        Verdict::AGREED
    } else {
        Verdict::UNCHECKED
    }
}
