//! Runs one outside program, measures it, and ends all that it started. It must never know what the program is asked.
//!
//! ```text
//! supervisor    the process that runs the program
//! temporary     folders for maps and sandboxes, which a supervisor removes
//! call          hands a call to a supervisor
//! sandbox       the private folder, environment and confinement of one call of a submission
//! ```

mod call;
mod sandbox;
mod supervisor;
mod temporary;

pub use call::{
    Call, Ending, Input, OutputLimit, Reply, SUPERVISE, Supervisor, find_executable,
    has_supervisor, set_supervisor,
};
pub use sandbox::{EntryKind, Sandbox, SandboxEntry, with_advice};
pub use supervisor::{QUOTED_BYTES, last_line, supervise};
pub use temporary::TemporaryFolder;
