//! An exact sum of products of counts, with no big integer in the inner loop.
//!
//! Limb i of one count times limb j of another belongs to place i + j. Each place's products are added up in 192 bits,
//! and the places are joined once, at the end.

use num_bigint::BigUint;

use super::{columns::ColumnMap, counters::Counters};

#[derive(Clone, Default)]
pub struct ProductSum {
    places: Vec<Sum192>,
}

impl ProductSum {
    /// Adds the product of each count of `from` with the count of `to` that `map` links it to.
    pub fn add_rows(&mut self, from: &Counters, map: &ColumnMap, to: &Counters) {
        match from {
            Counters::Narrow(words) => self.add_to_row(Limbs::narrow(words), map, to),
            Counters::Wide { limbs, width } => self.add_to_row(Limbs::wide(limbs, *width), map, to),
        }
    }

    fn add_to_row<V: Word>(&mut self, from: Limbs<V>, map: &ColumnMap, to: &Counters) {
        match to {
            Counters::Narrow(words) => self.add_limbs(from, map, Limbs::narrow(words)),
            Counters::Wide { limbs, width } => {
                self.add_limbs(from, map, Limbs::wide(limbs, *width))
            }
        }
    }

    fn add_limbs<V: Word, W: Word>(&mut self, from: Limbs<V>, map: &ColumnMap, to: Limbs<W>) {
        let places = from.width + to.width - 1;
        if self.places.len() < places {
            self.places.resize(places, Sum192::default());
        }
        let columns = from.words.len() / from.width;
        if places == 1 {
            // A local copy can stay in CPU registers.
            let mut sum = self.places[0];
            map.for_each_link(columns, |a, b| {
                sum.add_product(from.words[a].into(), to.words[b].into());
            });
            self.places[0] = sum;
            return;
        }
        map.for_each_link(columns, |a, b| {
            for (place, &limb) in from.of(a).iter().enumerate() {
                for (sum, &other) in self.places[place..].iter_mut().zip(to.of(b)) {
                    sum.add_product(limb.into(), other.into());
                }
            }
        });
    }

    pub fn total(&self) -> BigUint {
        let mut total = BigUint::ZERO;
        for place in self.places.iter().rev() {
            total = (total << u64::BITS) + (BigUint::from(place.high) << u128::BITS) + place.low;
        }
        total
    }
}

trait Word: Copy + Into<u64> {}
impl Word for u32 {}
impl Word for u64 {}

/// A common view of narrow and wide counters.
struct Limbs<'c, W> {
    words: &'c [W],
    width: usize,
}

impl<'c, W> Limbs<'c, W> {
    fn narrow(words: &'c [W]) -> Self {
        Self::wide(words, 1)
    }

    fn wide(words: &'c [W], width: u32) -> Self {
        let width = width as usize;
        Self { words, width }
    }

    fn of(&self, index: usize) -> &[W] {
        &self.words[index * self.width..][..self.width]
    }
}

#[derive(Clone, Copy, Default)]
struct Sum192 {
    low: u128,
    high: u64,
}

impl Sum192 {
    #[inline]
    fn add_product(&mut self, a: u64, b: u64) {
        let (low, carried) = self.low.overflowing_add(u128::from(a) * u128::from(b));
        self.low = low;
        self.high += u64::from(carried);
    }
}
