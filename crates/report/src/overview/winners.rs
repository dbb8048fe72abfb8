//! Names the best solver on each problem, in a sentence or three.

use crate::{
    measure::{Measure, PairSource},
    ratio::mean_ratio,
    standings::{Standing, Standings, ratio},
    view::{ProblemView, View},
    words::{self, counted},
};

const MAX_PROBLEMS: usize = 6;
/// A smaller lead is within the noise of most machines.
const MIN_LEAD: f64 = 1.05;
/// Single cold passes of one program can differ by nearly this much, so with few samples a smaller lead shows nothing.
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
    let leading = problem.leading();
    let mut text = format!("{}: ", problem.title());
    if leading.measure != Measure::Pass {
        text += &format!("by {}, ", leading.measure.noun());
    }
    text += &format!("{}.", winner(leading)?);
    if let Some(by_query) = &problem.by_query
        && let Some(race) = Race::of(&problem.standings)
    {
        text += &format!(" In all, with preparation, {}.", race.outcome());
        text += &break_even(by_query, &problem.standings).unwrap_or_default();
    }
    Some(text + &better_suboptimal(leading).unwrap_or_default())
}

fn winner(standings: &Standings) -> Option<String> {
    if let Some(race) = Race::of(standings) {
        return Some(race.outcome());
    }
    let only = standings
        .exact
        .first()
        .filter(|standing| standing.contested() > 0)?;
    (!standings.suboptimal.is_empty())
        .then(|| format!("{} alone must find the shortest routes", only.solver))
}

/// The best solver, and the best of its rivals.
struct Race<'s> {
    measure: &'s Measure,
    first: &'s Standing<'s>,
    second: &'s Standing<'s>,
}

impl<'s> Race<'s> {
    fn of(standings: &'s Standings) -> Option<Self> {
        let first = standings
            .exact
            .first()
            .filter(|standing| standing.contested() > 0)?;
        // The same solver on fewer threads is no rival.
        let second = standings
            .exact
            .iter()
            .find(|standing| standing.first().info.name != first.first().info.name)?;
        Some(Self {
            measure: &standings.measure,
            first,
            second,
        })
    }

    fn outcome(&self) -> String {
        let Self { first, second, .. } = self;
        let (winner, other) = (&first.solver, &second.solver);
        let cases = first.values.len();
        if first.solved > second.solved {
            return format!(
                "{winner} wins, with {} of {} solved, and {other} is next with {}",
                first.solved,
                counted(cases, "case"),
                second.solved
            );
        }
        if second.measured().is_empty() {
            return format!("only {winner} was measured");
        }
        if first.measured().iter().any(|&value| value <= 0.0) {
            return format!(
                "{winner} has the least on {} of {}",
                first.wins,
                counted(cases, "case")
            );
        }
        let Some(lead) = self.lead().filter(|&lead| lead >= MIN_LEAD) else {
            return format!("{winner} and {other} are level");
        };
        let margin = words::ratio(lead);
        if !self.is_sure() {
            return format!(
                "{winner} is ahead of {other} by {margin}, which noise could explain: raise --samples"
            );
        }
        let (margin, best) = if self.measure.is_time() {
            (format!("{margin} as fast as {other}"), "fastest")
        } else {
            (format!("and {other} needs {margin} as much"), "best")
        };
        match cases {
            1 => format!("{winner} wins, {margin}"),
            _ => format!(
                "{winner} wins, {margin} in the geometric mean, and {best} on {} of {cases} cases",
                first.wins
            ),
        }
    }

    fn lead(&self) -> Option<f64> {
        ratio(&self.second.values, &self.first.values)
    }

    /// Whether the lead is more than noise could explain.
    fn is_sure(&self) -> bool {
        let mut pairs = Vec::new();
        for (&first, &second) in self.first.trials.iter().zip(&self.second.trials) {
            if let Some((first, second)) = first.zip(second) {
                pairs.extend(self.measure.pair(first, second, PairSource::OneRun));
            }
        }
        let lead = self.lead().unwrap_or(1.0);
        match mean_ratio(&pairs) {
            Some(mean) if mean.interval.is_some() => lead >= MIN_LEAD && mean.is_surely_over(1.0),
            _ => lead >= MIN_LEAD_WITH_FEW_SAMPLES || (lead >= MIN_LEAD && !self.measure.is_time()),
        }
    }
}

/// The number of queries from which the solver that is fastest a query makes up for a longer preparation.
fn break_even(by_query: &Standings, by_pass: &Standings) -> Option<String> {
    let fastest = by_query
        .exact
        .first()
        .filter(|standing| standing.contested() > 0)?;
    let rival = by_pass
        .exact
        .iter()
        .find(|standing| standing.first().info.name != fastest.first().info.name)?;
    let mut lost_in_preparation = 0.0;
    let mut won_a_query = 0.0;
    for (&ours, &theirs) in fastest.trials.iter().zip(&rival.trials) {
        if let Some((ours, theirs)) = ours.zip(theirs)
            && let Some((our_query, their_query)) =
                Measure::Query.of(ours).zip(Measure::Query.of(theirs))
        {
            lost_in_preparation += ours.preparation() - theirs.preparation();
            won_a_query += their_query - our_query;
        }
    }
    let queries = (lost_in_preparation / won_a_query).ceil();
    let rival_by_query = by_query
        .exact
        .iter()
        .find(|standing| standing.solver == rival.solver)?;
    let race = Race {
        measure: &Measure::Query,
        first: fastest,
        second: rival_by_query,
    };
    (won_a_query > 0.0 && queries > 1.0 && race.is_sure()).then(|| {
        format!(
            " Against {}, the preparation of {} pays from about {queries} queries a map.",
            rival.solver, fastest.solver
        )
    })
}

/// The best of the solvers whose routes may be too long, if it surely beats the winner.
fn better_suboptimal(standings: &Standings) -> Option<String> {
    let (first, second) = (standings.suboptimal.first()?, standings.exact.first()?);
    let race = Race {
        measure: &standings.measure,
        first,
        second,
    };
    if !standings.measure.is_time() || first.contested() == 0 || !race.is_sure() {
        return None;
    }
    Some(format!(
        " {} is {} as fast{} as {}, with routes {:.3}× the shortest on average.",
        first.solver,
        words::ratio(race.lead()?),
        if standings.measure == Measure::Query {
            " a query"
        } else {
            ""
        },
        second.solver,
        first.quality?.mean
    ))
}
