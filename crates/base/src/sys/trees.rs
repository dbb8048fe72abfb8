//! Copying and removing folders that an untrusted program has filled. No link inside them is ever followed.

use std::{fs, io, path::Path};

use super::permissions;

/// Copies a file, a link or a folder. What is already at `to` stays, and two folders are merged.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let kind = fs::symlink_metadata(from)?.file_type();
    match fs::symlink_metadata(to) {
        Ok(existing) if existing.is_dir() && kind.is_dir() => {}
        Ok(_) => return Ok(()),
        Err(_) if kind.is_dir() => fs::create_dir(to)?,
        Err(_) if kind.is_file() => return fs::copy(from, to).map(drop),
        Err(_) if kind.is_symlink() => return permissions::copy_link(from, to),
        // Reading a named pipe would never end.
        Err(_) => return Ok(()),
    }
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}

/// Makes `original` appear at `path` too. On Windows that is a copy, since few users there may make a link.
pub fn link(original: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, path);
    #[cfg(windows)]
    return copy(&original.canonicalize()?, path);
}

/// Removes a folder, even if a program has taken away the permission to.
pub fn remove(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|_| {
        unlock(folder)?;
        fs::remove_dir_all(folder)
    })
}

/// Removes all that is at `path` or below it, but for the folders that `stays` names.
pub fn clear(path: &Path, stays: &dyn Fn(&Path) -> bool) -> io::Result<()> {
    let kind = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        found => found?.file_type(),
    };
    if !kind.is_dir() {
        // Windows removes a link to a folder as it does a folder.
        return fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
    if !stays(path) {
        return remove(path);
    }
    permissions::make_private(path)?;
    for entry in fs::read_dir(path)? {
        clear(&entry?.path(), stays)?;
    }
    Ok(())
}

fn unlock(folder: &Path) -> io::Result<()> {
    permissions::make_private(folder)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            unlock(&entry.path())?;
        }
    }
    Ok(())
}
