//! An exact sum of products of counts, with no big integer in the inner loop.
//!
//! Limb i of one count times limb j of another belongs to place i + j. Each place's products are added up in 192 bits,
//! and the places are joined once, at the end.

use num_bigint::BigUint;

use super::{adding::LANES, columns::ColumnMap, counters::Counters};

#[derive(Clone, Default)]
pub struct ProductSum {
    places: Vec<Sum192>,
}

impl ProductSum {
    /// Adds the product of each count of `from` with the count of `to` that `map` links it to.
    pub fn add_rows(&mut self, from: &Counters, map: &ColumnMap, to: &Counters) {
        match from {
            Counters::Narrow { words, .. } => self.add_to_row(Limbs::narrow(words), map, to),
            Counters::Wide { limbs, width, .. } => {
                self.add_to_row(Limbs::wide(limbs, *width), map, to)
            }
        }
    }

    fn add_to_row<V: Word>(&mut self, from: Limbs<V>, map: &ColumnMap, to: &Counters) {
        match (to, to.lanes()) {
            (Counters::Narrow { words, .. }, 1) => {
                self.add_limbs::<1, _, _>(from, map, Limbs::narrow(words))
            }
            (Counters::Narrow { words, .. }, _) => {
                self.add_limbs::<LANES, _, _>(from, map, Limbs::narrow(words))
            }
            (Counters::Wide { limbs, width, .. }, 1) => {
                self.add_limbs::<1, _, _>(from, map, Limbs::wide(limbs, *width))
            }
            (Counters::Wide { limbs, width, .. }, _) => {
                self.add_limbs::<LANES, _, _>(from, map, Limbs::wide(limbs, *width))
            }
        }
    }

    fn add_limbs<const N: usize, V: Word, W: Word>(
        &mut self,
        from: Limbs<V>,
        map: &ColumnMap,
        to: Limbs<W>,
    ) {
        let places = from.width + to.width - 1;
        if self.places.len() < places {
            self.places.resize(places, Sum192::default());
        }
        let (from_words, to_words) = (from.words.as_chunks::<N>().0, to.words.as_chunks::<N>().0);
        for i in 0..from.width {
            for j in 0..to.width {
                // A local copy can stay in CPU registers.
                let mut sum = self.places[i + j];
                map.for_each_link(from_words.len() / from.width, |a, b| {
                    sum.add_products(&from_words[a * from.width + i], &to_words[b * to.width + j]);
                });
                self.places[i + j] = sum;
            }
        }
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
}

#[derive(Clone, Copy, Default)]
struct Sum192 {
    low: u128,
    high: u64,
}

impl Sum192 {
    #[inline(always)]
    fn add_products<const N: usize, V: Word, W: Word>(&mut self, from: &[V; N], to: &[W; N]) {
        let products = from
            .iter()
            .zip(to)
            .map(|(&a, &b)| u128::from(a.into()) * u128::from(b.into()));
        if size_of::<V>() == size_of::<u32>() && size_of::<W>() == size_of::<u32>() {
            // Narrow counts have their top bits clear, so the products of all lanes fit one limb.
            self.add(products.map(|product| product as u64).sum::<u64>().into());
        } else {
            products.for_each(|product| self.add(product));
        }
    }

    #[inline(always)]
    fn add(&mut self, number: u128) {
        let (low, carried) = self.low.overflowing_add(number);
        self.low = low;
        self.high += u64::from(carried);
    }
}
