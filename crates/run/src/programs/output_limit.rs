//! How much a program may print. Its output is held and read in this process, so the limit follows from `--memory`.

use bytesize::ByteSize;
use gridsweep_base::Budget;
use serde::{Deserialize, Serialize};

/// Reading a route takes up to this many bytes for each that was printed.
const BYTES_PER_PRINTED_BYTE: u64 = 12;
const MIN_BYTES: usize = 1 << 20;
/// More is taken to be endless, however much memory there is.
const MAX_BYTES: usize = 256 << 20;
const MAX_LINE_BYTES: usize = 64 << 20;
const WHOLE_KEPT_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OutputLimit {
    /// The most that the program may print.
    pub bytes: usize,
    /// This many bytes of the output's beginning are kept, and at least as many of its end.
    pub kept_bytes: usize,
    is_set_by_memory: bool,
}

impl OutputLimit {
    /// For output of which only a line or two matter, such as a number or a compiler's error.
    pub const ENDS_ONLY: Self = Self {
        bytes: MAX_BYTES,
        kept_bytes: 256 << 10,
        is_set_by_memory: false,
    };

    /// For a route, a maze or a batch, which must be read whole.
    pub fn whole(budget: &Budget) -> Self {
        Self::within(MAX_BYTES, budget)
    }

    /// For one line of a piped program.
    pub fn line(budget: &Budget) -> Self {
        Self::within(MAX_LINE_BYTES, budget)
    }

    fn within(most: usize, budget: &Budget) -> Self {
        let fitting = budget.free_bytes() / BYTES_PER_PRINTED_BYTE;
        let bytes = fitting.clamp(MIN_BYTES as u64, most as u64) as usize;
        Self {
            bytes,
            kept_bytes: WHOLE_KEPT_BYTES,
            is_set_by_memory: bytes < most,
        }
    }

    /// The cause of failure for a program that passed the limit.
    pub fn exceeded(self) -> String {
        let cause = format!(
            "endless output: it printed over {}",
            ByteSize(self.bytes as u64)
        );
        if self.is_set_by_memory {
            return cause + " (raise --memory if that is its answer)";
        }
        cause
    }
}
