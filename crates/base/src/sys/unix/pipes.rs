//! Pipe I/O that never blocks for longer than the caller allows.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read, Write},
    net::Shutdown,
    os::{
        fd::{AsFd, OwnedFd},
        unix::{
            fs::{FileTypeExt, OpenOptionsExt},
            net::UnixStream,
        },
    },
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command},
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, ioctl_fionbio},
};

/// The default capacity of a pipe on Linux.
const PIPE_BYTES: usize = 64 << 10;

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "/dev/stdin";

/// How long a read waits for a socket on standard input, before it is [`io::ErrorKind::WouldBlock`].
const SOCKET_PATIENCE: Duration = Duration::from_millis(10);

/// Opens a file without blocking, as opening a named pipe otherwise would until it has a writer. The pipe reads as
/// empty until a writer comes, and as [`io::ErrorKind::WouldBlock`] while the writer sends nothing. A regular file
/// reads as usual. See pipe(7).
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    if path == STANDARD_INPUT {
        // A socket, which Node gives its children, cannot be opened by its path. Only a socket takes a timeout.
        let input = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        if input.set_read_timeout(Some(SOCKET_PATIENCE)).is_ok() {
            return Ok(OwnedFd::from(input).into());
        }
    }
    File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
}

pub fn is_pipe(file: &File) -> bool {
    file.metadata()
        .is_ok_and(|metadata| metadata.file_type().is_fifo())
}

/// A two-way connection to a child process. A read that has waited too long is [`io::ErrorKind::WouldBlock`].
pub struct Channel(UnixStream);

impl Channel {
    /// Starts `command` with the other end of a new channel in place of its standard error.
    pub fn to_child(mut command: Command, patience: Duration) -> io::Result<(Self, Child)> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(patience))?;
        // Dropping the command closes our copy of the child's end, or we would never see that end close.
        let child = command.stderr(OwnedFd::from(theirs)).spawn()?;
        Ok((Self(ours), child))
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    pub fn close_input(&mut self) {
        _ = self.0.shutdown(Shutdown::Write);
    }

    pub fn close(&mut self) {
        _ = self.0.shutdown(Shutdown::Both);
    }
}

impl Read for Channel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

/// What the parent sends through its [`Channel`]. The child answers on its standard error.
pub fn input_from_parent() -> io::Result<File> {
    Ok(io::stderr().as_fd().try_clone_to_owned()?.into())
}

/// A child's input and output. Input that the child has not read yet is buffered, so writing never blocks.
pub struct Duplex {
    input: Option<ChildStdin>,
    output: ChildStdout,
    unsent: VecDeque<u8>,
    chunk: Vec<u8>,
    pub received: Vec<u8>,
    pub last_read: Instant,
}

impl Duplex {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        Ok(Self {
            input: Some(input),
            output,
            unsent: VecDeque::new(),
            chunk: vec![0; PIPE_BYTES],
            received: Vec::new(),
            last_read: Instant::now(),
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.write_some();
    }

    pub fn unsent(&self) -> usize {
        self.unsent.len()
    }

    pub fn close_input(&mut self) {
        self.input = None;
        self.unsent.clear();
    }

    /// Waits until either pipe is ready, and reads or writes it. The end of output is [`io::ErrorKind::UnexpectedEof`].
    pub fn wait(&mut self, longest: Duration) -> io::Result<()> {
        let timeout = Timespec::try_from(longest).map_err(io::Error::other)?;
        let mut pipes = vec![PollFd::new(&self.output, PollFlags::IN)];
        if let Some(input) = &self.input
            && !self.unsent.is_empty()
        {
            pipes.push(PollFd::new(input, PollFlags::OUT));
        }
        match poll(&mut pipes, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if !pipes[0].revents().is_empty() {
            let length = self.output.read(&mut self.chunk)?;
            self.last_read = Instant::now();
            if length == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.received.extend_from_slice(&self.chunk[..length]);
        }
        self.write_some();
        Ok(())
    }

    fn write_some(&mut self) {
        while let Some(input) = &mut self.input
            && !self.unsent.is_empty()
        {
            match input.write(self.unsent.as_slices().0) {
                Ok(length) => _ = self.unsent.drain(..length),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // The child has closed its input. If it has ended, the end of its output will show that.
                Err(_) => self.close_input(),
            }
        }
    }
}
