//! The cases of a range of boards as one sequence of whole numbers, for an OEIS b-file.

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_run::units::{InstanceKind, UnitHeader};
use gridsweep_solve::{Question, grid::MovesExt};

use super::{cases::Cases, error::Error};

impl Cases {
    /// The length of the side that varies, for each case. Refuses cases that are not one sequence of whole numbers.
    pub(crate) fn sequence_indices(&self) -> Result<Vec<i64>, Error> {
        let headers: Vec<&UnitHeader> = self.runner.units.headers().collect();
        let refuse = |cause: &str, remedy| Err(Error::usage(Refusal::from(cause).or(remedy)));
        for header in &headers {
            if header.rules.question != headers[0].rules.question {
                let remedy =
                    Remedy::new("for the first").give("question", headers[0].rules.question);
                return refuse("a b-file is one sequence, of one --question", remedy);
            }
            if header.rules.lengths.by_length {
                let remedy = Remedy::new("for those").leave_out("b-file");
                return refuse("--by-length already prints the lines of a b-file", remedy);
            }
            if header.rules.question == Question::Route && header.rules.moves.has_long_diagonals() {
                let remedy = Remedy::new("to count it as 1").give("moves", "king");
                return refuse(
                    "a b-file holds whole numbers, and a diagonal costs √2",
                    remedy,
                );
            }
        }
        let are_boards = headers.len() == self.len()
            && headers
                .iter()
                .all(|header| header.kind() == InstanceKind::Board);
        let cols = headers
            .iter()
            .map(|header| header.size.cols.into())
            .collect();
        let rows = headers
            .iter()
            .map(|header| header.size.rows.into())
            .collect();
        let rises = |sides: &Vec<i64>| are_boards && sides.is_sorted_by(|one, next| one < next);
        match [cols, rows].into_iter().find(rises) {
            Some(sides) => Ok(sides),
            None => Err(Error::usage(
                "a b-file is one sequence: give a range such as 3x4..20 or 3..8",
            )),
        }
    }
}
