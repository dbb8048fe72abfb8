//! Statistics that one slow sample cannot spoil.

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    let (lower_middle, upper_middle) = (values.len().checked_sub(1)? / 2, values.len() / 2);
    let mut nth = |index| *values.select_nth_unstable_by(index, f64::total_cmp).1;
    Some(f64::midpoint(nth(lower_middle), nth(upper_middle)))
}

/// The median absolute deviation, unscaled. It is `None` for a single value.
pub fn mad(values: &[f64]) -> Option<f64> {
    if values.len() < 2 {
        return None;
    }
    let centre = median(values.to_vec())?;
    median(values.iter().map(|value| (value - centre).abs()).collect())
}

/// The least value that at least this share of the sorted values do not exceed.
pub fn percentile(sorted: &[f64], share: f64) -> Option<f64> {
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.max(1) - 1).copied()
}

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The least-squares slope of the second value against the first, both as logarithms: the power by which it grows.
pub fn power_law(points: &[(f64, f64)]) -> Option<f64> {
    let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().map(|(x, y)| (x.ln(), y.ln())).unzip();
    let (mean_x, mean_y) = (mean(&xs)?, mean(&ys)?);
    let mut covariance = 0.0;
    let mut variance = 0.0;
    for (x, y) in xs.into_iter().zip(ys) {
        covariance += (x - mean_x) * (y - mean_y);
        variance += (x - mean_x).powi(2);
    }
    (variance > 1e-12).then(|| covariance / variance)
}

pub fn least(values: &[f64]) -> Option<f64> {
    values.iter().copied().reduce(f64::min)
}

pub fn geometric_mean(values: &[f64]) -> Option<f64> {
    if values.is_empty() {
        return None;
    }
    let sum_of_logs: f64 = values.iter().map(|value| value.ln()).sum();
    Some((sum_of_logs / values.len() as f64).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_neither_median_nor_mad() {
        assert_eq!(median(vec![3.0, 1.0, 900.0, 2.0, 4.0]), Some(3.0));
        assert_eq!(median(vec![4.0, 1.0, 2.0, 900.0]), Some(3.0));
        assert_eq!(mad(&[3.0, 1.0, 900.0, 2.0, 4.0]), Some(1.0));
    }

    #[test]
    fn what_was_not_measured_is_none() {
        assert_eq!(
            (median(vec![]), mad(&[1.0]), least(&[]), geometric_mean(&[])),
            (None, None, None, None)
        );
    }

    #[test]
    fn a_percentile_is_one_of_the_values_and_a_square_grows_by_two() {
        let values = Vec::from_iter((1..=200).map(f64::from));
        assert_eq!(percentile(&values, 0.99), Some(198.0));
        let slope = power_law(&[(10.0, 3.0), (20.0, 12.0), (50.0, 75.0)]).unwrap();
        assert!((slope - 2.0).abs() < 1e-9);
    }

    #[test]
    fn the_geometric_mean_cancels_opposite_ratios() {
        assert_eq!(geometric_mean(&[4.0, 0.25]), Some(1.0));
    }
}
