//! What was asked, by flags or by a TOML file.
//!
//! ```text
//! entries    the Plan: entries, each a source of instances with its `settings`; `options`
//! program    an outside program, with its way of `calling`; `program_folder` finds many; `variants` of solvers
//! file       reads a Plan from TOML, with `program_tables`
//! ```

mod boards;
mod calling;
mod choices;
mod entries;
mod error;
mod file;
mod last;
mod limits;
mod options;
mod program;
mod program_folder;
mod program_tables;
mod settings;
mod shard;
mod template;
mod variants;

pub use boards::Boards;
pub use calling::{AnswerKind, CallMode, CallOptions, DeclaredQuality};
pub use choices::{GoalChoice, SolverChoice, StartChoice};
pub use entries::{Entry, Plan, Source};
pub use error::UsageError;
pub(crate) use error::usage_error;
pub use file::PlanFile;
pub use last::FarSquare;
pub use limits::{Memory, Timeout};
pub use options::{FREE_INPUT_BYTES, Options, overridden};
pub use program::{Program, SourceFile};
pub use program_folder::ProgramFolder;
pub use settings::{Settings, symbols_in};
pub use shard::Shard;
pub use template::{Placeholder, Template, placeholder_names};
pub use variants::{Parameter, Suboptimal};
