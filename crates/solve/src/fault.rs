//! The ways in which an answer can be wrong in itself, before it is compared with another.

use std::mem::{Discriminant, discriminant};

use crate::{
    grid::{Moves, Square},
    value::format_length,
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// A walk that must lead to a goal breaks the rules.
    #[error("its route {0}")]
    InRoute(WalkFault),
    /// Any other walk does.
    #[error("its walk {0}")]
    InWalk(WalkFault),
    #[error("its route has length {}, not {}", format_length(*.walked), format_length(*.stated))]
    OtherLength { walked: f64, stated: f64 },
    #[error("its route and its answer disagree")]
    RouteDisagrees,
    #[error("it gave no route, which --with-routes asks for")]
    RouteMissing,
    /// The reader of an outside program's output found this fault.
    #[error("{0}")]
    InOutput(String),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WalkFault {
    #[error("begins at {0}, which is not an open square")]
    BeginsOnWall(Square),
    #[error("begins at {first}, and the start is {start}")]
    BeginsElsewhere { first: Square, start: Square },
    #[error("runs backwards, from the goal to the start")]
    Backwards,
    #[error("counts squares from 0")]
    CountsFromZero,
    #[error("is one row and one column too far: it counts from 1 where 0 is expected")]
    CountsFromOne,
    #[error("has rows and columns exchanged")]
    Transposed,

    /// The moves are numbered from 1.
    #[error("{fault} (move {number})")]
    InMove { number: u64, fault: MoveFault },
    #[error("has {0} moves, which is too many to follow")]
    TooLongToFollow(u64),
    #[error("passes the goal at {0} before it ends")]
    PassesGoal(Square),

    #[error("does not lead to the goal, but ends at {0}")]
    EndsElsewhere(Square),
    #[error("ends at {last}, from where no move leads back to {first}")]
    NotClosed { first: Square, last: Square },
    #[error("has {moves} moves, and the shortest has {fewest}")]
    NotShortest { moves: u32, fewest: u32 },
    #[error("leaves out {missed} of the {all} squares")]
    MissesSquares { missed: u32, all: usize },
    #[error("does not visit {0}, which --via asks for")]
    MissesVia(Square),
    #[error("has {moves} moves, and must have {min} or more")]
    TooShort { moves: u32, min: u32 },
    #[error("has {moves} moves, and must have {max} at most")]
    TooLong { moves: u32, max: u32 },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MoveFault {
    #[error("leaves the grid from {0}")]
    LeavesGrid(Square),
    #[error("goes through the wall at {0}")]
    EntersWall(Square),
    #[error("goes through the wall between {from} and {to}")]
    CrossesThinWall { from: Square, to: Square },
    #[error("cuts the corner of the wall at {wall}, from {from} to {to}")]
    CutsCorner {
        from: Square,
        to: Square,
        wall: Square,
    },
    #[error("goes diagonally from {from} to {to}, and the moves are 4")]
    Diagonal { from: Square, to: Square },
    #[error("jumps from {from} to {to}, and the moves are {moves}")]
    Jumps {
        from: Square,
        to: Square,
        moves: Moves,
    },
    #[error("comes to {0} a second time")]
    Revisits(Square),
}

/// A fault without its squares and numbers, so that it can be known again on another maze.
#[derive(Clone, Copy, PartialEq)]
pub enum FaultKind {
    OfAnswer(Discriminant<Fault>),
    OfWalk(Discriminant<WalkFault>),
    OfMove(Discriminant<MoveFault>),
}

impl Fault {
    pub fn kind(&self) -> FaultKind {
        match self {
            Fault::InRoute(in_walk) | Fault::InWalk(in_walk) => match in_walk {
                WalkFault::InMove { fault, .. } => FaultKind::OfMove(discriminant(fault)),
                _ => FaultKind::OfWalk(discriminant(in_walk)),
            },
            _ => FaultKind::OfAnswer(discriminant(self)),
        }
    }
}
