//! What a journal holds, in the order in which it happens.

use super::{
    saved::SavedGrid,
    session::Session,
    trial::{Event, TrialId},
    unit::UnitResult,
};
use crate::units::Unreadable;

#[derive(Debug)]
pub enum Record {
    Session(Box<Session>),
    /// A unit without its trials. If the run has it already, this revises it and keeps them.
    Unit(Box<UnitResult>),
    Unreadable(Unreadable),
    Grid(SavedGrid),
    Trial(TrialId, Event),
    /// Everything in the last session's plan is done.
    Finished,
}
