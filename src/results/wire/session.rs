//! Sessions, which both the journal and run.json hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plan::PlanV1;
use crate::results::{machine::Machine, session::Session};

/// The version that is written, and the newest that can be read.
pub const FORMAT: u32 = 1;

/// The text of run.json.
pub fn describe(sessions: &[Session], finished: bool) -> String {
    let sessions: Vec<SessionV1> = sessions.iter().map(SessionV1::from).collect();
    let json = serde_json::json!({ "format": FORMAT, "finished": finished, "sessions": sessions });
    format!("{json:#}\n")
}

#[derive(Serialize, Deserialize)]
pub struct SessionV1 {
    started: String,
    version: String,
    machine: MachineV1,
    plan: PlanV1,
    plan_id: String,
    program_hashes: BTreeMap<String, String>,
}

impl From<&Session> for SessionV1 {
    fn from(session: &Session) -> Self {
        Self {
            started: session.started.clone(),
            version: session.version.clone(),
            machine: session.machine.clone().into(),
            plan: session.plan.clone().into(),
            plan_id: session.plan_id.clone(),
            program_hashes: session.program_hashes.clone(),
        }
    }
}

impl From<SessionV1> for Session {
    fn from(stored: SessionV1) -> Self {
        Self {
            started: stored.started,
            version: stored.version,
            machine: stored.machine.into(),
            plan: stored.plan.into(),
            plan_id: stored.plan_id,
            program_hashes: stored.program_hashes,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct MachineV1 {
    host: String,
    cpu: String,
    cores: usize,
    os: String,
    profile: String,
}

impl From<Machine> for MachineV1 {
    fn from(machine: Machine) -> Self {
        Self {
            host: machine.host,
            cpu: machine.cpu,
            cores: machine.cores,
            os: machine.os,
            profile: machine.profile,
        }
    }
}

impl From<MachineV1> for Machine {
    fn from(stored: MachineV1) -> Self {
        Self {
            host: stored.host,
            cpu: stored.cpu,
            cores: stored.cores,
            os: stored.os,
            profile: stored.profile,
        }
    }
}
