//! Names the best solver on each problem, in a sentence or three.

use crate::{
    measure::Measure,
    ratio::Ratio,
    standings::{Standing, Standings},
    view::{ProblemView, View},
    words::{self, counted},
};

const MAX_PROBLEMS: usize = 6;
/// A smaller lead is within the noise of most machines.
const MIN_LEAD: f64 = 1.05;
/// Single passes of one program can differ by nearly this much, so with few samples a smaller lead shows nothing.
const MIN_LEAD_WITH_FEW_SAMPLES: f64 = 2.0;

pub fn winners(view: &View) -> Vec<String> {
    if view.is_marking {
        return Vec::new();
    }
    let mut findings: Vec<String> = view.problems.iter().filter_map(findings).collect();
    if findings.len() > MAX_PROBLEMS {
        let more = counted(findings.len() - MAX_PROBLEMS, "more problem");
        findings.truncate(MAX_PROBLEMS);
        findings.push(format!("The tables have {more}."));
    }
    findings
}

/// Returns `None` if there was no race.
fn findings(problem: &ProblemView) -> Option<String> {
    let standings = &problem.standings;
    let measure = &standings.measure;
    let first = standings
        .exact
        .first()
        .filter(|first| first.contested() > 0)?;
    let mut text = format!("{}: ", problem.title());
    if let Some(second) = closest_rival(standings, first) {
        if *measure != Measure::Pass {
            text += &format!("by {}, ", measure.noun());
        }
        let race = Race::of(measure, first, second);
        text += &format!("{}.", race.outcome(problem.unit_noun()));
        text += &race.break_even().unwrap_or_default();
    } else if standings.suboptimal.is_empty() || !first.has_solved_all() {
        return None;
    } else {
        text += &format!("only {} always finds the shortest route.", first.solver);
    }
    // A solver whose routes may be too long is worth a sentence if it surely beats the winner.
    let keeps_its_promise =
        |loose: &&Standing| loose.solved >= first.solved && !loose.has_long_routes();
    if let Some(loose) = standings.suboptimal.iter().find(keeps_its_promise)
        && let Some(lead) = Race::of(measure, loose, first).sure_lead()
        && let Some(quality) = loose.quality.filter(|_| measure.is_time())
    {
        text += &format!(
            " {} is {} as fast, with routes {:.3}× the shortest.",
            loose.solver,
            words::ratio(lead),
            quality.mean
        );
    }
    Some(text)
}

/// A rival that solved as many and is not surely beaten, or else the best.
fn closest_rival<'s>(standings: &'s Standings, first: &Standing) -> Option<&'s Standing<'s>> {
    // The same solver on fewer threads is no rival.
    let is_rival = |other: &&Standing| other.first().info.name != first.first().info.name;
    let is_unbeaten = |other: &&Standing| {
        other.contested() == first.contested()
            && Race::of(&standings.measure, first, other)
                .sure_lead()
                .is_none()
    };
    let mut rivals = standings.exact.iter().filter(is_rival);
    rivals.clone().find(is_unbeaten).or(rivals.next())
}

/// The best solver, and one of its rivals.
struct Race<'s> {
    measure: &'s Measure,
    first: &'s Standing<'s>,
    second: &'s Standing<'s>,
    /// The second's figures over the first's.
    lead: Option<Ratio>,
}

impl<'s> Race<'s> {
    fn of(measure: &'s Measure, first: &'s Standing, second: &'s Standing) -> Self {
        Self {
            measure,
            first,
            second,
            lead: second.ratio_to(first, measure),
        }
    }

    fn outcome(&self, unit_noun: &str) -> String {
        let Self { first, second, .. } = self;
        let (winner, other) = (&first.solver, &second.solver);
        let units = counted(first.values.len(), unit_noun);
        if first.solved > second.solved {
            if second.all_trials().any(|trial| trial.end.is_none()) {
                return format!("{other} has not finished, so no solver wins yet");
            }
            return format!(
                "{winner} wins, with {} of {units} solved, and {other} is next with {}",
                first.solved, second.solved
            );
        }
        if second.measured().is_empty() {
            return format!("only {winner} was measured");
        }
        let is_positive =
            |standing: &Standing| standing.measured().iter().all(|&value| value > 0.0);
        if !is_positive(first) || self.lead.is_none() && !is_positive(second) {
            return format!("{winner} has the least on {} of {units}", first.wins);
        }
        let Some(lead) = self.lead.filter(|lead| lead.value >= 1.0 / MIN_LEAD) else {
            return format!(
                "no solver wins, as {winner} and {other} solved different {unit_noun}s"
            );
        };
        let margin = words::ratio(lead.value);
        if lead.value < MIN_LEAD {
            return format!("{winner} and {other} are too close to call ({margin})");
        }
        if self.sure_lead().is_none() {
            let doubt = if self.has_cold_sample() {
                "a cold start"
            } else {
                "noise"
            };
            return format!(
                "{winner} leads {other} by {margin}, which {doubt} could explain: raise --samples"
            );
        }
        let (margin, best) = if self.measure.is_time() {
            (format!("{margin} as fast as {other}"), "fastest")
        } else {
            (format!("and {other} needs {margin} as much"), "best")
        };
        let Standing { wins, solved, .. } = first;
        if first.values.len() == 1 {
            format!("{winner} wins, {margin}")
        } else if !first.has_solved_all() {
            format!("{winner} wins, {margin}, but solved only {solved} of {units}")
        } else if 2 * wins < first.values.len() {
            format!("{winner} wins, {margin} on average, but is {best} on only {wins} of {units}")
        } else {
            format!("{winner} wins, {margin}, and is {best} on {wins} of {units}")
        }
    }

    fn has_cold_sample(&self) -> bool {
        let trials = self.first.all_trials().chain(self.second.all_trials());
        let mut samples = trials.flat_map(|trial| &trial.samples);
        samples.any(|sample| sample.is_cold)
    }

    /// The lead, if it is more than noise or a cold start could explain.
    fn sure_lead(&self) -> Option<f64> {
        let lead = self.lead.filter(|lead| lead.value >= MIN_LEAD)?;
        let is_sure = match lead.interval {
            Some(_) => lead.is_surely_over(1.0),
            None if !self.measure.is_time() => true,
            None => lead.value >= MIN_LEAD_WITH_FEW_SAMPLES && !self.has_cold_sample(),
        };
        is_sure.then_some(lead.value)
    }

    /// The number of queries from which the first's faster queries make up for a longer preparation.
    fn break_even(&self) -> Option<String> {
        self.sure_lead()
            .filter(|_| *self.measure == Measure::Query)?;
        let preparing = Race::of(&Measure::Prepare, self.second, self.first);
        if preparing.lead.is_some() && preparing.sure_lead().is_none() {
            return None;
        }
        let mut lost_in_preparation = 0.0;
        let mut won_per_query = 0.0;
        for (&ours, &theirs) in self.first.trials.iter().zip(&self.second.trials) {
            if let Some((ours, theirs)) = ours.zip(theirs)
                && let Some((our_query, their_query)) =
                    self.measure.of(ours).zip(self.measure.of(theirs))
            {
                lost_in_preparation += ours.preparation() - theirs.preparation();
                won_per_query += their_query - our_query;
            }
        }
        let queries = (lost_in_preparation / won_per_query).ceil();
        (won_per_query > 0.0 && queries > 1.0)
            .then(|| format!(" Its longer preparation pays from about {queries} queries a map."))
    }
}
