//! `--pairs`: where a map's queries come from, in place of a scenario.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use gridsweep_base::{InvalidValue, invalid_value};
use gridsweep_solve::grid::Numbering;
use serde::{Deserialize, Serialize};

use super::limits::Positive;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pairs {
    /// This many random pairs that have a route.
    Random(Positive),
    /// Every ordered pair of two open squares.
    All,
    /// A file of `ROW COL ROW COL` lines.
    File { path: PathBuf, numbering: Numbering },
}

impl Pairs {
    /// Makes a file's path relative to `base`, the folder of the plan file that names it.
    pub fn rebase(&mut self, base: &Path) {
        if let Pairs::File { path, .. } = self {
            *path = base.join(&path);
        }
    }
}

impl FromStr for Pairs {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        if text == "all" {
            return Ok(Pairs::All);
        }
        if text.is_empty() || text.parse::<f64>().is_ok_and(f64::is_finite) {
            return match text.parse() {
                Ok(count) => Ok(Pairs::Random(count)),
                Err(_) => Err(invalid_value!(
                    "{text:?} is not a number of pairs: write one such as 100, or all, or a file"
                )),
            };
        }
        Ok(Pairs::File {
            path: text.into(),
            numbering: Numbering::FromOne,
        })
    }
}
