//! The states between two edges, and how one such layer leads to a later one.
//!
//! Each frontier vertex has a *slot*. A layer has a *row* for each way that the slots can be free, path ends or closed,
//! and a row is a dense array with a counter for each pairing of its ends:
//!
//! ```text
//!   slots a b c d e f         ab de   ad be   ae bd     a column for each pairing
//!
//!   a b d e ends, c closed      .       .       .
//!   a b d e ends, f closed      .       .       .
//! ```
//!
//! A step adds rows into rows, and changes only the two slots of its edge. A *phase* is a run of steps that touch few
//! slots, the *near* ones. Rows that differ at a *far* slot never meet in it. So the rows that agree at all far slots
//! are a *task*, which one worker takes through the whole phase while they are in its cache.
//!
//! Each file uses only those below it:
//!
//! ```text
//! disk/                keeps layers in files, and takes them through a phase a chunk at a time
//! store                where a count keeps its layers, and all that it knows between two phases
//! fork                 where a copy of a layer goes on without a vertex or an edge
//! join                 joins the layer after a half of a symmetric graph with its own image
//! middle               the frontier at which those two meet
//! backward, draw       undo a phase: to count the cycles on its edges; to find the edges of single cycles
//! layer                takes a layer forward through a phase, or copies it for a graph that begins alike
//! workers              hands tasks to rayon's workers
//! bundle, lanes        runs several tasks as one; puts their counters side by side
//! task, log            takes one task through a phase; records its additions
//! loops                counts the ways in which the paths of two rows form one loop
//! phase_code           a phase as a list of additions, which all its tasks share
//! schedule             an order of the edges as steps
//! slot_layout          the slot of each vertex, and the order of the slots
//! pairing_tables       makes and caches the column maps
//! row, key             a row of counters, and the pairings that it holds; the status of each slot in a row
//! memory_account       reserves a worker's memory
//! products, counters   sums of products of counts; exact counts of any size
//! adding               the innermost loops
//! rewiring             the column maps between all pairings
//! columns              which column adds into which
//! pairing              one pairing as a number
//! ```

mod adding;
mod backward;
mod bundle;
mod columns;
mod counters;
mod disk;
mod draw;
mod fork;
mod join;
mod key;
mod lanes;
mod layer;
mod log;
mod loops;
mod memory_account;
mod middle;
mod pairing;
mod pairing_tables;
mod phase_code;
mod products;
mod rewiring;
mod row;
mod schedule;
mod slot_layout;
mod store;
mod task;
mod workers;

pub use counters::HEADROOM;
pub use disk::{
    BYTES_PER_STORED_ROW, Checkpoint, CountFolder, DiskStore, MAX_USED_UP_BYTES, OuterPhase,
    bytes_in, unusable,
};
pub use draw::{Draw, trace_back};
pub use fork::Fork;
pub use key::Slots;
pub use layer::{Layer, PhaseCounts};
pub use middle::Middle;
pub use pairing_tables::Pairings;
pub use row::BYTES_PER_ROW;
pub use schedule::{EdgeStep, Endpoint, Schedule, first_closing_step};
pub use slot_layout::{
    MAX_FRONTIER_WIDTH, SlotOrder, SlottedVertex, SweepDirection, slots_of_edges,
};
pub use store::{CountState, LayerAt, LayerStore, PhaseSteps};
pub use task::ClosedCycles;
pub use workers::{IdleWorkers, PhaseWorkers};
