//! Sorts for cold code, which are compiled only once.
//!
//! Each call of `sort_by_key` compiles the whole of the sort again for its closure, which adds to the first build.

use std::cmp::Ordering;

use easy_ext::ext;

/// Stable sorts that take more time than those of `std`, and less code.
#[ext(ColdSort)]
impl<T> [T] {
    pub fn cold_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_to_sort(self.len(), &|one, other| compare(&self[one], &self[other]));
        for (place, partner) in swaps.into_iter().enumerate() {
            self.swap(place, partner);
        }
    }

    pub fn cold_sort_by_key<Key: Ord>(&mut self, key_of: impl Fn(&T) -> Key) {
        self.cold_sort_by(|one, other| key_of(one).cmp(&key_of(other)));
    }
}

/// For each place of a list in turn, the place to swap it with so that the list ends up sorted.
fn swaps_to_sort(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..length {
        // An item that stood at an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// Sorts `indices` by their keys. The sort is stable, and asks for each key once.
pub fn sort_indices(indices: &mut [usize], key_of: &dyn Fn(usize) -> usize) {
    let mut keyed = Vec::with_capacity(indices.len());
    for (position, &index) in indices.iter().enumerate() {
        keyed.push((key_of(index), position, index));
    }
    keyed.sort_unstable();
    for (place, (_, _, index)) in indices.iter_mut().zip(keyed) {
        *place = index;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cold_sort_gives_the_order_of_a_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..100 {
            let mut ours = Vec::from_iter((0..length).map(|place| (rng.u8(..10), place)));
            let mut expected = ours.clone();
            ours.cold_sort_by_key(|&(key, _)| key);
            expected.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, expected);
        }
    }
}
