//! Joins the shards of a plan into one run.

use std::path::{Path, PathBuf};

use gridsweep_run::results::merge;

use super::{error::Error, results::Results};

/// The outcome of [`Results::merge`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The joined run.
    pub results: Results,
    /// What keeps the run from being whole, such as a shard that is missing or unfinished.
    pub gaps: Vec<String>,
    /// The reasons not to compare the shards with each other, such as different machines.
    pub warnings: Vec<String>,
}

impl Results {
    /// Joins the run folders of one plan's shards into the new or empty folder `out`, as `gridsweep merge` does.
    ///
    /// ```
    /// use gridsweep::{Request, Results};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let shards = ["one", "two"].map(|name| folder.path().join(name));
    /// for (shard, out) in ["1/2", "2/2"].into_iter().zip(&shards) {
    ///     let sweep = Request::new().board(3, 3).board(3, 4).samples(1);
    ///     sweep.set("shard", shard).out(out).run()?;
    /// }
    ///
    /// let merged = Results::merge(&shards, folder.path().join("whole"))?;
    /// assert!(merged.gaps.is_empty() && merged.results.is_finished());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(shards: &[impl AsRef<Path>], out: impl AsRef<Path>) -> Result<Merged, Error> {
        if shards.is_empty() {
            return Err(Error::usage("there is nothing to merge: name a run folder"));
        }
        let shards = Vec::from_iter(shards.iter().map(|shard| PathBuf::from(shard.as_ref())));
        let merged = merge(&shards, out.as_ref())?;
        Ok(Merged {
            results: Self::publish(merged.folder)?,
            gaps: merged.findings.gaps,
            warnings: merged.findings.warnings,
        })
    }
}
