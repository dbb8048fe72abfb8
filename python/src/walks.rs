//! The walks of a case, which a thread finds a little ahead of their reader.

use std::{
    mem, process,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, SyncSender},
    },
};

use gridsweep::{Cases, Error, Monitor, Square};
use pyo3::{prelude::*, types::PyList};

use crate::{messages::exception, places::Places, work};

const WALKS_AHEAD: usize = 256;

/// How many walks to draw at random, and from which seed.
#[derive(Clone, Copy, FromPyObject)]
pub struct Draw(usize, u64);

enum Message {
    Walk(Vec<Square>),
    Failure(Error),
    End,
}

/// An iterator of walks, each a list of squares. The package's `Walks` makes it safe for threads and forks.
#[pyclass(frozen)]
pub struct Walks {
    messages: Mutex<Receiver<Message>>,
    has_ended: AtomicBool,
    places: Places,
    monitor: Monitor,
    /// The process that has the thread.
    process: u32,
}

impl Walks {
    pub fn start(
        cases: Cases,
        draw: Option<Draw>,
        places: Places,
        monitor: Monitor,
    ) -> PyResult<Self> {
        let (sender, messages) = mpsc::sync_channel(WALKS_AHEAD);
        work::spawn(move || {
            let last =
                send_walks(&cases, draw, &sender).map_or_else(Message::Failure, |()| Message::End);
            _ = sender.send(last);
        })?;
        Ok(Self {
            messages: Mutex::new(messages),
            has_ended: AtomicBool::new(false),
            places,
            monitor,
            process: process::id(),
        })
    }
}

fn send_walks(
    cases: &Cases,
    draw: Option<Draw>,
    sender: &SyncSender<Message>,
) -> Result<(), Error> {
    let case = cases.only()?;
    let walks: Box<dyn Iterator<Item = _>> = match draw {
        Some(Draw(count, seed)) => Box::new(case.random_walks(count, seed)),
        None => Box::new(case.walks()?),
    };
    for walk in walks {
        if sender.send(Message::Walk(walk?)).is_err() {
            break;
        }
    }
    Ok(())
}

#[pymethods]
impl Walks {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        if self.has_ended.load(Relaxed) {
            return Ok(None);
        }
        // `list(walks)` runs no bytecode, so Python would not look for signals itself.
        py.check_signals()?;
        let message = work::receive(py, &self.messages)?;
        self.has_ended
            .store(!matches!(message, Some(Message::Walk(_))), Relaxed);
        match message.ok_or_else(work::panicked)? {
            Message::Walk(walk) => self.places.list(py, &walk).map(Some),
            Message::Failure(error) => Err(exception(error)),
            Message::End => Ok(None),
        }
    }
}

impl Drop for Walks {
    fn drop(&mut self) {
        self.monitor.cancel();
        // After a fork, the channel may be locked by a thread that is gone.
        if self.process != process::id() {
            let (_, unused) = mpsc::channel();
            mem::forget(mem::replace(&mut self.messages, Mutex::new(unused)));
        }
    }
}
