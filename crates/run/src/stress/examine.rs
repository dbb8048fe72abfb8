//! Confirms that a failure recurs, has it shrunk, and looks for its cause.

use std::time::{Duration, Instant};

use gridsweep_base::{Error, Meter, Result, Stop};
use gridsweep_plan::Timeout;

use super::{
    case::TestCase,
    finding::{Shrunk, StressFailure, Tried},
    harness::{Counterexample, FailureKind, Harness, Verdict},
    shrink::Shrinker,
};
use crate::{results::Status, sweep::PassLimit};

/// How often a failure must recur before it is shrunk, and afterwards.
const REPEATS_BEFORE: usize = 3;
const REPEATS_AFTER: usize = 20;
/// No further repeat begins after this long.
const REPEATING_TIME: Duration = Duration::from_secs(3);
/// While a timeout is shrunk, a try gets this long at first, or this many times as long as the slowest that passed.
const SHORTEST_LIMIT: Duration = Duration::from_millis(250);
const LIMIT_FACTOR: u32 = 4;
/// A solver is said to follow other rules only if it is right under them on this many more cases.
const CASES_FOR_OTHER_RULES: usize = 60;

/// Shrinks a failure and explains it. An interrupt keeps the smallest failure so far.
pub fn examine(
    harness: &Harness,
    mut example: Box<Counterexample>,
    tried: &Tried,
    meter: &Meter,
) -> Result<StressFailure> {
    meter.set_pass(0.0);
    let found_on = example.case.size;
    let shrunk = match shrink(harness, &mut example, tried, meter) {
        Err(Error::Stopped(Stop::Interrupted)) => Shrunk::UntilInterrupted,
        shrunk => shrunk?,
    };
    let diagnosis = example.pass.diagnosis(&example.unit, example.query);
    let mut right_under = None;
    for &rules in diagnosis
        .iter()
        .flat_map(|diagnosis| &diagnosis.right_under)
    {
        if shrunk == Shrunk::Fully && is_always_right(&harness.with_rules(rules), meter) {
            right_under = Some(rules);
            break;
        }
    }
    let mut program = harness.program().cloned();
    for (name, value) in &harness.solver.info().parameters {
        program = program.map(|program| program.with_parameter(name, value).unwrap_or(program));
    }
    Ok(StressFailure {
        example: *example,
        program,
        found_on,
        shrunk,
        diagnosis,
        right_under,
        may_need_format: harness.guesses_format && tried.cases == 0,
    })
}

/// Replaces `example` with the smallest failure that is sure to be one.
fn shrink(
    harness: &Harness,
    example: &mut Box<Counterexample>,
    tried: &Tried,
    meter: &Meter,
) -> Result<Shrunk> {
    if example.is_original && fails_only_in_original(harness, example)? {
        return Ok(Shrunk::NotAsOnlyInOriginal);
    }
    if example.kind == FailureKind::NoAnswer(Status::Timeout) {
        return shrink_timeout(harness, example, tried, meter);
    }
    let again = match repeat(harness, &example.case, REPEATS_BEFORE)? {
        Repeated::Always(again) => again,
        Repeated::Sometimes(intermittent) => return Ok(intermittent),
    };
    let mut shrinker = Shrinker::new(harness, again, PassLimit::default(), meter);
    let ending = shrinker
        .run()
        .and_then(|()| repeat(harness, &shrinker.smallest.case, REPEATS_AFTER));
    if let Ok(Repeated::Sometimes(intermittent)) = ending {
        return Ok(intermittent);
    }
    *example = shrinker.smallest;
    ending.map(|_| Shrunk::Fully)
}

/// Waiting out the whole limit on every try would take many minutes. So it shrinks with a shorter one, and then
/// checks the result with the whole limit. If that passes, it begins again with more time.
fn shrink_timeout(
    harness: &Harness,
    example: &mut Box<Counterexample>,
    tried: &Tried,
    meter: &Meter,
) -> Result<Shrunk> {
    let mut time = SHORTEST_LIMIT.max(tried.slowest * LIMIT_FACTOR);
    loop {
        let limit = PassLimit {
            timeout: Some(time),
            ..PassLimit::default()
        };
        let Verdict::Failed(again) = harness.test(&example.case, limit)? else {
            return Ok(Shrunk::NotAsIntermittent {
                failures: 1,
                runs: 2,
            });
        };
        let mut shrinker = Shrinker::new(harness, again, limit, meter);
        shrinker.run()?;
        if let Verdict::Failed(smallest) =
            harness.test(&shrinker.smallest.case, PassLimit::default())?
        {
            *example = smallest;
            return Ok(Shrunk::Fully);
        }
        time *= LIMIT_FACTOR;
        if Timeout::After(time) > harness.runner.time_for_a_query(&harness.solver.info()) {
            return Ok(Shrunk::NotAsSlow);
        }
    }
}

fn is_always_right(harness: &Harness, meter: &Meter) -> bool {
    meter.set_stage("trying other rules".into());
    let mut cases =
        (0..CASES_FOR_OTHER_RULES).filter_map(|number| harness.generated_case(2 * number));
    cases.all(|case| {
        !matches!(
            harness.test(&case, PassLimit::default()),
            Ok(Verdict::Failed(_)) | Err(_)
        )
    })
}

/// Whether the solver keeps failing on the user's own file, and never on a copy of its maze.
fn fails_only_in_original(harness: &Harness, example: &Counterexample) -> Result<bool> {
    let fails = |original: Option<&str>| -> Result<bool> {
        let verdict = harness.test_with(&example.case, original, PassLimit::default())?;
        Ok(matches!(verdict, Verdict::Failed(_)))
    };
    for _ in 0..REPEATS_BEFORE {
        if fails(None)? || !fails(Some(&example.files.maze))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How a case that had failed went when it was tested again.
enum Repeated {
    Always(Box<Counterexample>),
    Sometimes(Shrunk),
}

/// Tests a case that has failed once, up to `times` more.
fn repeat(harness: &Harness, case: &TestCase, times: usize) -> Result<Repeated> {
    let began = Instant::now();
    let (mut last, mut failures, mut runs) = (None, 1, 1);
    while runs <= times && (runs == 1 || began.elapsed() < REPEATING_TIME) {
        runs += 1;
        if let Verdict::Failed(again) = harness.test(case, PassLimit::default())? {
            failures += 1;
            last = Some(again);
        }
    }
    Ok(match last {
        Some(last) if failures == runs => Repeated::Always(last),
        _ => Repeated::Sometimes(Shrunk::NotAsIntermittent { failures, runs }),
    })
}
