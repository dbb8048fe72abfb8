//! The rows of one part of a layer on disk, and how to load them.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    ops::Range,
    sync::Arc,
};

use bytemuck::Zeroable;
use gridsweep_base::{Budget, Lease, Stop};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    folder::CountFolder,
    part::{BlockHeader, Part, StoredRow},
    planes,
};
use crate::layers::{
    layer::Layer,
    row::{CounterRow, Shape},
    workers::PhaseWorkers,
};

const READ_BUFFER_BYTES: usize = 32 << 10;

/// Some or all of the rows of a part.
pub struct Index<'f> {
    pub rows: Vec<StoredRow>,
    shapes: Arc<[Arc<Shape>]>,
    part: Part,
    folder: &'f CountFolder,
    _lease: Lease,
}

impl<'f> Index<'f> {
    pub fn open(part: Part, folder: &'f CountFolder, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.reserve_for::<StoredRow>(part.rows)?;
        let _lease_for_words = budget.reserve_for::<u64>(part.shape_words)?;
        let mut rows = vec![StoredRow::zeroed(); part.rows];
        let mut words = vec![0_u64; part.shape_words];
        let path = folder.path_of(part);
        let is_intact = File::open(&path)
            .and_then(|file| read_index(file, part, &mut words, &mut rows))
            .map_err(|error| folder.unreadable(&path, error))?;
        if !is_intact {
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
            part,
            folder,
            _lease: lease,
        })
    }

    /// The rows in `range`, in the order in which they lie in the file.
    pub fn select(&self, range: Range<usize>, budget: &Budget) -> Result<Self, Stop> {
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
        self.select(0..self.rows.len(), budget)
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
        let path = self.folder.path_of(self.part);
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

/// Fills `words` and `rows` from the blocks of `file`. Returns whether those are what `part` says they are.
fn read_index(
    file: File,
    part: Part,
    mut words: &mut [u64],
    mut rows: &mut [StoredRow],
) -> io::Result<bool> {
    let mut input = BufReader::new(file);
    let mut found = Part::empty(part.number);
    while found.bytes < part.bytes {
        let mut header = BlockHeader::zeroed();
        input.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        let (Some(words), Some(rows), true) = (
            words.split_off_mut(..header.shape_words as usize),
            rows.split_off_mut(..header.rows as usize),
            header.counter_bytes <= part.bytes,
        ) else {
            return Ok(false);
        };
        input.read_exact(bytemuck::cast_slice_mut(words))?;
        input.read_exact(bytemuck::cast_slice_mut(rows))?;
        input.seek_relative(header.counter_bytes as i64)?;
        found.add_block(header, words, rows);
    }
    Ok(found == part)
}
