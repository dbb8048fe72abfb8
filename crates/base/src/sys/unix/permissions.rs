//! Who may run, read and write a file.

use std::{
    fs::{self, File, Permissions, TryLockError},
    io,
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
};

use tempfile::NamedTempFile;

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// Gives a folder's owner every permission, and others none.
pub fn make_private(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

/// Copies a symbolic link itself, and not what it leads to.
pub fn copy_link(from: &Path, to: &Path) -> io::Result<()> {
    symlink(fs::read_link(from)?, to)
}

/// A temporary file with the permissions of any new file. By default it would be private.
pub fn shared_temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
}

/// Opens or makes a file to read and write, and keeps out others who call this. Readers are not kept out.
pub fn open_as_only_writer(path: &Path) -> Result<File, TryLockError> {
    let file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)
        .map_err(TryLockError::Error)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
        // Some cluster file systems have no locks, and the file is still of use there.
        _ => Ok(file),
    }
}
