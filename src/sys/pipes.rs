//! Reading a file that may be a pipe, without ever waiting longer than the caller likes.

use std::{
    fs::File,
    io,
    os::unix::fs::{FileTypeExt, OpenOptionsExt},
    path::Path,
};

/// Opening a named pipe would wait for a writer. Opened this way, it reads as empty until one comes, and as
/// [`io::ErrorKind::WouldBlock`] while that has nothing to say. A regular file reads as usual. See pipe(7).
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
}

pub fn is_pipe(file: &File) -> bool {
    file.metadata().is_ok_and(|it| it.file_type().is_fifo())
}
