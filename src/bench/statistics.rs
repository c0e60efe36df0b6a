//! Telling a difference from noise. All samples are positive, and there is at least one.

pub fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

pub fn geometric_mean(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample.ln()).sum::<f64>() / samples.len() as f64).exp()
}

/// Half the distance from the lowest sample to the highest, as a share of the median.
pub fn spread(samples: &[f64]) -> f64 {
    let (low, high) = samples
        .iter()
        .fold((f64::MAX, 0.0_f64), |(low, high), &sample| (low.min(sample), high.max(sample)));
    (high - low) / 2.0 / median(samples)
}

/// How one rate compares with another.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Change {
    /// New over old.
    pub ratio: f64,
    /// The 95% confidence interval runs from `ratio / margin` to `ratio * margin`.
    pub margin: f64,
    /// Whether that interval leaves out 1.
    pub beyond_noise: bool,
}

impl Change {
    pub fn new(ratio: f64, margin: f64) -> Change {
        Change { ratio, margin, beyond_noise: ratio.ln().abs() > margin.ln() }
    }

    /// For samples taken in alternation. What slows one of a pair slows the other, and cancels.
    pub fn paired(old: &[f64], new: &[f64]) -> Change {
        let ratios = quotients(new, old);
        Change::new(geometric_mean(&ratios), margin(&ratios))
    }

    /// For samples from two benchmarks, by Welch's t-test.
    pub fn unpaired(old: &[f64], new: &[f64]) -> Change {
        let [of_old, of_new] = [old, new].map(squared_error);
        let part = |error: f64, samples: &[f64]| error * error / (samples.len() - 1) as f64;
        let freedom = (of_old + of_new).powi(2) / (part(of_old, old) + part(of_new, new));
        // With no spread at all that is no number, and any degree of freedom gives the same.
        let margin = (student_t(freedom.max(1.0) as usize) * (of_old + of_new).sqrt()).exp();
        Change::new(geometric_mean(new) / geometric_mean(old), margin)
    }

    pub fn interval(self) -> [f64; 2] {
        [self.ratio / self.margin, self.ratio * self.margin]
    }
}

/// Yes or no, if the evidence is for just one of them.
pub fn decide(is_no: bool, is_yes: bool) -> Option<bool> {
    (is_no != is_yes).then_some(is_yes)
}

/// Run by run.
pub fn quotients(dividends: &[f64], divisors: &[f64]) -> Vec<f64> {
    dividends.iter().zip(divisors).map(|(dividend, divisor)| dividend / divisor).collect()
}

/// That of the geometric mean of some samples, as in a [`Change`].
pub fn margin(samples: &[f64]) -> f64 {
    (student_t(samples.len().max(2) - 1) * squared_error(samples).sqrt()).exp()
}

/// The square of the standard error of the mean of the logarithms.
fn squared_error(samples: &[f64]) -> f64 {
    let (mean, count) = (geometric_mean(samples).ln(), samples.len() as f64);
    samples.iter().map(|sample| (sample.ln() - mean).powi(2)).sum::<f64>()
        / (count - 1.0).max(1.0)
        / count
}

/// The 97.5% point of Student's t-distribution.
pub fn student_t(freedom: usize) -> f64 {
    const FEW: [f64; 6] = [f64::INFINITY, 12.706, 4.303, 3.182, 2.776, 2.571];
    let inverse = 1.0 / freedom as f64;
    FEW.get(freedom).copied().unwrap_or(1.96 + 2.372 * inverse + 3.2 * inverse * inverse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn student_t_matches_the_printed_tables() {
        for (freedom, printed) in [(6, 2.447), (9, 2.262), (20, 2.086), (100, 1.984)] {
            assert!((student_t(freedom) - printed).abs() < 0.005, "{freedom}");
        }
    }

    /// The logarithms have the variances 2.5 and 10, so 5.9 degrees of freedom, for which the
    /// printed tables have 2.571.
    #[test]
    fn welchs_interval_is_the_one_worked_by_hand() {
        let [old, new] =
            [1.0, 2.0].map(|step| [1.0, 2.0, 3.0, 4.0, 5.0].map(|it: f64| (it * step).exp()));
        let Change { ratio, margin, .. } = Change::unpaired(&old, &new);
        assert!((ratio.ln() - 3.0).abs() < 1e-9);
        assert!((margin.ln() - 2.571 * 2.5_f64.sqrt()).abs() < 1e-9);
    }

    #[test]
    fn pairing_finds_a_small_gain_on_a_drifting_machine() {
        let (old, new) = ([100.0, 80.0, 120.0, 90.0, 110.0], [102.0, 81.7, 122.3, 91.9, 112.1]);
        assert!(Change::paired(&old, &new).beyond_noise);
        assert!(!Change::unpaired(&old, &new).beyond_noise);
        assert!(!Change::paired(&old, &[103.0, 78.0, 121.0, 88.0, 113.0]).beyond_noise);
        assert_eq!((median(&old), spread(&old)), (100.0, 0.2));
    }
}
