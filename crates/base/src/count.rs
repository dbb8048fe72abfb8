//! An exact count.

use std::{fmt, str::FromStr};

use easy_ext::ext;
use num_bigint::BigUint;

use crate::{InvalidValue, invalid_value, text_form::serde_as_text};

/// An exact count of any size. Make one from an integer, or parse its decimal digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

#[ext(CountExt)]
impl Count {
    pub fn from_big(number: BigUint) -> Self {
        Self(number)
    }

    pub fn as_big(&self) -> &BigUint {
        &self.0
    }

    pub fn as_big_mut(&mut self) -> &mut BigUint {
        &mut self.0
    }

    pub fn into_big(self) -> BigUint {
        self.0
    }

    pub fn is(&self, number: u64) -> bool {
        u64::try_from(&self.0) == Ok(number)
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.bits().div_ceil(8) as usize
    }

    /// A uniformly random number below this count, which must not be 0.
    pub fn random_below(&self, rng: &mut fastrand::Rng) -> BigUint {
        let bits = self.0.bits();
        let mut bytes = vec![0; bits.div_ceil(8) as usize];
        loop {
            rng.fill(&mut bytes);
            let number = BigUint::from_bytes_le(&bytes) >> (bits.next_multiple_of(8) - bits);
            if number < self.0 {
                return number;
            }
        }
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Most counts fit a word, which prints far faster.
        match u64::try_from(&self.0) {
            Ok(small) => small.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

impl FromStr for Count {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        // Most counts fit a word, which parses far faster.
        if let Ok(small) = text.parse::<u64>() {
            return Ok(small.into());
        }
        text.parse()
            .map(Self)
            .map_err(|_| invalid_value!("{text:?} is not a count: write its decimal digits"))
    }
}

serde_as_text!(Count);
