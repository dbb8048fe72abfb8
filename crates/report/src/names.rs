//! The names of a run's instances, less the folder that they share.

use std::collections::{BTreeSet, HashMap};

use gridsweep_run::{
    results::Run,
    units::{InstanceKind, UnitHeader},
};

/// A longer name keeps only its last folder, if no other then reads the same.
const LONGEST_PATH: usize = 40;

pub struct Names<'r> {
    /// With its last `/`, or empty.
    pub shared_folder: &'r str,
    /// How many mazes have each last folder and file name.
    endings: HashMap<&'r str, usize>,
}

impl<'r> Names<'r> {
    pub fn of(run: &'r Run) -> Self {
        let headers = run.units.iter().map(|unit| &unit.header);
        let mazes = headers.filter(|header| header.kind() != InstanceKind::Board);
        let mut paths: BTreeSet<&str> = mazes.map(|header| header.instance.as_str()).collect();
        paths.extend(run.unreadable.iter().map(|file| file.instance.as_str()));

        let mut shared_folder = folder_of(paths.first().unwrap_or(&""));
        let mut endings = HashMap::new();
        for path in paths {
            while !path.starts_with(shared_folder) {
                shared_folder = folder_of(&shared_folder[..shared_folder.len() - 1]);
            }
            *endings.entry(ending_of(path)).or_default() += 1;
        }
        // `./` keeps a file from passing for a board or a formula.
        if shared_folder == "./" || shared_folder == "/" {
            shared_folder = "";
        }
        Self {
            shared_folder,
            endings,
        }
    }

    pub fn path(&self, path: &str) -> String {
        let rest = path.strip_prefix(self.shared_folder).unwrap_or(path);
        let ending = ending_of(rest);
        if rest.len() > LONGEST_PATH && ending != rest && self.endings.get(ending) == Some(&1) {
            return format!(".../{ending}");
        }
        rest.into()
    }

    pub fn instance(&self, header: &UnitHeader) -> String {
        let name = self.path(&header.instance);
        match header.block {
            Some(block) => format!("{name} block {block}"),
            None => name,
        }
    }

    /// The folder that holds a maze, as the name of its family.
    pub fn family(&self, header: &UnitHeader) -> String {
        if header.kind() == InstanceKind::Board {
            return "boards".into();
        }
        let name = self.path(&header.instance);
        let folder = match folder_of(&name) {
            "" => folder_of(ending_of(&header.instance)),
            own => own,
        };
        folder.strip_suffix('/').unwrap_or(".").into()
    }
}

/// With its last `/`, or empty.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The last folder and the file's name.
fn ending_of(path: &str) -> &str {
    let slash = path.rmatch_indices('/').nth(1);
    &path[slash.map_or(0, |(index, _)| index + 1)..]
}
