//! Limits on time, memory and counts, as people type them.

use std::{fmt, num::NonZeroUsize, str::FromStr, time::Duration};

use bytesize::ByteSize;
use gridsweep_base::{InvalidValue, invalid_value, text_form::serde_as_text};
use serde::{Deserialize, Serialize};

use super::setting::Item;

/// A time limit: `60s`, `5min`, a bare number of seconds, or `0` for none. A longer limit compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Timeout {
    After(Duration),
    #[default]
    Never,
}

impl Timeout {
    /// A duration of zero means no limit.
    pub fn new(duration: Duration) -> Self {
        if duration.is_zero() {
            Timeout::Never
        } else {
            Timeout::After(duration)
        }
    }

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
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let duration = match text.parse() {
            Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            Err(_) => humantime::parse_duration(text).ok(),
        };
        match duration {
            Some(duration) => Ok(Timeout::new(duration)),
            None => Err(invalid_value!(
                "{text:?} is not a time: write 500ms, 60s, 5min, 2h, or 0 for no limit"
            )),
        }
    }
}

impl fmt::Display for Timeout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        humantime::format_duration(self.duration().unwrap_or_default()).fmt(f)
    }
}

/// A share that is written as a percentage: `2%` is 0.02.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percent(f64);

impl Percent {
    /// The percentage for a share such as 0.02.
    pub fn from_share(share: f64) -> Self {
        Self(share)
    }

    /// The share, which is 0.02 for `2%`.
    pub fn share(self) -> f64 {
        self.0
    }
}

impl FromStr for Percent {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        match text.strip_suffix('%').map(|number| number.trim().parse()) {
            Some(Ok(percent @ 0.0..1e9)) => Ok(Self(percent / 100.0)),
            _ => Err(invalid_value!(
                "{text:?} is not a percentage: write one such as 2%"
            )),
        }
    }
}

impl fmt::Display for Percent {
    /// Rounds to six decimals, so that 0.07 is not shown as 7.000000000000001%.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", (self.0 * 1e8).round() / 1e6)
    }
}

serde_as_text!(Percent);

/// A number of bytes. `8G` is 8 GiB, as in Slurm and `ulimit`; `8GB` is decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Memory(pub u64);

impl Default for Memory {
    fn default() -> Self {
        Self(u64::MAX)
    }
}

impl FromStr for Memory {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let mut spelt_out = text.to_string();
        if text.to_ascii_uppercase().ends_with(['K', 'M', 'G', 'T']) {
            spelt_out += "iB";
        }
        // A bare `8` is more likely gigabytes than bytes, so it is refused.
        let has_unit = !text.ends_with(|symbol: char| symbol.is_ascii_digit());
        match spelt_out.parse() {
            Ok(ByteSize(bytes)) if has_unit && bytes > 0 => Ok(Self(bytes)),
            _ => Err(invalid_value!(
                "{text:?} is not an amount of memory: write a number and a unit, such as 500M or 8G"
            )),
        }
    }
}

/// Writes the amount in the largest unit that keeps it exact.
impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (unit, size) in [("G", 1 << 30), ("M", 1 << 20), ("K", 1 << 10)] {
            if self.0.is_multiple_of(size) {
                return write!(f, "{}{unit}", self.0 / size);
            }
        }
        write!(f, "{}B", self.0)
    }
}

serde_as_text!(Timeout, Memory);

/// A whole number of 1 or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Positive(pub NonZeroUsize);

impl Positive {
    pub fn get(self) -> usize {
        self.0.get()
    }
}

impl Default for Positive {
    fn default() -> Self {
        Self(NonZeroUsize::MIN)
    }
}

impl FromStr for Positive {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let number = text.parse().map(Self);
        number.map_err(|_| invalid_value!("{text:?} is not a whole number of 1 or more"))
    }
}

impl Item for Positive {}
