//! The format of a layer on disk. It is in *parts*, a file each, so that it can be deleted as it is used up. A part is a
//! series of blocks:
//!
//! ```text
//!   header   shapes that are new to the part   a StoredRow for each row   the rows' counters
//!   '--------------------------- the index ---------------------------'
//! ```
//!
//! A shape is its length and then its ranks. The checkpoint has the checksum of the index, and the index has that of each
//! row's counters. So no byte is used unchecked.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::planes;
use crate::layers::{key::Key, row::BYTES_PER_ROW};

pub const BYTES_PER_STORED_ROW: usize = size_of::<StoredRow>();

pub type StoredLayer = Vec<Part>;

/// What a file held when it was last synced. It may have grown since.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The number in the file's name.
    pub number: u64,
    pub bytes: u64,
    pub rows: usize,
    pub shapes: u32,
    pub shape_words: usize,
    checksum: u64,
}

impl Part {
    pub fn empty(number: u64) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    /// Takes account of one more block.
    pub fn add_block(&mut self, header: BlockHeader, shape_words: &[u64], rows: &[StoredRow]) {
        for bytes in header.index_with(shape_words, rows) {
            self.checksum = xxh3_64_with_seed(bytes, self.checksum);
            self.bytes += bytes.len() as u64;
        }
        self.bytes += header.counter_bytes;
        self.rows += rows.len();
        self.shapes = self.shapes.saturating_add(header.shapes);
        self.shape_words += shape_words.len();
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BlockHeader {
    pub shapes: u32,
    pub rows: u32,
    pub shape_words: u64,
    pub counter_bytes: u64,
}

impl BlockHeader {
    /// The bytes of the block's index.
    pub fn index_with<'b>(
        &'b self,
        shape_words: &'b [u64],
        rows: &'b [StoredRow],
    ) -> [&'b [u8]; 3] {
        [
            bytemuck::bytes_of(self),
            bytemuck::cast_slice(shape_words),
            bytemuck::cast_slice(rows),
        ]
    }
}

/// A row whose counters are on disk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StoredRow {
    pub key: Key,
    /// Where its counters begin in the file.
    pub offset: u64,
    pub checksum: u64,
    pub length: u32,
    pub columns: u32,
    /// The number of bits in the largest count.
    pub bits: u32,
    /// The number of the row's shape in its part, from 1, or 0 if its pairings are not listed.
    pub shape: u32,
}

impl StoredRow {
    pub fn stored_bytes(&self) -> usize {
        self.columns as usize * self.bits.div_ceil(u8::BITS) as usize
    }

    pub fn loaded_bytes(&self) -> usize {
        let bytes_per_count =
            (planes::width_for(self.bits) as usize * size_of::<u64>()).max(size_of::<u32>());
        BYTES_PER_ROW + self.columns as usize * bytes_per_count
    }
}
