//! The cost of a route.

/// The cost of a route in fixed point, so that sums of √2 compare the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl Cost {
    pub const ZERO: Cost = Cost(0);
    pub const STRAIGHT: Cost = Cost(1 << 32);
    pub const DIAGONAL: Cost = Cost((std::f64::consts::SQRT_2 * (1u64 << 32) as f64) as u64 + 1);
    pub const UNREACHED: Cost = Cost(u64::MAX);

    pub fn length(self) -> f64 {
        self.0 as f64 / Self::STRAIGHT.0 as f64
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
