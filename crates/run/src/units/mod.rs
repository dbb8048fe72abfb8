//! From a plan to its units.
//!
//! ```text
//! sources    expands the entries to instances: each board of a range, each file of a folder
//! instance   one board or maze file; `contents` reads it, and `dead_ends` tries the remedies if that fails
//! setup      its settings on that maze, with the `typed_ends` as cells
//! ends       finds its starts and its goals; `readings` are the remedies where they are not clear
//! doubts     refuses marks and walls that can be read in two ways
//! queries    makes an instance's units, one for each question
//! listing    does all that once, to name and weigh the units; `sharding` picks this machine's
//! unit_list  builds each `unit` again when its turn comes
//! unused     refuses the settings that no unit can use; `warnings` names the options that change no answer
//! grid_only  what a graph cannot do
//! grid_files keeps in the run folder the grids that a library user made
//! recorded   what an earlier release's run says of its instances, for rebuilding their units
//! ```

mod contents;
mod dead_ends;
mod doubts;
mod ends;
mod graphs;
mod grid_files;
mod grid_only;
mod instance;
mod listing;
mod queries;
mod readings;
mod recorded;
mod setup;
mod sharding;
mod sources;
mod typed_ends;
mod unit;
mod unit_list;
mod unused;
mod warnings;

pub use contents::Contents;
pub use grid_files::save_grids;
pub use grid_only::GridOnly;
pub use listing::list_units;
pub use recorded::{FileId, Recorded};
pub use sources::instances;
pub use typed_ends::as_typed;
pub use unit::{
    InputFile, InstanceKind, InvalidQuery, QueryLabel, Unit, UnitHeader, UnitKey, Unreadable,
};
pub use unit_list::UnitList;
