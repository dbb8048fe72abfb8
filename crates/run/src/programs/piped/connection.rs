//! One run of a piped program. Neither pipe is ever waited on beyond a deadline, whatever the program does.

use std::{
    io,
    time::{Duration, Instant},
};

use gridsweep_base::{Budget, Stop, sys::pipes::Duplex};
use gridsweep_solve::{Measurement, Query};

use crate::programs::{
    call::{Ending, Input, Supervisor},
    launch::Launch,
    output_limit::OutputLimit,
    quote,
};

const BUDGET_POLL: Duration = Duration::from_millis(25);
/// The time that the program may take to exit after the end of its input.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);

pub struct Connection {
    // This field is dropped first, so that the program sees the end of its input before it is killed.
    pipes: Duplex,
    supervisor: Supervisor,
    /// The number of received bytes that are known to hold no line end.
    searched: usize,
    /// The bytes of the largest query so far, which may hold a whole maze.
    largest_input: usize,
    /// The time from the program's start to its `ready`.
    pub prepare: Duration,
}

pub struct Exchange {
    pub line: String,
    pub round_trip: Duration,
}

impl Connection {
    pub fn start(launch: &Launch, budget: &Budget) -> Result<Self, Stop> {
        budget.meter().awaiting("it did not print `ready`", || {
            Self::start_and_wait(launch, budget)
        })
    }

    fn start_and_wait(launch: &Launch, budget: &Budget) -> Result<Self, Stop> {
        let (mut supervisor, pipes) = launch.call(None, Input::Piped, budget).start_piped()?;
        let began = supervisor.wait_for_start(budget)?;
        let mut connection = Self {
            pipes,
            supervisor,
            searched: 0,
            largest_input: 0,
            prepare: Duration::ZERO,
        };
        // A solver may print other lines while it prepares.
        let mut last = String::new();
        loop {
            match connection.next_line(began, None, launch, budget)? {
                Some(line) if line.trim() == "ready" => break,
                Some(line) => last = line,
                None => {
                    return Err(connection.why_it_ended(
                        &quote::printed("no `ready`", &last),
                        launch,
                        budget,
                    ));
                }
            }
        }
        connection.prepare = began.elapsed();
        Ok(connection)
    }

    /// Sends one query and reads the reply. After an error the connection is of no more use.
    pub fn ask(
        &mut self,
        query: Query,
        launch: &Launch,
        budget: &Budget,
    ) -> Result<Exchange, Stop> {
        let input = launch.input_for(query).unwrap_or_default();
        let began = Instant::now();
        self.largest_input = self.largest_input.max(input.len());
        self.pipes.send(input.as_bytes());
        match self.next_line(began, Some(query), launch, budget)? {
            Some(line) => Ok(Exchange {
                round_trip: self.pipes.last_read.saturating_duration_since(began),
                line,
            }),
            None => Err(self.why_it_ended("it exited without an answer", launch, budget)),
        }
    }

    /// Closes the program's input, and returns the resources that it used in its whole run.
    pub fn finish(self, budget: &Budget) -> Result<Measurement, Stop> {
        let Self {
            mut pipes,
            mut supervisor,
            ..
        } = self;
        pipes.close_input();
        let began = Instant::now();
        // Any further output is dropped, so that a full pipe does not hold the program up.
        while began.elapsed() < TIME_TO_EXIT && pipes.wait(BUDGET_POLL).is_ok() {
            pipes.received.clear();
        }
        supervisor.end_program();
        let reply = supervisor.reply(budget)?;
        if let Ending::Memory = reply.ending {
            return Err(Stop::Memory { needs: None });
        }
        Ok(Measurement {
            time: Duration::ZERO,
            ..reply.measurement()
        })
    }

    /// The next line that is not a comment, and is blank only if that can answer `query`. `None` once the program has ended.
    fn next_line(
        &mut self,
        began: Instant,
        query: Option<Query>,
        launch: &Launch,
        budget: &Budget,
    ) -> Result<Option<String>, Stop> {
        loop {
            if let Some(line) = self.take_line(query, launch) {
                return Ok(Some(line));
            }
            let limit = OutputLimit::line(budget);
            if self.pipes.received.len() > limit.bytes {
                return Err(Stop::Failed(limit.exceeded()));
            }
            if self.pipes.unsent() > limit.bytes + self.largest_input {
                return Err(Stop::Failed("it does not read its input".into()));
            }
            let now = Instant::now();
            budget.check_at(now)?;
            let time_left = launch
                .timeout
                .map(|limit| limit.saturating_sub(now - began));
            if time_left.is_some_and(|left| left.is_zero()) {
                return Err(Stop::Timeout);
            }
            match self
                .pipes
                .wait(time_left.unwrap_or(BUDGET_POLL).min(BUDGET_POLL))
            {
                Ok(()) => {}
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
                Err(error) => return Err(Stop::Failed(format!("cannot talk to it: {error}"))),
            }
        }
    }

    fn take_line(&mut self, query: Option<Query>, launch: &Launch) -> Option<String> {
        let may_be_blank =
            || query.is_some_and(|query| launch.reader.may_be_blank(launch.problem, query));
        let received = &mut self.pipes.received;
        let mut start = 0;
        let mut found = None;
        while found.is_none()
            && let Some(length) = memchr::memchr(b'\n', &received[self.searched..])
        {
            let line = received[start..self.searched + length].trim_ascii();
            if (!line.is_empty() || may_be_blank()) && !line.starts_with(b"#") {
                found = Some(String::from_utf8_lossy(line).into_owned());
            }
            self.searched += length + 1;
            start = self.searched;
        }
        received.drain(..start);
        self.searched = if found.is_some() { 0 } else { received.len() };
        found
    }

    /// The reason why the program ended. `if_clean` is the cause if it exited with status 0.
    fn why_it_ended(&mut self, if_clean: &str, launch: &Launch, budget: &Budget) -> Stop {
        let verdict = self
            .supervisor
            .reply(budget)
            .and_then(|reply| launch.verdict(reply.ending, budget));
        verdict
            .err()
            .unwrap_or_else(|| Stop::Failed(if_clean.into()))
    }
}
