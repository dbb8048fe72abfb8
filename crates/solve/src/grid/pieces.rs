//! The moves of riders, and of several pieces together. A square can have any number of them.

use std::fmt;

use super::{cells::Grid, moves::Moves, square::Square};
use crate::grid::{MovesExt, WrapExt};

pub(super) const MAX_LEAPS: usize = 6;

/// Several kinds of leap and of ride. Parse `"rook"` or `"knight+king"` to make [`Moves`] that hold one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// The leaps, in order, after as many `None` as are left over.
    leaps: [Option<(u16, u16)>; MAX_LEAPS],
    rides_straight: bool,
    rides_diagonally: bool,
}

impl Pieces {
    /// Reads names or leaps that are joined by `+`. A sum that is one simple piece gives that piece's own [`Moves`].
    pub(super) fn parse(text: &str) -> Option<Moves> {
        let mut pieces = Self::default();
        let mut leaps = Vec::new();
        for name in text.split('+').map(str::trim) {
            match (name, Moves::parse_simple(name)) {
                ("rook", _) => pieces.rides_straight = true,
                ("bishop", _) => pieces.rides_diagonally = true,
                ("queen", _) => (pieces.rides_straight, pieces.rides_diagonally) = (true, true),
                (_, Some(Moves::King)) => leaps.extend([(0, 1), (1, 1)]),
                (_, Some(Moves::Leaper(short, long))) => leaps.push((short, long)),
                _ => return None,
            }
        }
        leaps.sort_unstable();
        leaps.dedup();
        let first = MAX_LEAPS.checked_sub(leaps.len())?;
        for (place, &leap) in pieces.leaps[first..].iter_mut().zip(&leaps) {
            *place = Some(leap);
        }
        Some(match leaps[..] {
            _ if pieces.rides_straight || pieces.rides_diagonally => Moves::Pieces(pieces),
            [(short, long)] => Moves::Leaper(short, long),
            [(0, 1), (1, 1)] => Moves::King,
            _ => Moves::Pieces(pieces),
        })
    }

    fn leapers(self) -> impl Iterator<Item = Moves> {
        self.leaps
            .into_iter()
            .flatten()
            .map(|(short, long)| Moves::Leaper(short, long))
    }

    /// The squares one move from `from`, in reading order. A rider stops before a wall, thin or thick.
    pub(super) fn targets(self, grid: &Grid, from: Square) -> Vec<Square> {
        let mut targets = Vec::new();
        for shift in self.leapers().flat_map(Moves::shifts) {
            targets.push(grid.shifted(from, shift));
        }
        for shift in Moves::EightCut.shifts() {
            let is_diagonal = shift.0 != 0 && shift.1 != 0;
            let rides = if is_diagonal {
                self.rides_diagonally
            } else {
                self.rides_straight
            };
            let mut at = from;
            while rides && Moves::EightCut.allows(grid, at, shift) {
                at = grid.shifted(at, shift);
                // On a grid that wraps, a ride can come full circle.
                if at == from {
                    break;
                }
                targets.push(at);
            }
        }
        targets.retain(|&target| target != from && grid.is_open(target));
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The most moves that a square of `grid` can have.
    pub(super) fn most_targets(self, grid: &Grid) -> usize {
        let ways = usize::from(self.rides_straight) + usize::from(self.rides_diagonally);
        let of_leaps: usize = self.leapers().map(|leaper| leaper.shifts().len()).sum();
        let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
        // A diagonal winds round a grid that wraps, and may pass every square.
        let winds = self.rides_diagonally && !grid.wrap().is_none() && rows != cols;
        of_leaps
            + if winds {
                rows * cols
            } else {
                ways * (rows + cols)
            }
    }
}

impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut names = match (self.rides_straight, self.rides_diagonally) {
            (true, true) => vec!["queen".to_string()],
            (true, false) => vec!["rook".into()],
            (false, true) => vec!["bishop".into()],
            (false, false) => Vec::new(),
        };
        names.extend(self.leapers().map(|leaper| leaper.to_string()));
        if let Some(step) = names.iter().position(|name| name == "0:1")
            && names.iter().any(|name| name == "1:1")
        {
            names[step] = "king".into();
            names.retain(|name| name != "1:1");
        }
        f.write_str(&names.join("+"))
    }
}
