//! The engine's hash keys: one position has one key, and two positions have two.
//!
//! A `journal` keeps the nodes. When it is full, and at the end, their `pairs` are sorted to find those
//! that break either rule. `terms` then says why, with the help of `equations`.

mod equations;
mod journal;
mod pairs;
mod terms;

use super::fault::{Fault, Flaw, KeyFlaw, Role, Route, Step};
use super::groups::Groups;
use crate::chess::Position;
use crate::debug::Part;
use foldhash::{HashMap, HashSet};
use journal::{Entry, Journal, Trees, Visit, route};
use pairs::{Pairs, identity, may_hide_en_passant, sort_out};
use terms::Terms;

/// Keys are compared within runs of so many nodes, which take 400 MB.
const MAX_NODES: usize = 10_000_000;
/// If fewer than one node in so many is a repeat, most kinds of move are not tested by one.
const RARE: usize = 50;
/// To see whether the random numbers have changed, so many positions of so many trees are compared.
const MIN_OFFSETS: usize = 8;
const MAX_OFFSETS: usize = 64;
const MAX_TREES: usize = 1000;

#[derive(Default)]
pub struct Keys {
    /// Whether the engine leaves out an en-passant square that allows no capture.
    pub drops_en_passant: bool,
    /// Whether enough positions have come up twice to test the keys.
    pub has_transposition: bool,
    /// The way to the present node, with which a new journal begins.
    path: Vec<Visit>,
    journal: Journal,
    pairs: Pairs,
    terms: Terms,
    has_clash: bool,
}

impl Keys {
    #[inline(always)]
    pub fn visit(
        &mut self,
        line: u64,
        ply: usize,
        step: Step,
        position: &Position,
        key: Option<u64>,
    ) {
        let entry = Entry::new(line, ply, Some(step), key);
        self.path.truncate(ply);
        self.path.push(Visit { entry, position: position.clone() });
        let first_new = match key {
            _ if !self.journal.entries.is_empty() => ply,
            Some(_) => 0,
            None => return,
        };
        for at in first_new..=ply {
            let (above, node) = (&self.path[..at], &self.path[at]);
            self.journal.push(node);
            if let Some(key) = node.entry.key() {
                self.pairs.add(above, node, key, self.drops_en_passant, &mut self.terms);
            }
        }
    }

    /// For an undo that has left another key, from which the next moves start.
    pub fn replace(&mut self, line: u64, ply: usize, key: u64) {
        let entry = &mut self.path[ply].entry;
        *entry = Entry::new(entry.line, ply, entry.step, Some(key));
        if (1..MAX_NODES).contains(&self.journal.size()) {
            self.journal.entries.push(Entry::new(line, ply, None, Some(key)));
        }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.journal.size() >= MAX_NODES
    }

    pub fn finish(&mut self, groups: &mut Groups) {
        self.flush(groups);
        self.explain(groups);
    }

    fn explain(&mut self, groups: &mut Groups) {
        let (terms, is_wrong) =
            (std::mem::take(&mut self.terms), std::mem::take(&mut self.has_clash));
        terms
            .explain(is_wrong)
            .into_iter()
            .for_each(|(fault, times)| groups.add_many(fault, times));
    }

    /// Holds the keys of the journal against each other, and empties it.
    pub fn flush(&mut self, groups: &mut Groups) {
        let (journal, mut pairs) =
            (std::mem::take(&mut self.journal), std::mem::take(&mut self.pairs));
        let trees = journal.trees();
        if pairs.has_guessed && self.drops_en_passant {
            (pairs.sure, self.terms) = Default::default();
            pairs = Pairs::of(trees, true, &mut self.terms);
        }
        let clashes = sort_out(&mut pairs.sure);
        if !has_new_numbers(trees, &clashes) {
            return self.judge(trees, pairs, clashes, groups);
        }
        self.terms = Terms::default();
        drop(pairs);
        for tree in trees.each() {
            let mut pairs = Pairs::of(tree, self.drops_en_passant, &mut self.terms);
            let clashes = sort_out(&mut pairs.sure);
            self.judge(tree, pairs, clashes, groups);
            self.explain(groups);
        }
    }

    /// The pairs are sorted, and `clashes` are the identities that have several keys.
    fn judge(
        &mut self,
        trees: Trees<'_>,
        mut pairs: Pairs,
        clashes: HashSet<u64>,
        groups: &mut Groups,
    ) {
        let repeats = pairs.sure.windows(2).filter(|it| it[0].0 == it[1].0).count();
        self.has_transposition |= repeats * RARE > pairs.sure.len();
        if !clashes.is_empty() {
            self.has_clash = true;
            self.find_differences(trees, &clashes, groups);
        }
        pairs.sure.dedup();
        pairs.sure.append(&mut pairs.unsure);
        find_collisions(trees, pairs.sure, groups);
    }

