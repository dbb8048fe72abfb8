//! One solver at one thread count on one unit: the pass that finds its answers, and the passes that time it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::{
    Shared,
    pass::{Pass, process_cpu},
    roster::Entrant,
    sampling::Policy,
};
use crate::{
    plan::Unit,
    results::{Event, Halt, Limits, Outcome, Record, Sample, SavedRoute, Solved, TrialId},
    solve::{Answer, Budget, Meter, Origin, Problem, Question, Stop},
};

/// Up to this many starts, every sample keeps each start's time.
const FEW_STARTS: usize = 4096;
/// Answers wait at most this long to be written. After one that took this long, none waits.
const WRITE_AFTER: Duration = Duration::from_millis(100);
const MOST_WALKS: usize = 16;
const WALKING_TIME: Duration = Duration::from_millis(500);

/// A query to solve, and those that take its answer by symmetry.
#[derive(Clone, Debug)]
pub struct Task {
    pub query: usize,
    pub copies: Vec<usize>,
}

pub struct Trial<'u> {
    pub shared: &'u Shared<'u>,
    pub unit: &'u Unit,
    pub entrant: Entrant,
    pub id: TrialId,
    pub limits: Limits,
    /// In the order that they are run.
    pub tasks: Arc<[Task]>,
    /// Its place among the unit's trials, and their number.
    pub turn: (usize, usize),
}

