//! Who may run, read and write a file.

use std::{
    fs::{File, TryLockError},
    io,
    os::windows::fs::OpenOptionsExt,
    path::Path,
};

use tempfile::NamedTempFile;
use windows_sys::Win32::{
    Foundation::ERROR_SHARING_VIOLATION, Storage::FileSystem::FILE_SHARE_READ,
};

/// The kinds of file that the standard library can start.
const EXECUTABLE_EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && EXECUTABLE_EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The folder for temporary files is the user's own already.
pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A link is left out, since making one takes a privilege that few users have.
pub fn copy_link(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

pub fn shared_temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// A lock would keep readers out too, and a file that is opened to append cannot be cut short.
pub fn open_as_only_writer(path: &Path) -> Result<File, TryLockError> {
    let mut options = File::options();
    options
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .share_mode(FILE_SHARE_READ);
    options.open(path).map_err(|error| {
        if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) {
            TryLockError::WouldBlock
        } else {
            TryLockError::Error(error)
        }
    })
}
