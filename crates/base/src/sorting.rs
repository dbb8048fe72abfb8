//! One sort for the cold code that orders numbered things, such as edges.
//!
//! Each call of `sort_by_key` compiles the whole of the sort again for its closure, which adds to the first build.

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
