//! A program that is started once a query, and timed as a whole process.

use gridsweep_base::{Budget, Stop};
use gridsweep_solve::{Answer, Clock, Prepared, Query};

use super::{call::Input, launch::Launch};

pub struct EachQuery<'p>(pub Launch<'p>);

impl Prepared for EachQuery<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let launch = &self.0;
        let input = launch.input_for(query).map_or(Input::Nothing, Input::Text);
        let reply = launch.call(Some(query), input, budget).run(budget)?;
        let measurement = reply.measurement();
        launch.verdict(reply.ending, budget)?;
        let answer = launch.reader.answer(&reply.stdout, launch.problem, query);
        let mut answer = answer.map_err(Stop::Failed)?;
        answer.clock = Clock::Process;
        Ok(answer.measured(measurement))
    }
}
