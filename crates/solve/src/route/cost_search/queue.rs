//! The open list of a search with costs: buckets for a window of estimates, and a heap for what does not suit them.
//!
//! A bucket is not sorted, so a cell may be expanded before its best cost is known. A cell whose estimate falls in the
//! bucket that is being emptied fills it again, for a few rounds. After those it goes to the heap, which is in exact
//! order. So costs of 0 and costs that differ by many powers of ten do no harm: at worst this is a heap.
//!
//! The front of a search on a large grid does not fit in the cache. So it is cut into bands of rows, and each band goes
//! through the whole window before the next one starts. Cells where two bands meet are expanded twice.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use crate::grid::Cell;

/// The buckets of a window.
const BUCKETS: i64 = 128;
const BUCKETS_PER_TYPICAL_COST: f64 = 8.0;
const MAX_ROUNDS: u32 = 16;

/// A cell that waits to be expanded, with the cost that it had when it was queued.
#[derive(Clone, Copy)]
pub struct QueuedCell {
    pub cost: f64,
    pub cell: Cell,
}

/// The floats are kept as their bits, which sort like them as none is negative.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeapEntry {
    estimate: Reverse<u64>,
    /// Of equal estimates, the cell that has come furthest is first. On level ground that leads straight to the goal.
    progress: u64,
    cell: Reverse<Cell>,
    cost: u64,
}

/// A cell that waits for its window or its band.
struct Deferred {
    open: QueuedCell,
    bucket: usize,
}

pub struct Queue {
    /// This is 0 in an exact queue.
    buckets_per_cost: f64,
    /// The number of the window's first bucket, counted from an estimate of zero.
    window: i64,
    buckets: Box<[Vec<QueuedCell>; BUCKETS as usize]>,
    /// The bucket that is being emptied, counted within the window.
    current: i64,
    /// How often the current bucket has been emptied.
    rounds: u32,
    cells_per_band: Cell,
    /// The bands of this window that have not started, by descending cell.
    other_bands: Vec<Deferred>,
    next_window: Vec<Deferred>,
    heap: BinaryHeap<HeapEntry>,
}

impl Queue {
    pub fn with_buckets(typical_cost: f64) -> Self {
        Self {
            buckets_per_cost: (BUCKETS_PER_TYPICAL_COST / typical_cost).min(f64::MAX),
            ..Self::exact()
        }
    }

    /// A queue that gives its cells in the order of their estimates, and then of their numbers.
    pub fn exact() -> Self {
        Self {
            buckets_per_cost: 0.0,
            window: 0,
            buckets: Box::new(std::array::from_fn(|_| Vec::new())),
            current: 0,
            rounds: 0,
            cells_per_band: Cell::MAX,
            other_bands: Vec::new(),
            next_window: Vec::new(),
            heap: BinaryHeap::new(),
        }
    }

    pub fn restart(&mut self, cells_per_band: Cell) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.other_bands.clear();
        self.next_window.clear();
        self.heap.clear();
        self.cells_per_band = cells_per_band;
        self.window = 0;
        self.current = 0;
        // The first bucket's cells all go to the heap. In an exact queue it is the only bucket.
        self.rounds = MAX_ROUNDS;
    }

    /// The bucket, counted from the window's first.
    #[inline(always)]
    fn bucket_of(&self, estimate: f64) -> i64 {
        (estimate * self.buckets_per_cost) as i64 - self.window
    }

    #[inline(always)]
    pub fn push(&mut self, estimate: f64, open: QueuedCell) {
        let bucket = self.bucket_of(estimate).max(self.current);
        let first = self.current + i64::from(self.rounds >= MAX_ROUNDS);
        if (first..BUCKETS).contains(&bucket) {
            self.buckets[(bucket % BUCKETS) as usize].push(open);
        } else if (BUCKETS..2 * BUCKETS).contains(&bucket) {
            self.next_window.push(Deferred {
                open,
                bucket: (bucket - BUCKETS) as usize,
            });
        } else {
            self.push_to_heap(estimate, open);
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, estimate: f64, QueuedCell { cost, cell }: QueuedCell) {
        let is_exact = self.buckets_per_cost == 0.0;
        self.heap.push(HeapEntry {
            estimate: Reverse(estimate.to_bits()),
            progress: if is_exact { 0 } else { cost.to_bits() },
            cell: Reverse(cell),
            cost: cost.to_bits(),
        });
    }

    /// Replaces `batch` with the next cells. Returns false if there are none, or all have estimates above `limit`.
    pub fn take(&mut self, limit: f64, batch: &mut Vec<QueuedCell>) -> bool {
        batch.clear();
        loop {
            let bucket = &mut self.buckets[self.current as usize];
            if !bucket.is_empty() {
                self.rounds += 1;
                mem::swap(bucket, batch);
                return true;
            }
            let first_of_heap = self
                .heap
                .peek()
                .map(|entry| self.bucket_of(f64::from_bits(entry.estimate.0)));
            if first_of_heap.is_some_and(|bucket| bucket <= self.current)
                && let Some(entry) = self.heap.pop()
            {
                batch.push(QueuedCell {
                    cost: f64::from_bits(entry.cost),
                    cell: entry.cell.0,
                });
                return true;
            }
            self.rounds = 0;
            if self.current + 1 < BUCKETS {
                self.current += 1;
                continue;
            }
            if self.other_bands.is_empty() {
                let ahead = if self.next_window.is_empty() {
                    first_of_heap
                } else {
                    Some(BUCKETS)
                };
                match ahead {
                    Some(ahead) if ahead <= self.bucket_of(limit) => self.move_window(ahead),
                    _ => return false,
                }
            }
            self.start_band();
        }
    }

    fn move_window(&mut self, ahead: i64) {
        self.window += ahead;
        mem::swap(&mut self.other_bands, &mut self.next_window);
        let cells_per_band = self.cells_per_band;
        self.other_bands
            .sort_by_cached_key(|deferred| Reverse(deferred.open.cell / cells_per_band));
    }

    fn start_band(&mut self) {
        self.current = 0;
        let Some(last) = self.other_bands.last() else {
            return;
        };
        let end = (last.open.cell / self.cells_per_band + 1) * self.cells_per_band;
        while let Some(deferred) = self.other_bands.pop_if(|deferred| deferred.open.cell < end) {
            self.buckets[deferred.bucket].push(deferred.open);
        }
    }
}
