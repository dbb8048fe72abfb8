//! A session: one start of gridsweep on a run folder.

use std::{collections::BTreeMap, time::SystemTime};

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use crate::plan::Plan;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub started: String,
    pub version: String,
    pub machine: Machine,
    /// The plan as it was given, without defaults.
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
