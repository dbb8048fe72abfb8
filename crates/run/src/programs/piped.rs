//! A program that is started once a pass, prints `ready`, and then answers a line for each line that it is sent.
//!
//! The sweep holds the program's pipes itself, so that a query costs one round trip.

use std::{
    io,
    time::{Duration, Instant},
};

use gridsweep_base::{Budget, Stop, sys::pipes::Duplex};
use gridsweep_solve::{
    Answer, ClaimedWalk, Clock, Measurement, Metric, Prepared, Problem, Query, Question, Spacing,
    grid::Square,
};
use gridsweep_supervisor::{Ending, Input, OutputLimit, Supervisor};

use super::{
    answers::{FieldFault, OutputFault, squares_in},
    launch::{Launch, measurement_of},
    quote,
};

const BUDGET_POLL: Duration = Duration::from_millis(25);
/// The time that the program may take to exit after the end of its input.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);
/// The number of metrics is limited, since a run keeps every metric of every query.
const MAX_METRICS: usize = 32;
const LONGEST_METRIC: usize = 100;

pub struct Piped<'p> {
    // This field is dropped first, so that the program has ended before another pass gets its folder.
    state: PipeState,
    launch: Launch<'p>,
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
    ) -> Result<(Answer, Duration), OutputFault> {
        let launch = &self.launch;
        let fields = Fields::of(line)?;
        let route = fields
            .path
            .filter(|_| launch.problem.rules.question == Question::Route);
        let mut answer = match &route {
            Some(route) if fields.answer.is_empty() => answer_of_route(route, line, launch.problem),
            _ => launch
                .reader
                .leading_answer(&fields.answer, launch.problem, query)?,
        };
        let (clock, time) = match fields.own_time {
            None => (Clock::RoundTrip, round_trip),
            Some(own) if own > round_trip => (Clock::Capped, round_trip),
            Some(own) => (Clock::Own, own),
        };
        if let Some(route) = route {
            answer = answer.with_route(route);
        }
        answer.nodes = fields.nodes;
        answer.clock = clock;
        answer.other_clock_s = fields.own_time.map(|own| own.max(round_trip).as_secs_f32());
        answer.metrics = fields.metrics.into();
        Ok((answer, time))
    }
}

/// The answer of a line that has a route and no length.
fn answer_of_route(route: &[Square], line: &str, problem: &Problem) -> Answer {
    let walk = ClaimedWalk {
        listed: route,
        spacing: Spacing::Corners,
        problem,
    };
    Answer {
        printed: Some(quote::kept(line)),
        ..Answer::route((!route.is_empty()).then(|| walk.length()))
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
        let (answer, time) = self.read(&exchange.line, query, exchange.round_trip)?;
        measurement.prepare = std::mem::take(&mut self.prepare);
        measurement.time = measurement.prepare + time;
        Ok(answer.measured(measurement))
    }
}

/// One run of a piped program. Neither pipe is ever waited on beyond a deadline, whatever the program does.
struct Connection {
    // This field is dropped first, so that the program sees the end of its input before it is killed.
    pipes: Duplex,
    supervisor: Supervisor,
    /// The number of received bytes that are known to hold no line end.
    searched: usize,
    /// The bytes of the largest query so far, which may hold a whole maze.
    largest_input: usize,
    /// The time from the program's start to its `ready`.
    prepare: Duration,
}

struct Exchange {
    line: String,
    round_trip: Duration,
}

impl Connection {
    fn start(launch: &Launch, budget: &Budget) -> Result<Self, Stop> {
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
                    let if_clean = OutputFault::no_answer("no `ready`", &last).into();
                    return Err(connection.why_it_ended(if_clean, launch, budget));
                }
            }
        }
        connection.prepare = began.elapsed();
        Ok(connection)
    }

    /// Sends one query and reads the reply. After an error the connection is of no more use.
    fn ask(&mut self, query: Query, launch: &Launch, budget: &Budget) -> Result<Exchange, Stop> {
        let input = launch.input_for(query).unwrap_or_default();
        let began = Instant::now();
        self.largest_input = self.largest_input.max(input.len());
        self.pipes.send(input.as_bytes());
        match self.next_line(began, Some(query), launch, budget)? {
            Some(line) => Ok(Exchange {
                round_trip: self.pipes.last_read.saturating_duration_since(began),
                line,
            }),
            None => Err(self.why_it_ended(
                Stop::Failed("it exited without an answer".into()),
                launch,
                budget,
            )),
        }
    }

    /// Closes the program's input, and returns the resources that it used in its whole run.
    fn finish(self, budget: &Budget) -> Result<Measurement, Stop> {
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
            ..measurement_of(&reply)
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
    fn why_it_ended(&mut self, if_clean: Stop, launch: &Launch, budget: &Budget) -> Stop {
        let verdict = self
            .supervisor
            .reply(budget)
            .and_then(|reply| launch.verdict(&reply, budget));
        verdict.err().unwrap_or(if_clean)
    }
}

/// A line of a piped program: `24.14 ns=13100 nodes=23 path=11,2;11,9;23,21 reopened=0`.
#[derive(Default)]
struct Fields {
    /// The part of the line that is not `key=value` fields.
    answer: String,
    own_time: Option<Duration>,
    nodes: Option<u64>,
    path: Option<Vec<Square>>,
    metrics: Vec<Metric>,
}

impl Fields {
    fn of(line: &str) -> Result<Self, OutputFault> {
        let mut fields = Self::default();
        for (index, word) in line.split_ascii_whitespace().enumerate() {
            match word.split_once('=') {
                // The answer comes first, whatever is in it, unless a route stands for it.
                Some((key, value)) if index > 0 && !key.is_empty() || key == "path" => {
                    let added = fields.add(key, value);
                    added.map_err(|cause| OutputFault::BadField {
                        word: quote::beginning(word),
                        cause,
                    })?;
                }
                _ => fields.answer.extend([word, " "]),
            }
        }
        Ok(fields)
    }

    fn add(&mut self, key: &str, value: &str) -> Result<(), FieldFault> {
        match key {
            "ns" => {
                let nanoseconds = value.parse::<f64>().ok();
                let time =
                    nanoseconds.and_then(|nanos| Duration::try_from_secs_f64(nanos / 1e9).ok());
                self.own_time = Some(time.ok_or(FieldFault::Time)?);
            }
            "nodes" => self.nodes = Some(value.parse().or(Err(FieldFault::Nodes))?),
            "path" => self.path = Some(squares_in(value).ok_or(FieldFault::Path)?),
            _ if self.metrics.len() == MAX_METRICS => {
                return Err(FieldFault::TooManyMetrics(MAX_METRICS));
            }
            _ if key.len() + value.len() > LONGEST_METRIC => {
                return Err(FieldFault::LongMetric(LONGEST_METRIC));
            }
            _ => self.metrics.push((key.into(), value.into())),
        }
        Ok(())
    }
}
