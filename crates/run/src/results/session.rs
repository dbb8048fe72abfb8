//! A session: one start of gridsweep on a run folder, with the machine and the build that it had.

use std::{collections::BTreeMap, fmt, time::SystemTime};

use gridsweep_base::sys::host;
use gridsweep_plan::Plan;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub started: String,
    pub version: String,
    pub machine: Machine,
    /// The plan as it was given, without defaults.
    #[serde(with = "gridsweep_plan::stored")]
    pub plan: Plan,
    pub plan_id: String,
    /// A hash of each outside program's file, by the program's name.
    pub program_hashes: BTreeMap<String, String>,
}

impl Session {
    pub fn here_and_now(plan: Plan, plan_id: String, hashes: BTreeMap<String, String>) -> Self {
        Self {
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            version: env!("CARGO_PKG_VERSION").into(),
            machine: Machine::this(),
            plan,
            plan_id,
            program_hashes: hashes,
        }
    }
}

const DEBUG: &str = "debug";
const RELEASE: &str = "release";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    pub host: String,
    pub cpu: String,
    /// The number of cores that the sweep could use.
    pub cores: usize,
    pub os: String,
    pub profile: String,
}

impl Machine {
    pub fn this() -> Self {
        let profile = if cfg!(debug_assertions) {
            DEBUG
        } else {
            RELEASE
        };
        Self {
            host: host::name(),
            cpu: host::processor(),
            cores: host::cores(),
            os: host::operating_system(),
            profile: profile.into(),
        }
    }

    pub fn is_debug(&self) -> bool {
        self.profile == DEBUG
    }
}

/// Reports are shared, so this leaves out the host's name.
impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = if self.cores == 1 { "core" } else { "cores" };
        write!(
            f,
            "{}, {} {noun}, {}, {} build",
            self.cpu, self.cores, self.os, self.profile
        )
    }
}
