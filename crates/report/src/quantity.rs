//! The kinds of number that a report shows, and the units that they are shown in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Seconds,
    Bytes,
    /// A number without a unit, such as nodes.
    Plain,
}

/// A unit such as `ms` or `KiB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayUnit {
    pub name: &'static str,
    /// The seconds or bytes in one.
    size: f64,
}

impl Quantity {
    pub fn unit_for(self, value: f64) -> DisplayUnit {
        const KIB: f64 = 1024.0;
        // A unit begins just below 1, so that what rounds up reads 1.00 ms and not 1000 µs.
        let (name, size) = match (self, value) {
            (Quantity::Plain, _) => ("", 1.0),
            (Quantity::Seconds, 7200.0..) => ("h", 3600.0),
            (Quantity::Seconds, 120.0..) => ("min", 60.0),
            (Quantity::Seconds, 0.9995..) => ("s", 1.0),
            (Quantity::Seconds, 0.9995e-3..) => ("ms", 1e-3),
            (Quantity::Seconds, 0.9995e-6..) => return DisplayUnit::MICROSECONDS,
            (Quantity::Seconds, _) => ("ns", 1e-9),
            (Quantity::Bytes, _) if value >= KIB.powi(3) => ("GiB", KIB.powi(3)),
            (Quantity::Bytes, _) if value >= KIB.powi(2) => ("MiB", KIB.powi(2)),
            (Quantity::Bytes, _) if value >= KIB => ("KiB", KIB),
            (Quantity::Bytes, _) => ("B", 1.0),
        };
        DisplayUnit { name, size }
    }

    /// One unit for all values from `least` to `most`. Leading zeros are cheaper than long runs of digits, so it leans
    /// to the larger unit.
    pub fn unit_for_range(self, least: f64, most: f64) -> DisplayUnit {
        self.unit_for(((least * most).sqrt() * 5.0).min(most))
    }

    /// The name of a column of bare numbers.
    pub fn column(self, title: &str) -> String {
        match self {
            Quantity::Seconds => format!("{title} (s)"),
            Quantity::Bytes => format!("{title} (bytes)"),
            Quantity::Plain => title.into(),
        }
    }

    /// Three significant digits, in the unit that suits.
    pub fn show(self, value: f64) -> String {
        self.unit_for(value).show(value)
    }
}

impl DisplayUnit {
    pub const MICROSECONDS: Self = Self {
        name: "µs",
        size: 1e-6,
    };

    pub fn show(self, value: f64) -> String {
        format!("{} {}", self.number(value), self.name)
            .trim_end()
            .into()
    }

    /// The value in this unit, without the unit's name.
    pub fn number(self, value: f64) -> String {
        three_digits(value / self.size)
    }
}

/// Three significant digits, or all before the point.
pub fn three_digits(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    // The last factor makes what rounds up to 100 count as 100.
    let first_digit = (value.abs() * 1.0005).log10().floor();
    let decimals = (2.0 - first_digit).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}
