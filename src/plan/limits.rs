//! Limits on time and memory, as people type them.

use std::{fmt, str::FromStr, time::Duration};

use bytesize::ByteSize;

use crate::text_form::serde_as_text;

/// `60s`, `5min`, a bare number of seconds, or `0` for none. A longer limit is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timeout {
    After(Duration),
    Never,
}

impl Timeout {
    pub const fn seconds(seconds: u64) -> Self {
        Timeout::After(Duration::from_secs(seconds))
    }

    pub fn duration(self) -> Option<Duration> {
        match self {
            Timeout::After(duration) => Some(duration),
            Timeout::Never => None,
        }
    }
}

impl FromStr for Timeout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bare = text
            .parse()
            .ok()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        match bare.or_else(|| humantime::parse_duration(text).ok()) {
            Some(Duration::ZERO) => Ok(Timeout::Never),
            Some(duration) => Ok(Timeout::After(duration)),
            None => Err(format!(
                "{text:?} is no time: write 500ms, 60s, 5min, 2h, or 0 for no limit"
            )),
        }
    }
}

impl fmt::Display for Timeout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        humantime::format_duration(self.duration().unwrap_or_default()).fmt(f)
    }
}

/// A number of bytes. `8G` is 8 GiB, as in Slurm and `ulimit`; `8GB` is decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Memory(pub u64);

impl FromStr for Memory {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_short = text.ends_with(|unit: char| "KMGT".contains(unit.to_ascii_uppercase()));
        match if is_short {
            format!("{text}iB")
        } else {
            text.into()
        }
        .parse()
        {
            Ok(ByteSize(bytes @ 1..)) if !text.ends_with(|digit: char| digit.is_ascii_digit()) => {
                Ok(Self(bytes))
            }
            _ => Err(format!(
                "{text:?} is no amount of memory: write a number and a unit, such as 500M or 8G"
            )),
        }
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let units = [("G", 30), ("M", 20), ("K", 10)];
        let (unit, shift) = units
            .into_iter()
            .find(|&(_, shift)| self.0.trailing_zeros() >= shift)
            .unwrap_or(("B", 0));
        write!(f, "{}{unit}", self.0 >> shift)
    }
}

serde_as_text!(Timeout, Memory);
