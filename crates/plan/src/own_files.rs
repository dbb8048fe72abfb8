//! Which files belong to a submission. For the journal of an old release, that depends on the plan's other programs.

use std::path::{self, Path, PathBuf};

use super::{
    entries::Plan,
    program::{Program, Provenance},
};

impl Program {
    /// The absolute path of a submission's file, or of its folder if it has one to itself. Other programs have none.
    pub fn own_files(&self, plan: &Plan) -> Option<PathBuf> {
        match &self.provenance {
            Some(Provenance::Command) => None,
            Some(Provenance::Folder { own }) => path::absolute(self.folder.join(own)).ok(),
            None if self.looks_like_submission() => self.infer_own_files(plan),
            None => None,
        }
    }

    fn infer_own_files(&self, plan: &Plan) -> Option<PathBuf> {
        // A name such as `ada/Main` comes from a pattern with a folder, which may or may not be one student's.
        let file = self.file();
        let folder = file.parent()?;
        let programs = plan.programs.iter().map(Program::file);
        let left_out = plan
            .left_out
            .iter()
            .flat_map(|file| path::absolute(&file.path));
        let is_shared = programs
            .chain(left_out)
            .any(|other| other != file && other.starts_with(folder));
        if Path::new(&self.name).iter().count() > 1 && !is_shared {
            return Some(folder.into());
        }
        Some(file)
    }
}
