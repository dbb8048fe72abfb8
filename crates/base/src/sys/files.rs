//! Files that are replaced in one step, and files that have no name.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::Path,
};

use super::permissions;

/// Writes `folder/name` so that a reader sees the old file or the new one, never a part, even after a power cut.
pub fn replace(
    folder: &Path,
    name: &str,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let draft = permissions::shared_temporary_file(folder)?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.flush()?;
    drop(out);
    // Otherwise the new name can reach the disk before the contents do.
    draft.as_file().sync_data()?;
    draft.persist(folder.join(name))?;
    Ok(())
}

/// A file that holds `bytes`, is ready to be read, and is gone once it is closed.
pub fn unnamed(bytes: &[u8]) -> io::Result<File> {
    // Landlock lets a program open a file in memory again as /dev/stdin, and not one on a disk.
    #[cfg(target_os = "linux")]
    let mut file = File::from(rustix::fs::memfd_create(
        "input",
        rustix::fs::MemfdFlags::CLOEXEC,
    )?);
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

/// Whether the file system of `folder` keeps its files in memory. Only Linux can tell.
#[cfg(target_os = "linux")]
pub fn is_in_memory(folder: &Path) -> bool {
    // From statfs(2).
    const TMPFS_MAGIC: u32 = 0x0102_1994;
    const RAMFS_MAGIC: u32 = 0x8584_58f6;
    rustix::fs::statfs(folder)
        .is_ok_and(|system| matches!(system.f_type as u32, TMPFS_MAGIC | RAMFS_MAGIC))
}

#[cfg(not(target_os = "linux"))]
pub fn is_in_memory(_: &Path) -> bool {
    false
}

/// Flushes a folder's entries to disk. Some file systems cannot, and that is no reason to fail.
pub fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}
