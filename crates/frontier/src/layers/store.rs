//! Where a count keeps its layers. The engine is the same for layers in memory and on disk.

use std::ops::Range;

use gridsweep_base::{Budget, Count, LengthCounts, Stop};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{
    backward, join,
    key::Slots,
    layer::{Layer, PhaseCounts},
    middle::Middle,
    schedule::EdgeStep,
    workers::PhaseWorkers,
};

/// Some consecutive phases.
pub struct PhaseSteps<'s> {
    /// The number of the first.
    pub first: usize,
    /// The steps of each.
    pub phases: Vec<&'s [EdgeStep]>,
    /// The share of the progress bar that is full before them, and after them.
    pub progress: Range<f64>,
}

/// All that a count knows between two phases.
#[derive(Clone, Serialize, Deserialize)]
pub struct CountState<L> {
    /// The number of phases that the forward pass has done.
    pub advanced: usize,
    /// The number of phases that the backward pass has undone.
    pub rewound: usize,
    /// The ways to reach each state, or in the backward pass the ways to finish from it.
    pub layer: L,
    /// The layers that the backward pass will need.
    pub kept: Vec<LayerAt<L>>,
    /// The fork that is running, if one is.
    pub fork: Option<LayerAt<L>>,
    pub total: Count,
    pub by_length: LengthCounts,
    /// The number of states in all layers so far.
    pub states: u64,
    /// The cycles on the edge of each wanted step that has been undone.
    pub on_steps: Vec<(usize, Count)>,
    /// For each fork, the cycles through its target that closed before the fork began.
    pub passing: Vec<Count>,
    /// For each fork that has begun, the cycles so far that avoid its target.
    pub avoiding: Vec<Count>,
}

/// The layer before a phase.
#[derive(Clone, Serialize, Deserialize)]
pub struct LayerAt<L> {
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
            fork: None,
            total: Count::default(),
            by_length: LengthCounts::default(),
            states: 0,
            on_steps: Vec::new(),
            passing: Vec::new(),
            avoiding: Vec::new(),
        }
    }

    /// The layer that goes forward next: the fork's, while there is one.
    pub fn leading_layer(&mut self) -> &mut L {
        match &mut self.fork {
            Some(fork) => &mut fork.layer,
            None => &mut self.layer,
        }
    }
}

pub trait LayerStore {
    type Layer;

    fn budget(&self) -> &Budget;

    /// The phases that go together from the phase `first` on. Only the layers around them are stored.
    fn phases_from(&self, first: usize) -> Range<usize>;

    /// A layer with no state, as the backward pass starts from.
    fn empty(&self) -> Result<Self::Layer, Stop>;

    /// A copy of the rows of `layer` that are free at `slots`. It is the layer before `phase`.
    fn fork(&self, layer: &Self::Layer, phase: usize, slots: Slots) -> Result<Self::Layer, Stop>;

    fn copy(&self, layer: &Self::Layer) -> Result<Self::Layer, Stop>;

    /// See [`Layer::advance_through`].
    fn advance(&mut self, layer: &mut Self::Layer, steps: &PhaseSteps)
    -> Result<PhaseCounts, Stop>;

    /// The cycles that cross the middle, or that its fixed edges close. `progress` is as in [`PhaseSteps`].
    fn join(
        &mut self,
        layer: Self::Layer,
        middle: &Middle,
        progress: Range<f64>,
    ) -> Result<BigUint, Stop>;

    /// Undoes the phase of `steps`. Returns the cycles on the edge of each step that is wanted, and 0
    /// for the others.
    fn rewind(
        &self,
        finishes: &mut Self::Layer,
        before: LayerAt<Self::Layer>,
        steps: &[EdgeStep],
        wanted: &[bool],
    ) -> Result<Vec<BigUint>, Stop>;

    /// Takes note of all that the count knows, and that only the layers of `state` are still needed.
    fn checkpoint(&mut self, state: &CountState<Self::Layer>) -> Result<(), Stop>;
}

/// The store for a count in memory.
impl LayerStore for PhaseWorkers<'_> {
    type Layer = Layer;

    fn budget(&self) -> &Budget {
        self.budget
    }

    fn phases_from(&self, first: usize) -> Range<usize> {
        first..first + 1
    }

    fn empty(&self) -> Result<Layer, Stop> {
        Layer::empty(self.budget)
    }

    fn fork(&self, layer: &Layer, _: usize, slots: Slots) -> Result<Layer, Stop> {
        layer.fork(slots, self.budget)
    }

    fn copy(&self, layer: &Layer) -> Result<Layer, Stop> {
        layer.fork(0, self.budget)
    }

    fn advance(&mut self, layer: &mut Layer, steps: &PhaseSteps) -> Result<PhaseCounts, Stop> {
        layer.advance_through(&steps.phases, self)
    }

    fn join(&mut self, layer: Layer, middle: &Middle, _: Range<f64>) -> Result<BigUint, Stop> {
        join::join(layer, middle, self)
    }

    fn rewind(
        &self,
        finishes: &mut Layer,
        before: LayerAt<Layer>,
        steps: &[EdgeStep],
        wanted: &[bool],
    ) -> Result<Vec<BigUint>, Stop> {
        backward::rewind(finishes, before.layer, steps, wanted, self)
    }

    fn checkpoint(&mut self, _: &CountState<Layer>) -> Result<(), Stop> {
        Ok(())
    }
}
