//! What a count on disk goes on from.

use serde::{Deserialize, Serialize};

use super::part::{Part, StoredLayer};
use crate::layers::{layer::PhaseCounts, store::CountState};

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub state: CountState<StoredLayer>,
    /// What the parts that the leading layer has already lost have given.
    pub unfinished: Option<Unfinished>,
}

/// The result so far of an outer phase, or of the join.
#[derive(Serialize, Deserialize)]
pub struct Unfinished {
    pub output: StoredLayer,
    pub counts: PhaseCounts,
}

impl Checkpoint {
    /// The files that are still needed.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = self.state.layer.clone();
        for other in self.state.kept.iter().chain(&self.state.fork) {
            parts.extend(&other.layer);
        }
        if let Some(unfinished) = &self.unfinished {
            parts.extend(&unfinished.output);
        }
        parts
    }
}
