//! Writes a layer to disk, a chunk at a time.

use std::{
    cmp::Reverse,
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    mem,
    sync::{Arc, Mutex},
};

use gridsweep_base::Stop;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    folder::CountFolder,
    part::{BlockHeader, Part, StoredLayer, StoredRow},
    partition::Partition,
    planes,
};
use crate::layers::{
    layer::Layer,
    row::{CounterRow, Shape},
    workers::PhaseWorkers,
};

/// A worker gathers this much before it takes its turn at a file.
const BLOCK_BYTES: usize = 128 << 10;

pub struct LayerWriter<'w> {
    folder: &'w CountFolder,
    partition: Partition<'w>,
    parts: Vec<Mutex<OpenPart>>,
}

impl<'w> LayerWriter<'w> {
    pub fn new(folder: &'w CountFolder, partition: Partition<'w>) -> Result<Self, Stop> {
        let parts = (0..partition.parts).map(|_| Part::empty(folder.next_number()));
        Self::continuing(parts.collect(), folder, partition)
    }

    /// Goes on with a layer from what [`LayerWriter::sync`] returned. Whatever was written after that is dropped.
    pub fn continuing(
        layer: StoredLayer,
        folder: &'w CountFolder,
        partition: Partition<'w>,
    ) -> Result<Self, Stop> {
        let mut parts = Vec::new();
        for part in layer {
            let opened = OpenPart::open(part, folder).map_err(|error| folder.unwritable(error));
            parts.push(Mutex::new(opened?));
        }
        Ok(Self {
            folder,
            partition,
            parts,
        })
    }

    /// Adds the rows of `chunk`. This reserves no memory, so it never stops halfway for the lack of it.
    pub fn append(&mut self, mut chunk: Layer, workers: &PhaseWorkers) -> Result<(), Stop> {
        let partition = self.partition;
        // The rows of a task will be read together.
        chunk.rows.par_sort_unstable_by_key(|row| {
            let task = Reverse(partition.tasks.task_of(row.key));
            (partition.part_of(row.key), task)
        });
        workers.run(
            &mut chunk.rows,
            CounterRow::bytes,
            &chunk.lease,
            |batch, _, _| {
                self.write(batch)
                    .map_err(|error| self.folder.unwritable(error))
            },
        )?;
        drop(chunk);
        self.folder.reserve_memory_of_files()
    }

    /// Writes `rows`, and frees them.
    fn write(&self, rows: &mut [CounterRow]) -> io::Result<()> {
        let part_of = |row: &CounterRow| self.partition.part_of(row.key);
        let mut block = Block::default();
        for rows in rows.chunk_by_mut(|one, next| part_of(one) == part_of(next)) {
            let part = &self.parts[part_of(&rows[0])];
            let last = rows.len() - 1;
            for (index, row) in rows.iter_mut().enumerate() {
                block.push(mem::take(row));
                if index == last || block.bytes() >= BLOCK_BYTES {
                    part.lock().expect("no worker panics").drain(&mut block)?;
                }
            }
        }
        Ok(())
    }

    /// Waits until all rows are on the disk itself, and returns the layer so far. A network file system may report a full
    /// disk no sooner than this.
    pub fn sync(&mut self) -> Result<StoredLayer, Stop> {
        let sync = |open: &mut Mutex<OpenPart>| {
            let open = open.get_mut().expect("no worker panics");
            open.file.sync_data().map(|()| open.part)
        };
        let layer: io::Result<StoredLayer> = self.parts.par_iter_mut().map(sync).collect();
        layer.map_err(|error| self.folder.unwritable(error))
    }
}

/// Rows that wait to be written. Their offsets are within `counters`.
#[derive(Default)]
struct Block {
    rows: Vec<StoredRow>,
    shapes: Vec<Option<Arc<Shape>>>,
    counters: Vec<u8>,
}

impl Block {
    fn push(&mut self, row: CounterRow) {
        let first = self.counters.len();
        let bits = planes::encode(&row.counters, &mut self.counters);
        self.rows.push(StoredRow {
            key: row.key,
            offset: first as u64,
            checksum: xxh3_64(&self.counters[first..]),
            length: row.length,
            columns: row.columns,
            bits,
            shape: 0,
        });
        self.shapes.push(row.shape);
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + self.counters.len()
    }
}

struct OpenPart {
    file: File,
    part: Part,
    /// The number of each shape, by its id. After an interruption it begins empty, so a shape may be stored twice.
    shape_numbers: FxHashMap<u128, u32>,
}

impl OpenPart {
    fn open(part: Part, folder: &CountFolder) -> io::Result<Self> {
        let mut options = File::options();
        options.create(true).write(true).truncate(false);
        let mut file = options.open(folder.path_of(part))?;
        file.set_len(part.bytes)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self {
            file,
            part,
            shape_numbers: FxHashMap::default(),
        })
    }

    /// Moves the rows of `block` to the file.
    fn drain(&mut self, block: &mut Block) -> io::Result<()> {
        let mut shapes = 0;
        let mut shape_words = Vec::new();
        for (row, shape) in block.rows.iter_mut().zip(block.shapes.drain(..)) {
            let Some(shape) = shape else { continue };
            row.shape = *self.shape_numbers.entry(shape.id).or_insert_with(|| {
                shape_words.push(shape.ranks.len() as u64);
                shape_words.extend(&shape.ranks);
                shapes += 1;
                self.part.shapes + shapes
            });
        }
        let header = BlockHeader {
            shapes,
            rows: block.rows.len() as u32,
            shape_words: shape_words.len() as u64,
            counter_bytes: block.counters.len() as u64,
        };
        let index = header.index_with(&shape_words, &block.rows);
        let index_bytes: usize = index.iter().map(|bytes| bytes.len()).sum();
        for row in &mut block.rows {
            row.offset += self.part.bytes + index_bytes as u64;
        }

        let index = header.index_with(&shape_words, &block.rows);
        self.file.write_all(&index.concat())?;
        self.file.write_all(&block.counters)?;
        self.part.add_block(header, &shape_words, &block.rows);
        block.rows.clear();
        block.counters.clear();
        Ok(())
    }
}
