//! A program that is started once a pass, prints `ready`, and then answers a line for each line that it is sent.
//!
//! The sweep holds the program's pipes itself, so that a query costs one round trip. `connection` is that exchange, and
//! `fields` reads a line of the answer.

mod connection;
mod fields;

use std::time::Duration;

use gridsweep_base::{Budget, Stop};
use gridsweep_solve::{Answer, Clock, Measurement, Prepared, Query, Question};

use self::{connection::Connection, fields::Fields};
use super::launch::Launch;

pub struct Piped<'p> {
    launch: Launch<'p>,
    state: PipeState,
    /// The time that the program took to get ready. It is reported with the first answer.
    prepare: Duration,
    /// The number of queries that are still to come.
    left: usize,
}

enum PipeState {
    Ready(Box<Connection>),
    /// The program crashed or timed out, and is to be started again.
    Ended,
    /// The program could not be started again, and each further query would fail in the same way.
    Lost(Stop),
}

impl<'p> Piped<'p> {
    pub fn start(launch: Launch<'p>, budget: &Budget) -> Result<Self, Stop> {
        let connection = Connection::start(&launch, budget)?;
        Ok(Self {
            prepare: connection.prepare,
            left: launch.problem.queries.len(),
            state: PipeState::Ready(Box::new(connection)),
            launch,
        })
    }

    fn take_connection(&mut self, budget: &Budget) -> Result<Box<Connection>, Stop> {
        let started = match std::mem::replace(&mut self.state, PipeState::Ended) {
            PipeState::Ready(connection) => Ok(connection),
            PipeState::Ended => Connection::start(&self.launch, budget).map(Box::new),
            PipeState::Lost(stop) => Err(stop),
        };
        started.inspect_err(|stop| self.state = PipeState::Lost(stop.clone()))
    }

    fn read(
        &self,
        line: &str,
        query: Query,
        round_trip: Duration,
    ) -> Result<(Answer, Duration), String> {
        let launch = &self.launch;
        let fields = Fields::of(line)?;
        let mut answer = launch
            .reader
            .leading_answer(&fields.answer, launch.problem, query)?;
        let (clock, time) = match fields.own_time {
            None => (Clock::RoundTrip, round_trip),
            Some(own) if own > round_trip => (Clock::Capped, round_trip),
            Some(own) => (Clock::Own, own),
        };
        if let Some(route) = fields
            .path
            .filter(|_| launch.problem.rules.question == Question::Route)
        {
            answer = answer.with_route(route);
        }
        answer.nodes = fields.nodes;
        answer.clock = clock;
        answer.other_clock_s = fields.own_time.map(|own| own.max(round_trip).as_secs_f32());
        answer.metrics = fields.metrics.into();
        Ok((answer, time))
    }
}

impl Prepared for Piped<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        self.left = self.left.saturating_sub(1);
        let mut connection = self.take_connection(budget)?;

        let exchange = connection.ask(query, &self.launch, budget)?;

        // The program's processor time and memory are known only once it has ended.
        let mut measurement = Measurement::default();
        if self.left == 0 {
            measurement = connection.finish(budget)?;
        } else {
            self.state = PipeState::Ready(connection);
        }
        let (answer, time) = self
            .read(&exchange.line, query, exchange.round_trip)
            .map_err(Stop::Failed)?;
        measurement.prepare = std::mem::take(&mut self.prepare);
        measurement.time = measurement.prepare + time;
        Ok(answer.measured(measurement))
    }
}
