//! Replacing a file in one step.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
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

/// Flushes a folder's entries to disk. Some file systems cannot, and that is no reason to fail.
pub fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}
