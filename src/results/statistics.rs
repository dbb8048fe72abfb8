//! Statistics that one slow sample cannot spoil.

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(f64::midpoint(values[(values.len() - 1) / 2], upper))
}

/// The median absolute deviation, unscaled. One value has none.
pub fn mad(values: &[f64]) -> Option<f64> {
    if values.len() < 2 {
        return None;
    }
    let centre = median(values.to_vec())?;
    median(values.iter().map(|value| (value - centre).abs()).collect())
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
    fn the_geometric_mean_cancels_opposite_ratios() {
        assert_eq!(geometric_mean(&[4.0, 0.25]), Some(1.0));
    }
}
