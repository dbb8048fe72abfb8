//! The time and memory that a pass may use, and the meter that it reports to.

use std::{
    fmt,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use bytesize::ByteSize;

use super::Meter;

/// The reason why a solver gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time is up.
    Timeout,
    /// The memory limit is too low.
    Memory {
        /// An estimate, in bytes, of the memory that would be enough.
        needs: Option<u64>,
    },
    /// The folder of `--spill` is too small or cannot be used. The text has the cause and the remedy.
    Disk(String),
    /// The user asked the sweep to end.
    Interrupted,
    /// An outside program was ended by a signal or exited with a status other than 0, or a custom solver caught an
    /// exception. A sweep goes on with the next query.
    Crashed {
        /// How it ended.
        cause: String,
        /// The last lines of its standard error.
        stderr: String,
    },
    /// Anything else, with its reason.
    Failed(String),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Stop::Timeout => f.write_str("ran out of time"),
            Stop::Memory { needs: None } => f.write_str("ran out of memory"),
            Stop::Memory {
                needs: Some(u64::MAX),
            } => write!(f, "needs over {} of memory", ByteSize(u64::MAX)),
            Stop::Memory { needs: Some(bytes) } => {
                write!(f, "needs about {} of memory", ByteSize(*bytes))
            }
            Stop::Interrupted => f.write_str("interrupted"),
            Stop::Disk(reason) | Stop::Failed(reason) | Stop::Crashed { cause: reason, .. } => {
                f.write_str(reason)
            }
        }
    }
}

impl std::error::Error for Stop {}

/// A flag that a signal handler sets, once, when the sweep is to end.
pub type Interrupt = Arc<AtomicBool>;

/// Where a solver may keep what does not fit in memory.
#[derive(Clone, Debug)]
pub struct Spill {
    pub folder: PathBuf,
    pub leftovers: Leftovers,
}

/// What becomes of the files of a count that did not end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leftovers {
    /// They are kept, and the same count goes on from them.
    Resume,
    /// They are removed. A pass that is timed must do all of its work.
    Discard,
}

/// The bytes that a pass has reserved. The pass's workers share this count.
#[derive(Debug)]
struct MemoryBudget {
    limit: u64,
    /// The bytes in use before the pass began. They count against the limit, and are not part of the peak.
    taken: u64,
    used: AtomicU64,
    peak: AtomicU64,
}

impl MemoryBudget {
    fn new(limit: u64, taken: u64) -> Arc<Self> {
        Arc::new(Self {
            limit,
            taken,
            used: AtomicU64::new(taken),
            peak: AtomicU64::new(taken),
        })
    }
}

/// The limits of one pass. Solvers call [`Budget::check`] now and then, and [`Budget::reserve`] before they allocate.
#[derive(Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    interrupt: Interrupt,
    memory_budget: Arc<MemoryBudget>,
    meter: Arc<Meter>,
    spill: Option<Spill>,
}

impl Budget {
    /// No limit on time or memory, for trying a solver outside a sweep.
    pub fn unlimited() -> Self {
        Self::new(None, u64::MAX, Interrupt::default(), Arc::default())
    }

