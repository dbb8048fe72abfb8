//! The plan: everything that the user asked for, by flags or in a TOML file. It must never read a maze or run a
//! solver.
//!
//! ```text
//! flags, file  read a Plan from a command's flags, or from a plan file a `toml_table` at a time
//! entries      the Plan: entries, each a source of instances with its `settings`; the `options` of the whole
//! program      an outside program, with its way of `calling`; `program_folder` finds many; `variants` of solvers
//! template     text with placeholders; `shell` notices a command that needs one; `output` is the form of an answer
//! defaults     fills in what was left unset
//! identity     says whether two plans can be part of one run
//! inheritance  gives new entries the settings of a resumed run; `origin` says where an entry's settings came from
//! setting      declares settings, so that all of the above know each by its key
//! stored       a plan within a journal
//! ```
//!
//! `boards`, `choices`, `last`, `limits`, `pairs` and `shard` hold the values of settings, and parse them.

mod boards;
mod calling;
mod choices;
mod defaults;
mod entries;
mod file;
mod flags;
mod identity;
mod inheritance;
mod last;
mod limits;
mod options;
mod origin;
mod output;
mod own_files;
mod pairs;
mod program;
mod program_folder;
mod setting;
mod settings;
mod shard;
mod shell;
pub mod stored;
mod template;
mod toml_table;
mod variants;

pub use calling::{AnswerKind, CallMode, CallOptions};
pub use choices::{GoalChoice, SolverChoice, StartChoice, TypedEnd};
pub use defaults::Purpose;
pub use entries::{Bundled, Entry, NamedGrid, Plan, Source};
pub use file::PlanFile;
pub use flags::{Flag, Flags};
pub use last::FarSquare;
pub use limits::{Memory, Percent, Positive, Timeout};
pub use options::{FREE_INPUT_BYTES, Options, overridden};
pub use origin::Origin;
pub use output::{FormWord, OutputField, OutputForm};
pub use pairs::Pairs;
pub use program::{Program, SourceFile};
pub use program_folder::LeftOut;
pub use setting::{Field, Setting, Table, Topic};
pub use settings::Settings;
pub use shard::Shard;
pub use shell::join_command;
pub use template::{Placeholder, Template, placeholder_names};
pub use variants::{Parameter, Suboptimal};
