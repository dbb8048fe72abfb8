//! Writes a layer to disk, a chunk at a time.
//!
//! Nothing is forced out of the system's cache, where a small layer may live and die. After a power cut, the checksums
//! show what did not reach the disk.

use std::{
    cmp::Reverse,
    fs::File,
    io::{self, Write},
    mem,
    sync::{Arc, Mutex},
};

use gridsweep_base::Stop;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{
    folder::{CountFolder, FileKind, LayerFile},
    index::StoredRow,
    planes,
};
use crate::layers::{
    key::Slots,
    layer::Layer,
    phase_code::near_slots,
    row::{CounterRow, Shape},
    schedule::EdgeStep,
    workers::PhaseWorkers,
};

/// A worker gathers this much before it takes its turn at the files.
const WRITE_BYTES: usize = 512 << 10;

pub struct LayerWriter<'f> {
    /// The far slots of the phase that will read the layer. The rows of each of its tasks are written together.
    far: Slots,
    folder: &'f CountFolder,
    number: u64,
    shapes: Vec<Arc<Shape>>,
    /// The number of each shape, from 1, by its id.
    shape_numbers: FxHashMap<u128, u32>,
    files: Mutex<OpenFiles>,
}

struct OpenFiles {
    counts: File,
    index: File,
    /// The length of `counts`.
    offset: u64,
    rows: usize,
    /// The checksum of `index` so far.
    checksum: Xxh3,
}

impl<'f> LayerWriter<'f> {
    pub fn new(folder: &'f CountFolder, next: &[EdgeStep]) -> Result<Self, Stop> {
        let number = folder.next_number();
        let create = |kind| {
            File::create(folder.path_of(number, kind)).map_err(|error| folder.unwritable(error))
        };
        let files = OpenFiles {
            counts: create(FileKind::Counts)?,
            index: create(FileKind::Index)?,
            offset: 0,
            rows: 0,
            checksum: Xxh3::new(),
        };
        Ok(Self {
            far: !near_slots(next),
            folder,
            number,
            shapes: Vec::new(),
            shape_numbers: FxHashMap::default(),
            files: Mutex::new(files),
        })
    }

    /// Adds the rows of `chunk`. This reserves no memory, so it never stops halfway for the lack of it.
    pub fn append(&mut self, mut chunk: Layer, workers: &PhaseWorkers) -> Result<(), Stop> {
        for shape in chunk.rows.iter().flat_map(|row| &row.shape) {
            self.shape_numbers.entry(shape.id).or_insert_with(|| {
                self.shapes.push(shape.clone());
                self.shapes.len() as u32
            });
        }
        chunk
            .rows
            .par_sort_unstable_by_key(|row| Reverse(row.key.at(self.far)));
        workers.run(
            &mut chunk.rows,
            CounterRow::bytes,
            &chunk.lease,
            |batch, _, _| {
                self.write(batch)
                    .map_err(|error| self.folder.unwritable(error))
            },
        )?;
        Ok(())
    }

    /// Writes `rows`, and frees them.
    fn write(&self, rows: &mut [CounterRow]) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut stored = Vec::new();
        for row in rows.iter_mut().map(mem::take) {
            let first = bytes.len();
            let bits = planes::encode(&row.counters, &mut bytes);
            stored.push(StoredRow {
                key: row.key,
                offset: first as u64,
                checksum: xxh3_64(&bytes[first..]),
                length: row.length,
                columns: row.columns,
                bits,
                shape: row.shape.map_or(0, |shape| self.shape_numbers[&shape.id]),
            });
            if bytes.len() >= WRITE_BYTES {
                self.files
                    .lock()
                    .expect("no worker panics")
                    .drain(&mut stored, &mut bytes)?;
            }
        }
        self.files
            .lock()
            .expect("no worker panics")
            .drain(&mut stored, &mut bytes)
    }

    pub fn finish(self) -> Result<LayerFile, Stop> {
        let mut files = self.files.into_inner().expect("no worker panics");
        let mut words = Vec::new();
        for shape in &self.shapes {
            words.push(shape.ranks.len() as u64);
            words.extend(&shape.ranks);
        }
        files
            .add_to_index(bytemuck::cast_slice(&words))
            .map_err(|error| self.folder.unwritable(error))?;
        Ok(LayerFile {
            number: self.number,
            rows: files.rows,
            shape_words: words.len(),
            checksum: files.checksum.digest(),
        })
    }
}

impl OpenFiles {
    /// Moves `rows` and their `bytes` to the files. The offsets of the rows are within `bytes`.
    fn drain(&mut self, rows: &mut Vec<StoredRow>, bytes: &mut Vec<u8>) -> io::Result<()> {
        for row in rows.iter_mut() {
            row.offset += self.offset;
        }
        self.counts.write_all(bytes)?;
        self.add_to_index(bytemuck::cast_slice(rows))?;
        self.offset += bytes.len() as u64;
        self.rows += rows.len();
        rows.clear();
        bytes.clear();
        Ok(())
    }

    fn add_to_index(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.index.write_all(bytes)
    }
}
