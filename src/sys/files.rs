//! Permissions, and replacing a file in one step.

use std::{
    fs::{self, File, Permissions},
    io::{self, BufWriter, Write},
    os::unix::fs::PermissionsExt,
    path::Path,
};

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// Writes `folder/name` so that a reader sees the old file or the new one, never a part, even after a power cut.
pub fn replace(
    folder: &Path,
    name: &str,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // A temporary file is private by default. These are the permissions of any new file, before the umask.
    let draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.flush()?;
    drop(out);
    // Otherwise the new name can reach the disk before the contents do.
    draft.as_file().sync_data()?;
    draft.persist(folder.join(name))?;
    Ok(())
}

/// Flushes a folder's entries to disk. Some file systems cannot, and that is no reason to fail.
pub fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}