    /// Limits the time, counted from now.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self {
            deadline: Instant::now().checked_add(timeout),
            ..self
        }
    }

    /// Limits the bytes that can be reserved at one time.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self {
            memory_budget: MemoryBudget::new(bytes, 0),
            ..self
        }
    }

    /// Fails once the time is up or the sweep was interrupted. It reads the clock: call it about once a millisecond.
    pub fn check(&self) -> Result<(), Stop> {
        self.check_at(Instant::now())
    }

    /// Reserves `bytes` until the lease is dropped, or fails if that would pass the memory limit.
    pub fn reserve(&self, bytes: u64) -> Result<Lease, Stop> {
        let mut lease = Lease {
            memory_budget: self.memory_budget.clone(),
            bytes: 0,
        };
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// Tells the progress bar what share of the current answer is done, from 0 to 1.
    pub fn progress(&self, share: f64) {
        self.meter.set_answer(share);
    }

    /// The clock starts now.
    pub fn new(
        timeout: Option<Duration>,
        memory: u64,
        interrupt: Interrupt,
        meter: Arc<Meter>,
    ) -> Self {
        Self {
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            interrupt,
            memory_budget: MemoryBudget::new(memory, 0),
            meter,
            spill: None,
        }
    }

    /// The same budget, with room on disk if there is a `folder`.
    pub fn spilling(self, folder: Option<PathBuf>, leftovers: Leftovers) -> Self {
        Self {
            spill: folder.map(|folder| Spill { folder, leftovers }),
            ..self
        }
    }

    pub fn spill(&self) -> Option<&Spill> {
        self.spill.as_ref()
    }

    /// The same budget, with some bytes of its memory in use from the start.
    pub fn with_bytes_in_use(mut self, bytes: u64) -> Self {
        if bytes > 0 {
            self.memory_budget = MemoryBudget::new(self.memory_budget.limit, bytes);
        }
        self
    }

    /// The limits of this budget, but with the memory of `other`, for work that holds memory from one pass to the next.
    pub fn with_memory_of(&self, other: &Budget) -> Self {
        Self {
            deadline: self.deadline,
            interrupt: self.interrupt.clone(),
            memory_budget: other.memory_budget.clone(),
            meter: self.meter.clone(),
            spill: self.spill.clone(),
        }
    }

    /// The same budget, whose time also ends after `time` from now.
    pub fn for_at_most(&self, time: Duration) -> Self {
        let deadlines = [self.deadline, Instant::now().checked_add(time)];
        Self {
            deadline: deadlines.into_iter().flatten().min(),
            ..self.with_memory_of(self)
        }
    }

    /// The same budget, whose time ends earlier. Work that looks at the clock only once in `margin` is then never late.
    pub fn with_margin(&self, margin: Duration) -> Self {
        let earlier = |deadline: Instant| deadline.checked_sub(margin).unwrap_or_else(Instant::now);
        Self {
            deadline: self.deadline.map(earlier),
            ..self.with_memory_of(self)
        }
    }

    pub fn check_at(&self, now: Instant) -> Result<(), Stop> {
        if self.interrupt.load(Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| now >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// [`Budget::check`] at every 65,536th node, for inner loops.
    #[inline]
    pub fn check_sometimes(&self, nodes: u64) -> Result<(), Stop> {
        if nodes as u16 == u16::MAX {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Reserves room for `count` values of `T`.
    pub fn reserve_for<T>(&self, count: usize) -> Result<Lease, Stop> {
        self.reserve((count * size_of::<T>()) as u64)
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory_budget.limit
    }

    pub fn free_bytes(&self) -> u64 {
        self.memory_budget
            .limit
            .saturating_sub(self.memory_budget.used.load(Relaxed))
    }

    /// The refusal of work that would need `bytes` on top of the memory already reserved.
    pub fn out_of_memory_for(&self, bytes: u64) -> Stop {
        let needs = self.memory_budget.used.load(Relaxed).saturating_add(bytes);
        Stop::Memory { needs: Some(needs) }
    }

    /// The message for a [`Stop::Memory`]. It quotes the need only if that is 10% over the limit, since a smaller one is
    /// just the allocation that failed.
    pub fn out_of_memory_message(&self, stop: &Stop) -> String {
        let limit = self.memory_limit();
        match *stop {
            Stop::Memory { needs: Some(bytes) } if bytes > limit.saturating_add(limit / 10) => {
                format!("{stop}, and may use {}", ByteSize(limit))
            }
            _ => format!(
                "needs more than the {} of memory that it may use",
                ByteSize(limit)
            ),
        }
    }

    /// The advice to use `--spill`, if the solver that ran out of memory could have.
    pub fn spill_advice(&self) -> Option<String> {
        let bytes = self.meter.disk_needed().filter(|_| self.spill.is_none())?;
        Some(format!(
            "add --spill DIR, which takes about {} of disk",
            ByteSize(bytes)
        ))
    }

    /// The most memory that was reserved at one time, if any was.
    pub fn peak_bytes(&self) -> Option<u64> {
        let peak = self.memory_budget.peak.load(Relaxed) - self.memory_budget.taken;
        (peak > 0).then_some(peak)
    }
}

/// Memory reserved from a [`Budget`]. Dropping the lease gives the memory back.
#[derive(Debug)]
#[must_use = "the memory is given back when the lease is dropped"]
pub struct Lease {
    memory_budget: Arc<MemoryBudget>,
    bytes: u64,
}

impl Lease {
    /// Changes how much is reserved. If that would pass the limit, the call fails and the lease stays as it was.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        let memory_budget = &self.memory_budget;
        let used_after = |used: u64| (used - self.bytes).saturating_add(bytes);
        let reserved = memory_budget.used.fetch_update(Relaxed, Relaxed, |used| {
            (used_after(used) <= memory_budget.limit).then_some(used_after(used))
        });
        match reserved {
            Ok(used) => memory_budget.peak.fetch_max(used_after(used), Relaxed),
            Err(used) => {
                let needs = Some(used_after(used));
                return Err(Stop::Memory { needs });
            }
        };
        self.bytes = bytes;
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Reserves `bytes` more.
    pub fn grow(&mut self, bytes: u64) -> Result<(), Stop> {
        self.resize(self.bytes + bytes)
    }

    /// Makes sure that at least `bytes` are reserved.
    pub fn cover(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes as u64 > self.bytes {
            self.resize(bytes as u64)
        } else {
            Ok(())
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory_budget.used.fetch_sub(self.bytes, Relaxed);
    }
}
