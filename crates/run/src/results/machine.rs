//! The machine and the build that took a measurement.

use std::fmt;

use gridsweep_base::sys::host;
use serde::{Deserialize, Serialize};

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

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = if self.cores == 1 { "core" } else { "cores" };
        write!(
            f,
            "{}: {}, {} {noun}, {}, {} build",
            self.host, self.cpu, self.cores, self.os, self.profile
        )
    }
}
