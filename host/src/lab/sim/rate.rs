//! How often something happened, and how far that figure can be trusted.

use serde::Serialize;
use std::fmt;

/// A 95% confidence interval reaches this many standard deviations to each side.
pub const Z_95: f64 = 1.96;

/// How often something happened, with its 95% confidence interval by Wilson's method.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Rate {
    pub count: u64,
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    pub fn of(count: u64, total: u64) -> Self {
        let hits = count as f64;
        let total = total.max(1) as f64;
        let z_squared = Z_95 * Z_95;

        let centre = hits + z_squared / 2.0;
        let spread = Z_95 * (hits * (total - hits) / total + z_squared / 4.0).sqrt();
        let low = ((centre - spread) / (total + z_squared)).clamp(0.0, 1.0);
        let high = ((centre + spread) / (total + z_squared)).clamp(0.0, 1.0);
        Self { count, rate: hits / total, low, high }
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = self.rate * 100.0;
        let low = self.low * 100.0;
        let high = self.high * 100.0;
        write!(f, "{} ({rate:.1}%; 95% interval {low:.1}% to {high:.1}%)", self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::Rate;

    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(Rate::of(10, 100).to_string(), "10 (10.0%; 95% interval 5.5% to 17.4%)");
        assert_eq!(Rate::of(0, 10).to_string(), "0 (0.0%; 95% interval 0.0% to 27.8%)");
    }
}
