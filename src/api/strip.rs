//! Lets the cases of a range of boards share their work, where only one side of the boards varies.

use gridsweep_base::{Budget, Stop};
use gridsweep_run::units::{InstanceKind, UnitList};
use gridsweep_solve::{Along, Problem, Strip, Value, grid::Size};

/// What the cases of one request share.
pub enum Sharing {
    /// The boards are not a strip, or their graphs do not fit in memory.
    Nothing,
    /// No board has needed the strip yet.
    Planned(Along),
    /// `budget` accounts for the memory that the strip holds between two boards.
    Begun {
        along: Along,
        strip: Strip,
        budget: Budget,
    },
}

/// A board that is not longer than it is wide is better counted in the other direction, by itself.
fn is_long(size: Size, along: Along) -> bool {
    let (length, width) = along.length_and_width(size);
    length > width
}

impl Sharing {
    pub fn of(units: &UnitList) -> Self {
        let headers = Vec::from_iter(units.headers());
        if headers.len() != units.len()
            || !headers.iter().all(|header| {
                header.kind() == InstanceKind::Board
                    && header.rules.question == headers[0].rules.question
            })
        {
            return Sharing::Nothing;
        }
        let is_strip = |along: &Along| {
            let sides = headers
                .iter()
                .map(|header| along.length_and_width(header.size));
            sides.is_sorted_by(|(length, width), (next_length, next_width)| {
                length < next_length && width == next_width
            }) && headers
                .iter()
                .filter(|header| is_long(header.size, *along))
                .count()
                > 1
        };
        [Along::Cols, Along::Rows]
            .into_iter()
            .find(is_strip)
            .map_or(Sharing::Nothing, Sharing::Planned)
    }

    /// The answers of `frontier`, if the board of `problem` can get them from the strip of `units`.
    pub fn values(
        &mut self,
        problem: &Problem,
        units: &UnitList,
        budget: &Budget,
    ) -> Result<Option<Vec<Value>>, Stop> {
        let size = problem.grid.size();
        if let Sharing::Planned(along) = *self
            && is_long(size, along)
        {
            let longest = units.load_from_last().flatten().take(2);
            *self = match Strip::new(
                &Vec::from_iter(longest.map(|unit| unit.problem)),
                along,
                budget,
            ) {
                Ok(strip) => Sharing::Begun {
                    along,
                    strip,
                    budget: budget.with_memory_of(budget),
                },
                Err(_) => Sharing::Nothing,
            };
        }
        match self {
            Sharing::Begun {
                along,
                strip,
                budget: first,
            } if is_long(size, *along) => strip.values(problem, &budget.with_memory_of(first)),
            _ => Ok(None),
        }
    }
}