impl Trial<'_> {
    /// Answers the tasks that have no answer yet. Returns why it stopped, if it did.
    pub fn find_answers(&self, tasks: &[&Task], policy: Policy) -> Result<Option<Halt>> {
        let problem = self.problem(tasks.iter().copied());
        let (budget, cpu_before) = (self.budget(self.meter()), process_cpu());
        let mut pass = match Pass::prepare(
            &*self.entrant.solver,
            &problem,
            &budget,
            self.entrant.info.origin,
        ) {
            Ok(pass) => pass,
            Err(stop) => return self.halt(stop, &budget).map(Some),
        };
        let prepare_s = pass.prepare_time.as_secs_f64();
        let write = |outcomes| {
            self.shared.record([Record::Trial(
                self.id.clone(),
                Event::Answers {
                    prepare_s,
                    outcomes,
                },
            )])
        };

        let (mut outcomes, mut unwritten_time, mut is_slow) = (Vec::new(), Duration::ZERO, false);
        let (mut stopped, mut cpu_writing) = (None, Duration::ZERO);
        for (task, &query) in tasks.iter().zip(&problem.queries) {
            match pass.answer(query) {
                Ok((answer, time)) => {
                    outcomes.push((
                        task.query,
                        Outcome::Solved(Solved::new(answer, time.as_secs_f64())),
                    ));
                    outcomes.extend(
                        task.copies
                            .iter()
                            .map(|&copy| (copy, Outcome::Copy(task.query))),
                    );
                    unwritten_time += time;
                    is_slow |= time > WRITE_AFTER;
                }
                // A program's failure on one start says nothing of the next.
                Err(stop)
                    if self.entrant.info.origin == Origin::Program && budget.check().is_ok() =>
                {
                    outcomes.push((task.query, Outcome::Halted(self.halt(stop, &budget)?)));
                    is_slow = true;
                }
                Err(stop) => {
                    stopped = Some(stop);
                    break;
                }
            }
            if is_slow || unwritten_time > WRITE_AFTER || outcomes.len() >= FEW_STARTS {
                let before = process_cpu();
                write(std::mem::take(&mut outcomes))?;
                (unwritten_time, cpu_writing) =
                    (Duration::ZERO, cpu_writing + (process_cpu() - before));
                pass.restart_clock();
            }
        }
        let cpu_s = self.cpu_s(
            process_cpu() - cpu_before - cpu_writing,
            budget.outside_cpu(),
        );
        if !outcomes.is_empty() {
            write(outcomes)?;
        }
        let halt = stopped.map(|stop| self.halt(stop, &budget)).transpose()?;

        let resumed = tasks.len() < self.tasks.len();
        if let Some(time_s) = self
            .first_pass_time()
            .filter(|&time| policy.keeps_first_pass(Duration::from_secs_f64(time)))
        {
            let (cpu_s, peak_bytes) = (cpu_s.filter(|_| !resumed), budget.peak_bytes());
            let sample = Sample {
                time_s,
                prepare_s,
                cpu_s,
                peak_bytes,
                batch: 1,
                starts_s: Vec::new(),
                resumed,
            };
            self.shared
                .record([Record::Trial(self.id.clone(), Event::Sample(sample))])?;
        }
        if self.unit.header.question == Question::Route && halt.is_none() {
            self.walk_routes(&mut pass, tasks)?;
        }
        Ok(halt)
    }

    /// The time that its answers took when they were first found, if it has them all.
    pub fn first_pass_time(&self) -> Option<f64> {
        let folder = self.shared.folder();
        let trial = folder.run().trial(&self.id)?;
        self.tasks.iter().try_fold(trial.prepare_s, |sum, task| {
            Some(sum + trial.answer(task.query)?.time_s)
        })
    }

    /// Walks the routes of a few evenly spread starts, and keeps the first of them for the report.
    fn walk_routes(&self, pass: &mut Pass, tasks: &[&Task]) -> Result<()> {
        let (problem, budget, began) = (
            &self.unit.problem,
            self.budget(Arc::default()),
            Instant::now(),
        );
        let is_drawn = self
            .shared
            .folder()
            .run()
            .grids
            .contains_key(&self.unit.header.grid);
        let mut walked = Vec::from_iter(tasks.iter().step_by(tasks.len().div_ceil(MOST_WALKS)));
        if !problem.has_one_goal() {
            // Scenarios put their longest routes last.
            walked.reverse();
        }
        for (walk, task) in walked.into_iter().enumerate() {
            let (query, trial) = (problem.queries[task.query], self.id.clone());
            let Ok(Some(trace)) = pass.trace(query, &budget) else {
                break;
            };
            let claimed = self
                .shared
                .folder()
                .run()
                .trial(&trial)
                .and_then(|trial| trial.answer(task.query)?.length);
            if let Some(cause) = trace.fault(problem, query, claimed) {
                self.shared.record([Record::Trial(
                    trial,
                    Event::Fault {
                        query: task.query,
                        cause,
                    },
                )])?;
            } else if walk == 0 && is_drawn {
                let route =
                    SavedRoute::of(&trace, task.query, problem.goal(query), problem.grid.size());
                self.shared
                    .record([Record::Trial(trial, Event::Route(route))])?;
            }
            if began.elapsed() > WALKING_TIME {
                break;
            }
        }
        Ok(())
    }

    /// Takes and records one sample. Returns its time for a pass, or `None` if the solver failed or ran out.
    pub fn sample(&self, batch: u32) -> Result<Option<Duration>> {
        let (problem, meter) = (self.problem(self.tasks.iter()), self.meter());
        let mut answers: Vec<Answer> = Vec::with_capacity(self.tasks.len() * batch as usize);
        let mut own_times = vec![Duration::ZERO; self.unit.problem.queries.len()];
        let (mut prepare_time, mut outside_cpu, mut peak_bytes) =
            (Duration::ZERO, Duration::ZERO, None);
        let cpu_before = process_cpu();
        for _ in 0..batch {
            let budget = self.budget(meter.clone());
            let passed = Pass::prepare(
                &*self.entrant.solver,
                &problem,
                &budget,
                self.entrant.info.origin,
            )
            .and_then(|mut pass| {
                prepare_time += pass.prepare_time;
                self.tasks
                    .iter()
                    .zip(&problem.queries)
                    .try_for_each(|(task, &query)| {
                        let (answer, time) = pass.answer(query)?;
                        own_times[task.query] += time;
                        answers.push(answer);
                        Ok(())
                    })
            });
            match passed {
                Ok(()) => {}
                Err(Stop::Interrupted) => return Err(Stop::Interrupted.into()),
                Err(Stop::Failed(cause)) => {
                    let query = self.tasks[answers.len() % self.tasks.len()].query;
                    let cause = format!("it failed when it was asked again: {cause}");
                    return self
                        .shared
                        .record([Record::Trial(
                            self.id.clone(),
                            Event::Fault { query, cause },
                        )])
                        .map(|()| None);
                }
                Err(Stop::Timeout | Stop::Memory { .. }) => return Ok(None),
            }
            (outside_cpu, peak_bytes) = (
                outside_cpu + budget.outside_cpu(),
                peak_bytes.max(budget.peak_bytes()),
            );
        }
        let cpu_s = self
            .cpu_s(process_cpu() - cpu_before, outside_cpu)
            .map(|cpu| cpu / f64::from(batch));
        if let Some(fault) = self.changed_answer(&answers) {
            return self.shared.record([fault]).map(|()| None);
        }

        let mean = |time: Duration| time.as_secs_f64() / f64::from(batch);
        let time_s = mean(prepare_time + own_times.iter().sum());
        let kept = if own_times.len() <= FEW_STARTS {
            &own_times[..]
        } else {
            &[]
        };
        let starts_s = kept.iter().map(|&time| mean(time) as f32).collect();
        let sample = Sample {
            time_s,
            prepare_s: mean(prepare_time),
            cpu_s,
            peak_bytes,
            batch,
            starts_s,
            resumed: false,
        };
        self.shared
            .record([Record::Trial(self.id.clone(), Event::Sample(sample))])?;
        Ok(Some(Duration::from_secs_f64(time_s)))
    }

    fn changed_answer(&self, answers: &[Answer]) -> Option<Record> {
        let folder = self.shared.folder();
        let trial = folder.run().trial(&self.id)?;
        // A solver that takes any route may take another each time.
        let is_same = |first: &Solved, again: &Answer| {
            first.count == again.count
                && (first.length == again.length || !self.entrant.info.finds_shortest)
        };
        let mut pairs = self.tasks.iter().cycle().zip(answers);
        let (task, again) = pairs.find(|(task, again)| {
            trial
                .answer(task.query)
                .is_some_and(|first| !is_same(first, again))
        })?;
        let shown = again
            .length
            .filter(|_| self.unit.header.question == Question::Route)
            .map_or(again.count.to_string(), |length| length.to_string());
        Some(Record::Trial(
            self.id.clone(),
            Event::Fault {
                query: task.query,
                cause: format!("it gave {shown} when it was asked again"),
            },
        ))
    }

    fn problem<'t>(&self, tasks: impl Iterator<Item = &'t Task>) -> Problem {
        self.unit.problem.with_queries(
            tasks
                .map(|task| self.unit.problem.queries[task.query])
                .collect(),
        )
    }

    fn meter(&self) -> Arc<Meter> {
        let label = format!(
            "{} {}, {}",
            self.unit.header.instance, self.unit.header.question, self.id.solver
        );
        self.shared
            .sweep
            .progress
            .begin_pass(label, self.turn, self.limits.timeout.duration())
    }

    fn budget(&self, meter: Arc<Meter>) -> Budget {
        Budget::new(
            self.limits.timeout.duration(),
            self.limits.memory.0,
            self.shared.sweep.interrupt.clone(),
            meter,
        )
    }

    /// With jobs side by side, the process's time is not this pass's.
    fn cpu_s(&self, ours: Duration, outside: Duration) -> Option<f64> {
        let cpu = if self.entrant.info.origin == Origin::Program {
            outside
        } else {
            ours
        };
        (self.shared.sweep.plan.options.jobs() == 1).then_some(cpu.as_secs_f64())
    }

    /// An interrupt is no result, so it ends the sweep.
    fn halt(&self, stop: Stop, budget: &Budget) -> Result<Halt> {
        let call_limit = self.limits.call_timeout.filter(|_| budget.check().is_ok());
        let limit = call_limit.map_or(("--timeout", self.limits.timeout), |timeout| {
            ("--program-timeout", timeout)
        });
        if stop == Stop::Interrupted || budget.check() == Err(Stop::Interrupted) {
            return Err(Stop::Interrupted.into());
        }
        Ok(Halt::of(&stop, limit))
    }
}
