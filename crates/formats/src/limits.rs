//! Limits on the size of an input. Past a limit it is refused before the memory is spent.

use std::{fmt::Display, time::Duration};

use bytesize::ByteSize;
use gridsweep_base::Refusal;
use gridsweep_solve::grid::Size;

const MAX_BYTES: u64 = 2 << 30;
/// The most lines in a file. A drawing has only two per row, but a scenario or `.num` file has one per query or cell.
pub const MAX_LINES: usize = 1_000_000;
/// While a file is read, its bytes, its symbols and its grid are all in memory.
const COPIES: u64 = 3;

#[derive(Clone, Copy, Debug)]
pub struct InputLimits {
    /// The memory that reading one input may take.
    pub memory: u64,
    /// How long to wait for a pipe to end.
    pub timeout: Option<Duration>,
}

impl Default for InputLimits {
    fn default() -> Self {
        Self {
            memory: u64::MAX,
            timeout: None,
        }
    }
}

impl InputLimits {
    pub(super) fn check_file(&self, bytes: u64) -> Result<(), Refusal> {
        if bytes > MAX_BYTES {
            let limit = ByteSize(MAX_BYTES);
            return Err(format!(
                "it is over {limit}, which is the limit on a file: save it more tightly"
            )
            .into());
        }
        self.check_memory("reading it", bytes * COPIES)
    }

    /// The size of a grid, if reading it fits in memory. Short rows or compression let a small file hold a large grid.
    pub(super) fn size(&self, rows: usize, cols: usize) -> Result<Size, Refusal> {
        let size = Size::new(rows, cols)?;
        self.check_memory(
            format_args!("reading its {size} grid"),
            size.area() as u64 * COPIES,
        )?;
        Ok(size)
    }

    /// Fails if `bytes` exceeds the memory limit. `work` is the subject of the message, such as "reading it".
    pub fn check_memory(&self, work: impl Display, bytes: u64) -> Result<(), Refusal> {
        if bytes > self.memory {
            let needs = ByteSize(bytes);
            return Err(format!("{work} needs {needs} of memory or more: raise --memory").into());
        }
        Ok(())
    }
}
