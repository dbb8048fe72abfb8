//! From a plan to its units.
//!
//! ```text
//! sources    expands the entries to instances: each board of a range, each file of a folder
//! instance   one board or maze file; `contents` reads it
//! ends       finds its starts and its goals; `pixels` turns those typed for an image into cells
//! ambiguity  warns where a maze may have been misread; `reach` tries the other readings
//! queries    makes an instance's units, one for each question
//! listing    does all that once, to name and weigh the units; `sharding` picks this machine's
//! unit_list  builds each `unit` again when its turn comes
//! warnings   names the settings that have no effect
//! ```

mod ambiguity;
mod bundled;
mod contents;
mod ends;
mod error;
mod graphs;
mod instance;
mod listing;
mod pixels;
mod queries;
mod reach;
mod sharding;
mod sources;
mod unit;
mod unit_list;
mod warnings;

pub use contents::Contents;
pub use instance::FileId;
pub use listing::list_units;
pub use sources::instances;
pub use unit::{InstanceKind, InvalidQuery, QueryLabel, Unit, UnitHeader, UnitKey, Unreadable};
pub use unit_list::UnitList;
