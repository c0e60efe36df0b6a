//! The bugs that a search tries: each mistake, from its full reach down to a few limits.

use super::bug::Bug;
use super::catalogue::Mistake;
use super::reach::Reach;

/// A narrower reach would fit too much by chance.
pub const MAX_LIMITS: usize = 3;

impl Mistake {
    /// The reaches that are tried, by their number of limits. Where there are many aspects to
    /// choose from, two limits are the most.
    pub fn reaches(self) -> Vec<Vec<Reach>> {
        let mut levels = vec![vec![Reach::FULL]];
        let most = if self.aspects().len() > 4 { MAX_LIMITS - 1 } else { MAX_LIMITS };
        for &aspect in self.aspects() {
            levels.resize((levels.len() + 1).min(most + 1), Vec::new());
            for level in (1..levels.len()).rev() {
                let narrower: Vec<_> =
                    levels[level - 1].iter().flat_map(|it| it.narrowed(aspect)).collect();
                levels[level].extend(narrower);
            }
        }
        levels
    }
}

impl Bug {
    /// The same with one limit less, in each way.
    pub(super) fn wider(self) -> impl Iterator<Item = Bug> {
        self.reach.aspects().map(move |it| Bug { reach: self.reach.without(it), ..self })
    }

    /// All that are tried, in the order of the catalogue.
    pub fn all() -> impl Iterator<Item = Bug> {
        Mistake::ALL.iter().flat_map(|&mistake| {
            mistake.reaches().into_iter().flatten().map(move |reach| Bug { mistake, reach })
        })
    }
}
