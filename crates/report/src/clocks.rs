//! Says whose clock timed an outside program, and notices an `ns=` that is likely in another unit.

use std::collections::BTreeSet;

use gridsweep_run::results::{TrialResult, statistics::median};
use gridsweep_solve::Clock;

/// A round trip is the query and a few microseconds more, so it is seldom this many times the query.
const TOO_SMALL_BY: f64 = 500.0;
/// A program's clock may run a little ahead of ours, but not by this factor.
const TOO_LARGE_BY: f64 = 10.0;

/// The clocks that timed some answers.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clocks(BTreeSet<Clock>);

impl Clocks {
    pub fn of(trials: &[&TrialResult]) -> Self {
        let answers = trials.iter().flat_map(|trial| trial.own_answers());
        Self(answers.map(|answer| answer.clock).collect())
    }

    /// The end of a sentence that begins "Times are".
    pub fn describe(&self) -> &'static str {
        let has = |clock| self.0.contains(&clock);
        match (has(Clock::Own), has(Clock::Capped), has(Clock::RoundTrip)) {
            (true, false, false) => "by the program's own clock (ns=), and preparation by ours",
            (true, true, false) => {
                "by the program's own clock (ns=), but are the round trip where ns= claimed more than that"
            }
            (true, _, true) => {
                "by the program's own clock where it printed an ns= within the round trip, and else the round trip"
            }
            (false, true, _) => {
                "round trips through a pipe, by our clock, since ns= claimed more than they took"
            }
            (false, false, true) => "round trips through a pipe, by our clock",
            (false, false, false) if has(Clock::Process) => {
                "whole-process: each call includes starting up"
            }
            (false, false, false) => "by our clock, within this process",
        }
    }

    /// The clock that a comparison must have on both sides. A few answers that fell back on ours make no difference.
    pub fn main(&self) -> Option<Clock> {
        if self.0.contains(&Clock::Own) {
            return Some(Clock::Own);
        }
        self.0.first().map(|&clock| {
            if clock == Clock::Capped {
                Clock::RoundTrip
            } else {
                clock
            }
        })
    }
}

/// How the `ns=` of these trials stands to their round trips, if that suggests a wrong unit.
pub fn likely_wrong_unit(trials: &[&TrialResult]) -> Option<String> {
    let mut claimed_shares = Vec::new();
    for answer in trials.iter().flat_map(|trial| trial.own_answers()) {
        if let Some(other_s) = answer.other_clock_s.map(f64::from) {
            claimed_shares.push(match answer.clock {
                Clock::Own => answer.time_s / other_s,
                _ => other_s / answer.time_s,
            });
        }
    }
    let share = median(claimed_shares)?;
    if share > TOO_LARGE_BY {
        Some(format!("{share:.0} times as long as its round trips"))
    } else if share == 0.0 {
        Some("0".into())
    } else if share < 1.0 / TOO_SMALL_BY {
        Some(format!("only 1/{:.0} of its round trips", 1.0 / share))
    } else {
        None
    }
}
