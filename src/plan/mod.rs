//! What to run: from flags or a TOML file to a list of units.
//!
//! ```text
//! entries    the Plan: entries, each a source of instances with its `settings`; `options`
//! program    an outside program, with its way of `calling`; `program_folder` finds many; `variants` of solvers
//! file       reads a Plan from TOML, with `program_tables`
//! sources    expands the entries to instances: each board of a range, each file of a folder
//! instance   one of them, with its defaults; `contents` reads it
//! ends       finds its starts and its goal, some of them `last`; `pixels` turns those typed for an image into cells
//! doubt      judges whether it was read as it was meant; `reach` tries the other readings
//! queries    makes its queries, for each question
//! listing    does all that once, to name and weigh the units; `shard` picks this machine's
//! unit_list  builds each `unit` when its turn comes
//! warnings   names the settings that have no effect
//! ```

mod ambiguity;
mod boards;
mod bundled;
mod calling;
mod choices;
mod contents;
mod ends;
mod entries;
mod error;
mod file;
mod instance;
mod last;
mod limits;
mod listing;
mod options;
mod pixels;
mod program;
mod program_folder;
mod program_tables;
mod queries;
mod reach;
mod settings;
mod shard;
mod sources;
mod template;
mod unit;
mod unit_list;
mod variants;
mod warnings;

pub use boards::Boards;
pub use calling::{AnswerKind, CallMode, CallOptions, Quality};
pub use choices::{GoalChoice, SolverChoice, StartChoice};
pub use contents::ContentsCache;
pub use entries::{Entry, Plan, Source};
pub use error::UsageError;
pub(crate) use error::usage_error;
pub use file::PlanFile;
pub use instance::FileId;
pub use last::FarSquare;
pub use limits::{Memory, Timeout};
pub use listing::list_units;
pub use options::{Options, overridden};
pub use program::{Program, SourceFile};
pub use program_folder::ProgramFolder;
pub use settings::{Settings, symbols_in};
pub use shard::Shard;
pub use template::{Placeholder, Template};
pub use unit::{
    InstanceKind, InvalidQuery, Place, QueryLabel, Unit, UnitHeader, UnitKey, Unreadable,
};
pub use unit_list::UnitList;
pub use variants::{Parameter, Suboptimal};
