//! Least squares: the cost of each kind of work, from the times of trees that mix them.

use super::statistics::student_t;
use std::array::from_fn;

/// How much of each kind of work a tree holds, and the seconds that it took.
pub type Timing<const N: usize> = ([f64; N], f64);

pub struct Regression<const N: usize> {
    /// The seconds for one piece of each kind of work.
    costs: [f64; N],
    /// For each timing, how far the costs would move without it.
    pulls: Vec<[f64; N]>,
    /// The sum of the squares of the errors that are left, each as a share of its time.
    pub misfit: f64,
}

impl<const N: usize> Regression<N> {
    /// Noise is a share of a time, so each timing is divided by its own seconds, and is fitted to 1.
    pub fn of(timings: &[Timing<N>]) -> Regression<N> {
        let rows: Vec<_> =
            timings.iter().map(|(work, seconds)| work.map(|it| it / seconds)).collect();
        let inverse: [[f64; N]; N] =
            inverse(from_fn(|i| from_fn(|j| rows.iter().map(|row| row[i] * row[j]).sum())));
        let solve = |right: &[f64; N]| inverse.map(|line| dot(&line, right));
        let costs = solve(&from_fn(|i| rows.iter().map(|row| row[i]).sum()));
        let pull = |row: &[f64; N]| {
            let direction = solve(row);
            let (residual, leverage) = (1.0 - dot(row, &costs), dot(row, &direction));
            direction.map(|it| it * residual / (1.0 - leverage).max(1e-6))
        };
        let misfit = rows.iter().map(|row| (1.0 - dot(row, &costs)).powi(2)).sum();
        Regression { costs, pulls: rows.iter().map(pull).collect(), misfit }
    }

    /// The seconds that this much work would take. An amount may be negative, for a difference.
    pub fn seconds(&self, work: &[f64; N]) -> f64 {
        dot(work, &self.costs)
    }

    /// Half the width of the 95% interval of those seconds. It is found by leaving out each timing
    /// in turn (the jackknife), so it also grows where an engine does not fit the model.
    pub fn noise(&self, work: &[f64; N]) -> f64 {
        let variance: f64 = self.pulls.iter().map(|pull| dot(work, pull).powi(2)).sum();
        student_t(self.pulls.len().saturating_sub(N)) * variance.sqrt()
    }
}

fn dot<const N: usize>(left: &[f64; N], right: &[f64; N]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Gauss-Jordan elimination in place, for a symmetric matrix with no negative eigenvalue.
fn inverse<const N: usize>(mut matrix: [[f64; N]; N]) -> [[f64; N]; N] {
    // A slightly larger diagonal lets two kinds of work that always come together share one cost.
    (0..N).for_each(|i| matrix[i][i] = matrix[i][i] * (1.0 + 1e-9) + 1e-9);
    for i in 0..N {
        let pivot = std::mem::replace(&mut matrix[i][i], 1.0);
        let line = matrix[i].map(|it| it / pivot);
        for other in &mut matrix {
            let factor = std::mem::take(&mut other[i]);
            *other = from_fn(|j| other[j] - factor * line[j]);
        }
        matrix[i] = line;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;

    #[test]
    fn known_costs_are_found_and_the_interval_holds_them_19_times_in_20() {
        let (random, costs, mut held) = (&mut Random::new(1), [3e-8, 2e-9, 5e-7], 0);
        for _ in 0..400 {
            let mut timing = |_| {
                let work = [1e4, 3e5, 1e3].map(|most| most * random.fraction());
                (work, dot(&work, &costs) * (0.95 + 0.1 * random.fraction()))
            };
            let fit = Regression::of(&(0..40).map(&mut timing).collect::<Vec<_>>());
            let (error, noise) =
                (fit.seconds(&[0.0, 0.0, 1.0]) - costs[2], fit.noise(&[0.0, 0.0, 1.0]));
            assert!(noise < 0.2 * costs[2]);
            held += u32::from(error.abs() < noise);
        }
        assert!((368..=394).contains(&held), "{held}");
    }

    #[test]
    fn work_that_always_comes_together_or_never_does_no_harm() {
        let timing = |it| ([f64::from(it), f64::from(2 * it), 0.0], f64::from(it) * 1e-3);
        let fit = Regression::of(&(1..9).map(timing).collect::<Vec<_>>());
        assert!((fit.seconds(&[1.0, 2.0, 7.0]) - 1e-3).abs() < 1e-8);
    }
}
