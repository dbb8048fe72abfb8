//! `--queries`: picks some of a scenario's queries, spread evenly over its buckets.

use std::collections::BTreeMap;

/// Given each query's bucket, says which queries are picked. Every bucket gives one query before any gives two.
pub fn pick(buckets: &[Option<u32>], wanted: usize) -> Vec<bool> {
    let mut by_bucket: BTreeMap<Option<u32>, Vec<usize>> = BTreeMap::new();
    for (query, &bucket) in buckets.iter().enumerate() {
        by_bucket.entry(bucket).or_default().push(query);
    }
    let mut open: Vec<&Vec<usize>> = by_bucket.values().collect();
    let mut is_picked = vec![false; buckets.len()];
    let mut left = wanted;
    let mut round = 0;
    while left > 0 && !open.is_empty() {
        let count = left.min(open.len());
        for index in 0..count {
            // The picks are the middles of `count` equal parts.
            let bucket = open[(2 * index + 1) * open.len() / (2 * count)];
            is_picked[bucket[round]] = true;
        }
        left -= count;
        round += 1;
        open.retain(|bucket| bucket.len() > round);
    }
    is_picked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(buckets: &[u32], wanted: usize) -> Vec<u32> {
        let is_picked = pick(&Vec::from_iter(buckets.iter().copied().map(Some)), wanted);
        let pairs = buckets.iter().zip(is_picked);
        pairs.filter(|pair| pair.1).map(|pair| *pair.0).collect()
    }

    #[test]
    fn a_large_bucket_gets_no_more_than_its_turn() {
        let buckets = [0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 5];
        assert_eq!(picked(&buckets, 3), [1, 3, 5]);
        assert_eq!(picked(&buckets, 8), [0, 0, 1, 1, 2, 3, 4, 5]);
        assert_eq!(picked(&buckets, 99), buckets);
    }
}
