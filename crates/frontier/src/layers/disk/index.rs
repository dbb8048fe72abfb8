//! A layer on disk is two files. One has the counters of its rows. The other is their index: a [`StoredRow`] for each
//! row, and then each listed shape as its length and its ranks.
//!
//! The checkpoint has the checksum of the index, and the index has that of each row. So no byte is used unchecked.

use std::{
    fs::File,
    io::{BufReader, Read},
    ops::Range,
    sync::Arc,
};

use bytemuck::{Pod, Zeroable};
use gridsweep_base::{Budget, Lease, Stop};
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{
    folder::{CountFolder, FileKind, LayerFile},
    planes,
};
use crate::layers::{
    key::Key,
    layer::Layer,
    row::{BYTES_PER_ROW, CounterRow, Shape},
    workers::PhaseWorkers,
};

pub const BYTES_PER_STORED_ROW: usize = size_of::<StoredRow>();
const READ_BUFFER_BYTES: usize = 64 << 10;

/// A [`CounterRow`] whose counters are on disk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StoredRow {
    pub key: Key,
    pub offset: u64,
    pub checksum: u64,
    pub length: u32,
    pub columns: u32,
    /// The number of bits in the largest count.
    pub bits: u32,
    /// The number of the row's shape, from 1, or 0 if its pairings are not listed.
    pub shape: u32,
}

impl StoredRow {
    fn stored_bytes(&self) -> usize {
        self.columns as usize * self.bits.div_ceil(u8::BITS) as usize
    }

    pub fn loaded_bytes(&self) -> usize {
        let bytes_per_count =
            (planes::width_for(self.bits) as usize * size_of::<u64>()).max(size_of::<u32>());
        BYTES_PER_ROW + self.columns as usize * bytes_per_count
    }
}

/// Some or all of the rows of a layer on disk.
pub struct Index<'f> {
    pub rows: Vec<StoredRow>,
    shapes: Arc<[Arc<Shape>]>,
    file: LayerFile,
    folder: &'f CountFolder,
    _lease: Lease,
}

impl<'f> Index<'f> {
    pub fn open(file: LayerFile, folder: &'f CountFolder, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.reserve_for::<StoredRow>(file.rows)?;
        let _lease_for_words = budget.reserve_for::<u64>(file.shape_words)?;
        let mut rows = vec![StoredRow::zeroed(); file.rows];
        let mut words = vec![0_u64; file.shape_words];
        let path = folder.path_of(file.number, FileKind::Index);
        let mut input = File::open(&path).map_err(|error| folder.unreadable(&path, error))?;
        let mut checksum = Xxh3::new();
        for bytes in [
            bytemuck::cast_slice_mut(&mut rows),
            bytemuck::cast_slice_mut(&mut words),
        ] {
            input
                .read_exact(bytes)
                .map_err(|error| folder.unreadable(&path, error))?;
            checksum.update(bytes);
        }
        if checksum.digest() != file.checksum {
            return Err(folder.damaged(&path));
        }

        let mut shapes = Vec::new();
        let mut rest = &words[..];
        while let Some(&len) = rest.split_off_first()
            && let Some(ranks) = rest.split_off(..len as usize)
        {
            shapes.push(Arc::new(Shape::new(ranks.to_vec(), budget)?));
        }
        Ok(Self {
            rows,
            shapes: shapes.into(),
            file,
            folder,
            _lease: lease,
        })
    }

    /// The rows in `range`, in the order in which they lie in the file.
    pub fn part(&self, range: Range<usize>, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.reserve_for::<StoredRow>(range.len())?;
        let mut rows = self.rows[range].to_vec();
        rows.par_sort_unstable_by_key(|row| row.offset);
        Ok(Self {
            rows,
            shapes: self.shapes.clone(),
            _lease: lease,
            ..*self
        })
    }

    pub fn copy(&self, budget: &Budget) -> Result<Self, Stop> {
        self.part(0..self.rows.len(), budget)
    }

    pub fn load(&self, workers: &PhaseWorkers) -> Result<Layer, Stop> {
        let mut layer = Layer::empty(workers.budget)?;
        let bytes: usize = self.rows.iter().map(StoredRow::loaded_bytes).sum();
        layer
            .lease
            .get_mut()
            .expect("no worker panics")
            .grow(bytes as u64)?;
        let parts = workers.run(
            &mut Vec::from_iter(&self.rows),
            |row| row.loaded_bytes(),
            &layer.lease,
            |batch, _, _| self.read(batch),
        )?;
        layer.replace_rows(parts);
        Ok(layer)
    }

    fn read(&self, rows: &[&StoredRow]) -> Result<Vec<CounterRow>, Stop> {
        let path = self.folder.path_of(self.file.number, FileKind::Counts);
        let unreadable = |error| self.folder.unreadable(&path, error);
        let mut input =
            BufReader::with_capacity(READ_BUFFER_BYTES, File::open(&path).map_err(unreadable)?);
        let mut position = 0;
        let mut bytes = Vec::new();
        let mut loaded = Vec::with_capacity(rows.len());
        for row in rows {
            bytes.resize(row.stored_bytes(), 0);
            input
                .seek_relative(row.offset as i64 - position)
                .map_err(unreadable)?;
            input.read_exact(&mut bytes).map_err(unreadable)?;
            position = (row.offset + bytes.len() as u64) as i64;
            if xxh3_64(&bytes) != row.checksum {
                return Err(self.folder.damaged(&path));
            }
            loaded.push(CounterRow {
                key: row.key,
                length: row.length,
                columns: row.columns,
                shape: row
                    .shape
                    .checked_sub(1)
                    .map(|index| self.shapes[index as usize].clone()),
                counters: planes::decode(&bytes, row.columns as usize, row.bits),
            });
        }
        Ok(loaded)
    }
}
