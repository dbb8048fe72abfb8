//! The lengths of walks, in moves: which of them count, and a count for each.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive, str::FromStr, sync::Arc};

use easy_ext::ext;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::{CountExt, InvalidValue, count::Count, invalid_value, text_form::serde_as_text};

/// A range of lengths from `min` moves to `max`. It is written `6`, `4..8`, `4..` or `..8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LengthRange {
    pub min: u32,
    pub max: u32,
}

impl LengthRange {
    pub const ANY: Self = Self {
        min: 0,
        max: u32::MAX,
    };

    pub fn new(lengths: RangeInclusive<u32>) -> Result<Self, InvalidValue> {
        let (min, max) = lengths.into_inner();
        if min > max {
            return Err(invalid_value!(
                "the lengths {min}..{max} run backwards: put the smaller number first"
            ));
        }
        Ok(Self { min, max })
    }

    pub fn is_any(&self) -> bool {
        *self == Self::ANY
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    #[inline]
    pub fn contains(self, moves: u32) -> bool {
        (self.min..=self.max).contains(&moves)
    }

    /// The lengths that are in both ranges. There may be none.
    pub fn within(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }
}

impl Default for LengthRange {
    fn default() -> Self {
        Self::ANY
    }
}

impl fmt::Display for LengthRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { min, max } = *self;
        match max {
            _ if min == max => write!(f, "{min}"),
            u32::MAX => write!(f, "{min}.."),
            _ => write!(f, "{min}..{max}"),
        }
    }
}

impl FromStr for LengthRange {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let (min, max) = text.split_once("..").unwrap_or((text, text));
        let number = |word: &str, if_unset: u32| {
            match word.trim() {
            "" if text.contains(|symbol: char| symbol.is_ascii_digit()) => Ok(if_unset),
            word => word.parse().map_err(|_| {
                invalid_value!("{text:?} is not a length: write a number of moves such as 6, or a range such as 4..8")
            }),
        }
        };
        Self::new(number(min, 0)?..=number(max, u32::MAX)?)
    }
}

/// The options of a problem that concern lengths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Lengths {
    #[serde(rename = "length", skip_serializing_if = "LengthRange::is_any")]
    pub range: LengthRange,
    /// Whether an answer has a count for each length.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_length: bool,
}

impl Lengths {
    pub fn are_ignored(&self) -> bool {
        *self == Self::default()
    }

    /// The range, unless it is every length.
    pub fn limit(self) -> Option<LengthRange> {
        (!self.range.is_any()).then_some(self.range)
    }
}

/// A count for each length that has any walks. As text it is `4:16 6:24`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LengthCounts(
    /// Symmetric starts share one map.
    Arc<BTreeMap<u32, Count>>,
);

impl LengthCounts {
    /// Each length in moves with its count, the shortest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Count)> {
        self.0.iter().map(|(&moves, count)| (moves, count))
    }

    /// The walks of all lengths.
    pub fn total(&self) -> Count {
        Count(self.0.values().map(|count| &count.0).sum())
    }
}

#[ext(LengthCountsExt)]
impl LengthCounts {
    pub fn add(&mut self, moves: u32, walks: impl Into<BigUint>) {
        let walks = walks.into();
        if walks != BigUint::ZERO {
            Arc::make_mut(&mut self.0).entry(moves).or_default().0 += walks;
        }
    }

    pub fn keep(&mut self, range: LengthRange) {
        Arc::make_mut(&mut self.0).retain(|&moves, _| range.contains(moves));
    }

    pub fn heap_bytes(&self) -> usize {
        // The nodes of a tree that was filled in order are about half empty.
        let entry_bytes = 2 * size_of::<(u32, Count)>();
        self.0
            .values()
            .map(|count| entry_bytes + count.heap_bytes())
            .sum()
    }
}

/// Counts of the same length add up.
impl FromIterator<(u32, Count)> for LengthCounts {
    fn from_iter<I: IntoIterator<Item = (u32, Count)>>(counts: I) -> Self {
        let mut all = Self::default();
        for (moves, count) in counts {
            all.add(moves, count.0);
        }
        all
    }
}

impl fmt::Display for LengthCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pairs = self.iter().map(|(moves, count)| format!("{moves}:{count}"));
        f.write_str(&Vec::from_iter(pairs).join(" "))
    }
}

impl FromStr for LengthCounts {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let pair = |word: &str| {
            let (moves, count) = word.split_once(':')?;
            Some((moves.parse().ok()?, count.parse().ok()?))
        };
        let pairs: Option<Self> = text.split_whitespace().map(pair).collect();
        pairs.ok_or_else(|| {
            invalid_value!(
                "{text:?} is not a list of counts by length: write LENGTH:COUNT, as in 4:16 6:24"
            )
        })
    }
}

serde_as_text!(LengthRange, LengthCounts);