    /// Blames each node whose position has had another key.
    fn find_differences(&self, trees: Trees<'_>, clashes: &HashSet<u64>, groups: &mut Groups) {
        let mut firsts = HashMap::<u64, (u64, u64, Route)>::default();
        trees.replay(|above, node, key| {
            let id = identity(&node.position);
            if !clashes.contains(&id) || (self.drops_en_passant && may_hide_en_passant(node)) {
                return;
            }
            let new = || (key, node.entry.line, route(above, node));
            let first = firsts.entry(id).or_insert_with(new);
            if first.0 != key {
                // The key of a root is worked out anew, so it is the other that is in doubt.
                let (wrong, right) =
                    if above.is_empty() { (first.clone(), new()) } else { (new(), first.clone()) };
                let flaw = Flaw::Key(wrong.0, KeyFlaw::Differs(right.0, right.1));
                groups.add(Fault::new(wrong.1, wrong.2, Part::Key, flaw));
            }
        });
    }
}

/// Whether the engine has drawn new random numbers between two trees, as some do at each start. A
/// fault puts many keys of a tree off by the same term, and new numbers put each off by another.
fn has_new_numbers(trees: Trees<'_>, clashes: &HashSet<u64>) -> bool {
    if clashes.is_empty() || trees.roots.len() < 2 {
        return false;
    }
    // For each tree, by how much each position is off from its first key in an earlier one.
    let mut firsts = HashMap::default();
    let mut by_tree = HashMap::<u64, HashMap<u64, u64>>::default();
    trees.replay(|above, node, key| {
        let (tree, identity) = (above.first().unwrap_or(node).entry.line, identity(&node.position));
        let first =
            clashes.contains(&identity).then(|| *firsts.entry(identity).or_insert((key, tree)));
        if let Some((other, _)) = first.filter(|it| it.1 != tree && by_tree.len() < MAX_TREES) {
            let offsets = by_tree.entry(tree).or_default();
            offsets.extend((offsets.len() < MAX_OFFSETS).then_some((identity, key ^ other)));
        }
    });
    let are_distinct =
        |it: &HashMap<u64, u64>| it.values().collect::<HashSet<_>>().len() == it.len();
    by_tree.values().any(|offsets| offsets.len() >= MIN_OFFSETS && are_distinct(offsets))
}

/// Blames each node whose key another position has had.
fn find_collisions(trees: Trees<'_>, mut pairs: Vec<(u64, u64)>, groups: &mut Groups) {
    pairs.iter_mut().for_each(|it| *it = (it.1, it.0 >> 8));
    let (clashes, mut firsts) = (sort_out(&mut pairs), HashMap::default());
    if clashes.is_empty() {
        return;
    }
    // Short keys collide by chance, but hardly ever for one board.
    let bits = Some(pairs.iter().fold(0, |all, it| all | it.0).count_ones())
        .filter(|&it| it >= 8)
        .unwrap_or(32);
    pairs.dedup();
    let by_chance = (pairs.len() as f64).powi(2) / 2.0 / f64::from(bits).exp2();
    let is_beyond_chance = by_chance < 0.001 || clashes.len() as f64 > 5.0 * by_chance + 10.0;
    drop(pairs);
    trees.replay(|above, node @ Visit { position, entry }, key| {
        if !clashes.contains(&key) {
            return;
        }
        let (other, line) = firsts.entry(key).or_insert_with(|| (position.clone(), entry.line));
        let role = difference(other, position);
        if other.repetition_key() != position.repetition_key()
            && (is_beyond_chance || (role.is_some() && bits >= 28))
        {
            let flaw = Flaw::Key(key, KeyFlaw::Collides(other.clone(), *line, role));
            groups.add(Fault::new(entry.line, route(above, node), Part::Key, flaw));
        }
    });
}

/// The term in which two positions differ, if they have the same pieces.
fn difference(one: &Position, other: &Position) -> Option<Role> {
    one.changed_squares(other).is_empty().then(|| match one {
        _ if one.side_to_move() != other.side_to_move() => Role::Side,
        _ if one.castling_rooks() != other.castling_rooks() => Role::Rights,
        _ => Role::NewEnPassant,
    })
}
