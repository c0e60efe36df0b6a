//! A mistake with its reach, and the set of them that one engine has.

use super::catalogue::Mistake;
use super::reach::{Context, Limit, Reach};
use std::cell::RefCell;
use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

/// A classic mistake, made only within some reach. It is written like `no-castling:black:queenside`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bug {
    pub mistake: Mistake,
    pub reach: Reach,
}

impl Bug {
    /// In how many aspects it is limited.
    pub fn limits(self) -> usize {
        self.reach.aspects().count()
    }

    /// What the engine does wrong, and what to change.
    pub fn explanation(self) -> String {
        let Bug { mistake, reach } = self;
        let what = mistake.description();
        let what = match reach {
            Reach::FULL => what.to_owned(),
            _ => format!("Only {}: {}{}", reach.words(), what[..1].to_lowercase(), &what[1..]),
        };
        format!("{what} {}", mistake.fix())
    }
}

impl From<Mistake> for Bug {
    fn from(mistake: Mistake) -> Bug {
        Bug { mistake, reach: Reach::FULL }
    }
}

impl fmt::Display for Bug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.mistake.id())?;
        self.reach.limits().try_for_each(|limit| write!(f, ":{}", limit.id()))
    }
}

impl FromStr for Bug {
    type Err = String;

    fn from_str(text: &str) -> Result<Bug, String> {
        let mut words = text.split(':');
        let id = words.next().unwrap_or_default();
        let mistake = Mistake::from_id(id).ok_or(format!("`{id}` is not in the catalogue"))?;
        let limits = || mistake.aspects().iter().flat_map(|aspect| aspect.limits());
        let narrow = |reach: Reach, word: &str| match limits().find(|it| it.id() == word) {
            Some(&limit) => Ok(reach.with(limit)),
            None if mistake.aspects().is_empty() => Err(format!("{id} takes no limit")),
            None => {
                let ids: Vec<_> = limits().map(|it| it.id()).collect();
                Err(format!("`{word}` is no limit of {id}; use {}", ids.join(", ")))
            }
        };
        Ok(Bug { mistake, reach: words.try_fold(Reach::FULL, narrow)? })
    }
}

/// A set of mistakes, each with one reach. It plays chess as an engine with all of them would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mistakes {
    set: u128,
    reaches: [Reach; Mistake::ALL.len()],
    /// Whether one of them is gross. The openings for such a mistake are not noted.
    is_gross: bool,
}

const _: () = assert!(Mistake::ALL.len() <= 128, "a set has one bit for each mistake");

impl Mistakes {
    pub const NONE: Mistakes =
        Mistakes { set: 0, reaches: [Reach::FULL; Mistake::ALL.len()], is_gross: false };

    /// Whether this mistake is among them, with whatever reach.
    pub fn has(&self, mistake: Mistake) -> bool {
        self.set >> mistake as u32 & 1 != 0
    }

    /// Whether they make this mistake in this context.
    pub fn makes(&self, mistake: Mistake, context: Context) -> bool {
        self.has(mistake) && self.reaches[mistake as usize].covers(context)
    }

    /// These, and one more.
    pub fn with(mut self, bug: impl Into<Bug>) -> Mistakes {
        let Bug { mistake, reach } = bug.into();
        self.set |= 1 << mistake as u32;
        self.reaches[mistake as usize] = reach;
        self.is_gross |= mistake.is_gross();
        self
    }

    /// In the order of the catalogue.
    pub fn iter(&self) -> impl Iterator<Item = Bug> {
        let present = Mistake::ALL.iter().filter(|&&mistake| self.has(mistake));
        present.map(|&mistake| Bug { mistake, reach: self.reaches[mistake as usize] })
    }

    /// Whether any of them changes the moves, and not just the counting.
    pub fn break_rules(&self) -> bool {
        self.iter().any(|bug| bug.mistake.breaks_rules())
    }

    /// Whether each of them is among the others too, with the same reach or a narrower one.
    pub fn include(&self, others: &Mistakes) -> bool {
        let is_wider = |bug: Bug| bug.reach.includes(others.reaches[bug.mistake as usize]);
        self.set & !others.set == 0 && self.iter().all(is_wider)
    }

    /// Whether they may take one of these openings. If not, they play by the rules there.
    pub fn may_take(&self, openings: &Openings) -> bool {
        let mut shared = self.set & openings.mistakes;
        while shared != 0 {
            let mistake = shared.trailing_zeros() as usize;
            if self.reaches[mistake].covers(openings.contexts[mistake % SLOTS]) {
                return true;
            }
            shared &= shared - 1;
        }
        self.is_gross
    }
}

impl Default for Mistakes {
    fn default() -> Mistakes {
        Mistakes::NONE
    }
}

impl<B: Into<Bug>> FromIterator<B> for Mistakes {
    fn from_iter<I: IntoIterator<Item = B>>(bugs: I) -> Mistakes {
        bugs.into_iter().fold(Mistakes::NONE, Mistakes::with)
    }
}

impl<B: Into<Bug>> From<B> for Mistakes {
    fn from(bug: B) -> Mistakes {
        Mistakes::NONE.with(bug)
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|bug| bug.to_string()).collect::<Vec<_>>().join(" + "))
    }
}

impl fmt::Debug for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The contexts of each mistake would take too much room, so several mistakes share a slot.
const SLOTS: usize = 6;

/// The mistakes that could have been made somewhere, and in what kinds of context. It may claim
/// too much, which only costs time, and never too little.
#[derive(Clone, Copy, Debug, Default)]
pub struct Openings {
    mistakes: u128,
    contexts: [Context; SLOTS],
}

impl BitOr for Openings {
    type Output = Openings;

    fn bitor(self, other: Openings) -> Openings {
        Openings {
            mistakes: self.mistakes | other.mistakes,
            contexts: std::array::from_fn(|slot| self.contexts[slot] | other.contexts[slot]),
        }
    }
}

/// Plays by some mistakes, and notes every opening for one, whether it takes it or not.
///
/// The rules ask it only where a mistake would change their answer. So any mistake that it was
/// never asked about would have changed nothing.
pub struct Player<'a> {
    mistakes: &'a Mistakes,
    openings: RefCell<Openings>,
}

impl Player<'_> {
    pub fn new(mistakes: &Mistakes) -> Player<'_> {
        Player { mistakes, openings: RefCell::default() }
    }

    /// Whether it makes this mistake here.
    pub(super) fn errs(&self, mistake: Mistake, context: Context) -> bool {
        let (mut openings, slot) = (self.openings.borrow_mut(), mistake as usize % SLOTS);
        openings.mistakes |= 1 << mistake as u32;
        openings.contexts[slot] = openings.contexts[slot] | context;
        self.mistakes.makes(mistake, context)
    }

    /// Whether it makes this mistake, and only within this limit.
    pub(super) fn is_limited(&self, mistake: Mistake, limit: Limit) -> bool {
        let has_limit = |bug: Bug| bug.reach.limits().any(|it| it == limit);
        self.mistakes.iter().any(|bug| bug.mistake == mistake && has_limit(bug))
    }

    /// Whether it has a gross mistake. Only then is it asked about those, which saves much time.
    #[inline]
    pub(super) fn is_gross(&self) -> bool {
        self.mistakes.is_gross
    }

    /// All so far.
    pub fn openings(&self) -> Openings {
        *self.openings.borrow()
    }
}
