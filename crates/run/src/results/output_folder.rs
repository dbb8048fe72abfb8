//! Writes files into a folder that may also hold the user's own.
//!
//! A hidden manifest in the folder has the checksum of each file that was written there. Only a file that still has
//! its checksum is ever replaced or removed.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use gridsweep_base::{Context, Result, sys::files, usage_error};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

const MANIFEST: &str = ".gridsweep-files";

/// The kinds of output. They can share a folder, and none removes the files of another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OutputKind {
    Feedback,
    Figures,
    Slurm,
    Stress,
}

pub struct OutputFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The checksum of each file, by its name.
type Checksums = BTreeMap<String, String>;
type Manifest = BTreeMap<OutputKind, Checksums>;

/// Makes `new` the folder's output of this kind, and removes what is left of the earlier one.
///
/// If that would replace a file that the user wrote or edited, it refuses before it changes anything.
pub fn write_output(folder: &Path, kind: OutputKind, new: &[OutputFile]) -> Result<()> {
    let mut manifest = read_manifest(folder);
    let earlier = manifest.remove(&kind).unwrap_or_default();
    let checksums: Checksums = new
        .iter()
        .map(|file| (file.name.clone(), checksum(&file.bytes)))
        .collect();
    for (name, wanted) in &checksums {
        check_replaceable(&folder.join(name), wanted, earlier.get(name))?;
    }

    fs::create_dir_all(folder)
        .with_context(|| format!("cannot create the folder {}", folder.display()))?;
    remove_stale(folder, &earlier, &checksums)?;
    for file in new {
        replace(folder, &file.name, &file.bytes)?;
    }
    manifest.insert(kind, checksums);
    replace(
        folder,
        MANIFEST,
        &serde_json::to_vec_pretty(&manifest).map_err(io::Error::from)?,
    )
}

/// A file that already has the `wanted` checksum loses nothing, whoever wrote it.
fn check_replaceable(path: &Path, wanted: &str, written: Option<&String>) -> Result<()> {
    let Some(found) = checksum_on_disk(path)? else {
        return Ok(());
    };
    let cause = match written {
        _ if found == wanted => return Ok(()),
        Some(written) if found == *written => return Ok(()),
        Some(_) => "has been edited since gridsweep wrote it",
        None => "is in the way, and gridsweep has no record of writing it",
    };
    usage_error!(
        "{} {cause}: move or remove it, or name another folder",
        path.display()
    )
}

/// Without a manifest that can be read, every file counts as the user's.
fn read_manifest(folder: &Path) -> Manifest {
    let bytes = fs::read(folder.join(MANIFEST)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// An earlier file that has been edited is the user's now, and stays.
fn remove_stale(folder: &Path, earlier: &Checksums, new: &Checksums) -> Result<()> {
    for (name, written) in earlier {
        let path = folder.join(name);
        let is_in_folder = Path::new(name).file_name() == Some(name.as_ref());
        let is_stale = !new.contains_key(name);
        if is_in_folder && is_stale && checksum_on_disk(&path)?.as_ref() == Some(written) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    Ok(())
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// `None` if nothing has this path. A folder or a link has a checksum that matches no file's.
fn checksum_on_disk(path: &Path) -> Result<Option<String>> {
    let found = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Ok(entry) if !entry.is_file() => Ok(String::new()),
        _ => fs::read(path).map(|bytes| checksum(&bytes)),
    };
    found
        .map(Some)
        .with_context(|| format!("cannot read {}", path.display()))
}

fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    files::replace(folder, name, |out| out.write_all(bytes))
        .with_context(|| format!("cannot write {}", folder.join(name).display()))
}
