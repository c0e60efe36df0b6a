//! Picks the boards of a lesson. Each costs the start of a process, so they are few, and each is
//! the one that tests the most that those before it have not.

use super::boards::draw;
use super::facets::{Facet, facets};
use super::scope::Scope;
use crate::chess::Position;
use crate::chess::random::Random;
use crate::text::Bundled;
use hashbrown::HashSet;

/// How many boards are drawn to choose the fixed ones from, and how many of those are asked at most.
const FIXED: (usize, usize) = (3000, 38);
/// The same for the boards that change with the seed.
const SEEDED: (usize, usize) = (60, 2);

/// The fixed boards, and then those of the seed. Only those that are `usable` are taken.
pub fn syllabus(scope: Scope<'_>, seed: u64, usable: &dyn Fn(&Position) -> bool) -> Vec<Position> {
    // The bundled suite of rules has the cases that chance seldom finds.
    let named = Bundled::RULES.cases(None).into_iter().map(|case| case.position);
    let named = named.flat_map(|position| [position.mirrored(), position]);
    let drawn = |seed: u64, count: usize| {
        let mut random = Random::new(seed);
        (0..count).filter_map(move |_| draw(scope, &mut random))
    };
    let fit = |position: &Position| scope.suits(position) && usable(position);
    let mut fixed = cover(scope, named.chain(drawn(0, FIXED.0)).filter(fit), FIXED.1);
    // The richest come first, but for one: a board that hangs a generator cannot be made smaller.
    let smallest = (0..fixed.len()).min_by_key(|&index| fixed[index].occupied().len());
    smallest.into_iter().for_each(|index| fixed[..=index].rotate_right(1));
    fixed.extend(cover(scope, drawn(!seed, SEEDED.0).filter(fit), SEEDED.1));
    fixed
}

/// Up to `most` of the boards, until no other has a new facet.
fn cover(scope: Scope<'_>, boards: impl Iterator<Item = Position>, most: usize) -> Vec<Position> {
    type Facets = HashSet<Facet, foldhash::fast::FixedState>;
    let with_facets = |board: Position| (facets(scope, &board).into_iter().collect(), board);
    let mut left: Vec<(Facets, Position)> = boards.map(with_facets).collect();
    let mut chosen = Vec::new();
    while chosen.len() < most {
        left.retain(|(new, _)| !new.is_empty());
        let Some((tested, board)) = left.iter().max_by_key(|(new, _)| new.len()).cloned() else {
            break;
        };
        left.iter_mut().for_each(|(new, _)| new.retain(|facet| !tested.contains(facet)));
        chosen.push(board);
    }
    chosen
}
