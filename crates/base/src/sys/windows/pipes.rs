//! Pipe I/O that never blocks for longer than the caller allows. An anonymous pipe cannot be polled, so each has a thread.

use std::{
    collections::VecDeque,
    env,
    fs::File,
    io::{self, PipeWriter, Read, Write},
    os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, RawHandle},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

const CHUNK_BYTES: usize = 64 << 10;
/// The thread that reads a pipe gets this far ahead at most.
const CHUNKS_AHEAD: usize = 64;
/// This variable tells a child the handle of the pipe from its parent.
const INPUT_HANDLE: &str = "GRIDSWEEP_INPUT_HANDLE";

pub const STANDARD_INPUT: &str = "/dev/stdin";

pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    if path == STANDARD_INPUT {
        return Ok(io::stdin().as_handle().try_clone_to_owned()?.into());
    }
    File::open(path)
}

/// Whether an empty read may only mean that the writer is still to come. Here it never does.
pub fn is_pipe(_: &File) -> bool {
    false
}

struct Chunk {
    bytes: Vec<u8>,
    read_at: Instant,
}

/// The chunks of a pipe, until it ends or they are no longer wanted.
fn read_ahead(mut pipe: impl Read + Send + 'static) -> Receiver<Chunk> {
    let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            let read_at = Instant::now();
            if sender
                .send(Chunk {
                    bytes: buffer[..length].into(),
                    read_at,
                })
                .is_err()
            {
                break;
            }
        }
    });
    chunks
}

pub struct Channel {
    input: Option<PipeWriter>,
    output: Option<Receiver<Chunk>>,
    unread: VecDeque<u8>,
    patience: Duration,
}

impl Channel {
    #[allow(unsafe_code)]
    pub fn to_child(mut command: Command, patience: Duration) -> io::Result<(Self, Child)> {
        let (their_input, input) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let handle = their_input.as_raw_handle();
        // SAFETY: the handle is open.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
        command.env(INPUT_HANDLE, (handle as usize).to_string());
        let child = command.stderr(their_output).spawn()?;
        let channel = Self {
            input: Some(input),
            output: Some(read_ahead(output)),
            unread: VecDeque::new(),
            patience,
        };
        Ok((channel, child))
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?
            .write_all(bytes)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn close(&mut self) {
        self.input = None;
        self.output = None;
    }
}

impl Read for Channel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty()
            && let Some(output) = &self.output
        {
            match output.recv_timeout(self.patience) {
                Ok(chunk) => self.unread = chunk.bytes.into(),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        self.unread.read(buffer)
    }
}

#[allow(unsafe_code)]
pub fn input_from_parent() -> io::Result<File> {
    let handle: Option<usize> = env::var(INPUT_HANDLE)
        .ok()
        .and_then(|text| text.parse().ok());
    let handle = handle.ok_or(io::ErrorKind::NotConnected)?;
    // SAFETY: the parent made this handle for this process, which takes it once.
    Ok(unsafe { File::from_raw_handle(handle as RawHandle) })
}

pub struct Duplex {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Chunk>,
    unsent: Arc<AtomicUsize>,
    pub received: Vec<u8>,
    pub last_read: Instant,
}

impl Duplex {
    pub fn new(mut input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        let (sender, messages) = mpsc::channel::<Vec<u8>>();
        let unsent = Arc::new(AtomicUsize::new(0));
        let left = unsent.clone();
        thread::Builder::new().spawn(move || {
            for bytes in messages {
                // The child may have closed its input. If it has ended, the end of its output will show that.
                _ = input.write_all(&bytes);
                left.fetch_sub(bytes.len(), Relaxed);
            }
        })?;
        Ok(Self {
            input: Some(sender),
            output: read_ahead(output),
            unsent,
            received: Vec::new(),
            last_read: Instant::now(),
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            self.unsent.fetch_add(bytes.len(), Relaxed);
            _ = input.send(bytes.into());
        }
    }

    pub fn unsent(&self) -> usize {
        self.unsent.load(Relaxed)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn wait(&mut self, longest: Duration) -> io::Result<()> {
        match self.output.recv_timeout(longest) {
            Ok(mut chunk) => {
                self.last_read = chunk.read_at;
                self.received.append(&mut chunk.bytes);
                Ok(())
            }
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}
