//! The cost of a route in fixed point, so that sums of √2 compare the same in any order.

/// A length, with 32 bits after the binary point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl Cost {
    pub const ZERO: Cost = Cost(0);
    pub const STRAIGHT: Cost = Cost(1 << 32);
    /// √2, rounded up.
    pub const DIAGONAL: Cost = Cost((std::f64::consts::SQRT_2 * (1u64 << 32) as f64) as u64 + 1);
    /// Above the cost of any route, so that the first route found improves on it. Nothing may be added to it.
    pub const UNREACHED: Cost = Cost(u64::MAX);

    pub fn length(self) -> f64 {
        self.0 as f64 / Self::STRAIGHT.0 as f64
    }

    /// The difference, unless `other` is the greater.
    pub fn checked_sub(self, other: Cost) -> Option<Cost> {
        self.0.checked_sub(other.0).map(Cost)
    }

    pub fn times(self, steps: u32) -> Cost {
        Cost(self.0 * u64::from(steps))
    }
}

impl std::ops::Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost(self.0 + other.0)
    }
}

impl std::ops::Sub for Cost {
    type Output = Cost;

    fn sub(self, other: Cost) -> Cost {
        Cost(self.0 - other.0)
    }
}
