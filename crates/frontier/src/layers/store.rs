//! Where a count keeps its layers. The engine is the same for layers in memory and on disk.

use gridsweep_base::{Budget, Count, LengthCounts, Stop};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{
    backward,
    layer::{Layer, PhaseCounts},
    schedule::EdgeStep,
    workers::PhaseWorkers,
};

/// The steps of a phase, and those of the phase that will use its result.
#[derive(Clone, Copy)]
pub struct PhaseSteps<'s> {
    pub number: usize,
    pub steps: &'s [EdgeStep],
    pub next: &'s [EdgeStep],
}

/// All that a count knows between two phases.
#[derive(Serialize, Deserialize)]
pub struct CountState<L> {
    /// The number of phases that the forward pass has done.
    pub advanced: usize,
    /// The number of phases that the backward pass has undone.
    pub rewound: usize,
    /// The ways to reach each state, or in the backward pass the ways to finish from it.
    pub layer: L,
    pub kept: Vec<KeptLayer<L>>,
    pub total: Count,
    pub by_length: LengthCounts,
    /// The number of states in all layers so far.
    pub states: u64,
    /// The cycles on the edge of each wanted step that has been undone.
    pub on_steps: Vec<(usize, Count)>,
}

/// The layer before a phase, which the backward pass will need.
#[derive(Serialize, Deserialize)]
pub struct KeptLayer<L> {
    pub phase: usize,
    pub layer: L,
}

impl<L> CountState<L> {
    /// The state before the first phase.
    pub fn new(layer: L) -> Self {
        Self {
            advanced: 0,
            rewound: 0,
            layer,
            kept: Vec::new(),
            total: Count::default(),
            by_length: LengthCounts::default(),
            states: 0,
            on_steps: Vec::new(),
        }
    }
}

pub trait LayerStore {
    type Layer;

    fn budget(&self) -> &Budget;

    /// The layer that the backward pass starts from.
    fn empty(&self) -> Result<Self::Layer, Stop>;

    fn copy(&self, layer: &Self::Layer) -> Result<Self::Layer, Stop>;

    /// See [`Layer::advance`].
    fn advance(&self, layer: &mut Self::Layer, phase: PhaseSteps) -> Result<PhaseCounts, Stop>;

    /// Undoes a phase. Returns the cycles on the edge of each step that is wanted, and 0 for the others.
    fn rewind(
        &self,
        finishes: &mut Self::Layer,
        before: Self::Layer,
        phase: PhaseSteps,
        wanted: &[bool],
    ) -> Result<Vec<BigUint>, Stop>;

    /// Takes note that a phase has ended, and that only the layers of `state` are still needed.
    fn checkpoint(&self, state: &CountState<Self::Layer>) -> Result<(), Stop>;
}

/// The store for a count in memory.
impl LayerStore for PhaseWorkers<'_> {
    type Layer = Layer;

    fn budget(&self) -> &Budget {
        self.budget
    }

    fn empty(&self) -> Result<Layer, Stop> {
        Layer::empty(self.budget)
    }

    fn copy(&self, layer: &Layer) -> Result<Layer, Stop> {
        layer.copy(self.budget)
    }

    fn advance(&self, layer: &mut Layer, phase: PhaseSteps) -> Result<PhaseCounts, Stop> {
        layer.advance(phase.steps, self)
    }

    fn rewind(
        &self,
        finishes: &mut Layer,
        before: Layer,
        phase: PhaseSteps,
        wanted: &[bool],
    ) -> Result<Vec<BigUint>, Stop> {
        backward::rewind(finishes, before, phase.steps, wanted, self)
    }

    fn checkpoint(&self, _: &CountState<Layer>) -> Result<(), Stop> {
        Ok(())
    }
}
