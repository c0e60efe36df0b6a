//! The engine's hash keys: one position has one key, and two positions have two.
//!
//! A `journal` keeps the nodes. When it is full, and at the end, their keys are sorted to find those
//! that break either rule. `terms` then says why, with the help of `equations`.

mod equations;
mod journal;
mod terms;

use super::fault::{Fault, Flaw, KeyFlaw, Role, Route, Step};
use super::groups::Groups;
use crate::chess::{Direction, PieceKind, Position, Rank};
use crate::debug::Part;
use foldhash::{HashMap, HashSet};
use journal::{Entry, Journal, Visit, route};
use terms::Terms;

/// Keys are compared within runs of so many nodes, which take 400 MB.
const MAX_NODES: usize = 10_000_000;
/// Of the positions and the keys that break a rule, so many are looked into.
const MAX_CLASHES: usize = 50_000;
/// To see whether the random numbers have changed, so many positions of so many trees are compared.
const MIN_OFFSETS: usize = 8;
const MAX_OFFSETS: usize = 64;
const MAX_TREES: usize = 1000;

#[derive(Default)]
pub struct Keys {
    /// Whether the engine leaves out an en-passant square that allows no capture.
    pub drops_en_passant: bool,
    /// Whether a position has come up twice.
    pub has_transposition: bool,
    root: Option<Position>,
    /// The way to the present node, with which a new journal begins.
    path: Vec<Entry>,
    journal: Journal,
    terms: Terms,
    has_clash: bool,
}

impl Keys {
    pub fn begin_tree(&mut self, root: &Position) {
        self.root = Some(root.clone());
    }

    #[inline(always)]
    pub fn visit(
        &mut self,
        line: u64,
        ply: usize,
        step: Step,
        key: Option<u64>,
        groups: &mut Groups,
    ) {
        if self.journal.size() >= MAX_NODES {
            self.flush(groups);
        }
        let entry = Entry::new(line, ply, Some(step), key);
        self.path.truncate(ply);
        self.path.push(entry);
        let is_new = self.journal.entries.is_empty();
        if !is_new || key.is_some() {
            self.journal.roots.extend(self.root.as_ref().filter(|_| is_new || ply == 0).cloned());
            self.journal.entries.extend_from_slice(&self.path[if is_new { 0 } else { ply }..]);
        }
    }

    /// For an undo that has left another key, from which the next moves start.
    pub fn replace(&mut self, line: u64, ply: usize, key: u64) {
        self.path[ply] = Entry::new(line, ply, self.path[ply].step, Some(key));
        if (1..MAX_NODES).contains(&self.journal.size()) {
            self.journal.entries.push(Entry::new(line, ply, None, Some(key)));
        }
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
    fn flush(&mut self, groups: &mut Groups) {
        let journal = std::mem::take(&mut self.journal);
        let pairs = self.pairs(&journal);
        if !has_new_numbers(&journal, &pairs.clashes) {
            return self.judge(&journal, pairs, groups);
        }
        (self.terms, self.has_transposition) = Default::default();
        drop(pairs);
        for tree in journal.split() {
            let pairs = self.pairs(&tree);
            self.judge(&tree, pairs, groups);
            self.explain(groups);
        }
    }

    /// If an engine drops an idle en-passant square after a move, the key of a root may still have
    /// one in it, shown or not.
    #[inline(always)]
    fn is_sure(&self, node: &Visit) -> bool {
        let is_idle = |it: &Position| it.with_legal_en_passant().en_passant() != it.en_passant();
        let position = &node.position;
        node.entry.ply > 0
            || !self.drops_en_passant
            || !(is_idle(position) || may_follow_double_push(position))
    }

    /// On the way it gathers the equations.
    fn pairs(&mut self, journal: &Journal) -> Pairs {
        let (mut all, mut unsure) = (Vec::with_capacity(journal.entries.len()), Vec::new());
        journal.replay(|above, node, key| {
            if !self.is_sure(node) {
                return unsure.push((identity(&node.position), key));
            }
            all.push((identity(&node.position), key));
            match above.last().map(|it| it.entry.key().filter(|_| self.is_sure(it))) {
                None => self.terms.add(above, node, 0, key),
                Some(Some(earlier)) => self.terms.add(above, node, earlier, key),
                Some(None) => {}
            }
        });
        let clashes = sort_out(&mut all);
        self.has_transposition |= all.windows(2).any(|it| it[0].0 == it[1].0);
        all.dedup();
        all.extend(unsure);
        Pairs { all, clashes }
    }

    fn judge(&mut self, journal: &Journal, Pairs { all, clashes }: Pairs, groups: &mut Groups) {
        let mut firsts = HashMap::<u64, (u64, u64, Route)>::default();
        if !clashes.is_empty() {
            self.has_clash = true;
            journal.replay(|above, node, key| {
                let id = identity(&node.position);
                if clashes.contains(&id) && self.is_sure(node) {
                    let new = || (key, node.entry.line, route(above, node));
                    let first = firsts.entry(id).or_insert_with(new);
                    if first.0 != key {
                        // The key of a root is worked out anew, so it is the other that is in doubt.
                        let (wrong, right) = if above.is_empty() {
                            (first.clone(), new())
                        } else {
                            (new(), first.clone())
                        };
                        let flaw = Flaw::Key(wrong.0, KeyFlaw::Differs(right.0, right.1));
                        groups.add(Fault::new(wrong.1, wrong.2, Part::Key, flaw));
                    }
                }
            });
        }
        find_collisions(journal, all, groups);
    }
}

/// The identities and the keys of a journal.
struct Pairs {
    all: Vec<(u64, u64)>,
    /// The identities that have several keys.
    clashes: HashSet<u64>,
}

/// Whether the engine has drawn new random numbers between two trees, as some do at each start. A
/// fault puts many keys of a tree off by the same term, and new numbers put each off by another.
fn has_new_numbers(journal: &Journal, clashes: &HashSet<u64>) -> bool {
    if clashes.is_empty() || journal.roots.len() < 2 {
        return false;
    }
    // For each tree, by how much each position is off from its first key in an earlier one.
    let mut firsts = HashMap::default();
    let mut trees = HashMap::<u64, HashMap<u64, u64>>::default();
    journal.replay(|above, node, key| {
        let (tree, identity) = (above.first().unwrap_or(node).entry.line, identity(&node.position));
        let first =
            clashes.contains(&identity).then(|| *firsts.entry(identity).or_insert((key, tree)));
        if let Some((other, _)) = first.filter(|it| it.1 != tree && trees.len() < MAX_TREES) {
            let offsets = trees.entry(tree).or_default();
            offsets.extend((offsets.len() < MAX_OFFSETS).then_some((identity, key ^ other)));
        }
    });
    let are_distinct =
        |it: &HashMap<u64, u64>| it.values().collect::<HashSet<_>>().len() == it.len();
    trees.values().any(|offsets| offsets.len() >= MIN_OFFSETS && are_distinct(offsets))
}

/// Blames each node whose key another position has had.
fn find_collisions(journal: &Journal, mut pairs: Vec<(u64, u64)>, groups: &mut Groups) {
    pairs.iter_mut().for_each(|it| *it = (it.1, it.0 >> 8));
    let (clashes, mut firsts) = (sort_out(&mut pairs), HashMap::default());
    if clashes.is_empty() {
        return;
    }
    // Short keys collide by chance, but hardly ever for one board.
    let bits = pairs.iter().fold(0, |all, it| all | it.0).count_ones().max(32);
    pairs.dedup();
    let by_chance = (pairs.len() as f64).powi(2) / 2.0 / f64::from(bits).exp2();
    let is_beyond_chance = by_chance < 0.001 || clashes.len() as f64 > 3.0 * by_chance + 5.0;
    drop(pairs);
    journal.replay(|above, node @ Visit { position, entry }, key| {
        if !clashes.contains(&key) {
            return;
        }
        let (other, line) = firsts.entry(key).or_insert_with(|| (position.clone(), entry.line));
        let role = difference(other, position);
        if other.repetition_key() != position.repetition_key()
            && (role.is_some() || is_beyond_chance)
        {
            let flaw = Flaw::Key(key, KeyFlaw::Collides(other.clone(), *line, role));
            groups.add(Fault::new(entry.line, route(above, node), Part::Key, flaw));
        }
    });
}

/// Sorts the pairs, and returns the first halves that have several second ones.
fn sort_out(pairs: &mut [(u64, u64)]) -> HashSet<u64> {
    pairs.sort_unstable_by_key(|it| it.0);
    let runs =
        pairs.chunk_by(|a, b| a.0 == b.0).filter(|run| run.iter().any(|it| it.1 != run[0].1));
    runs.take(MAX_CLASHES).map(|run| run[0].0).collect()
}

/// Positions with the same identity must have one key, whenever the engine lets an en-passant square
/// count. Those that differ above the last byte must have two.
///
/// ```text
/// | 56 bits of our key, with en passant only if it is legal | any en-passant square |
/// ```
#[inline(always)]
fn identity(position: &Position) -> u64 {
    match position.en_passant() {
        Some(square) => position.repetition_key() << 8 | square.index() as u64,
        None => position.key() << 8,
    }
}

fn may_follow_double_push(position: &Position) -> bool {
    let (them, empty) = (!position.side_to_move(), !position.occupied());
    let pawns = position.pieces(them, PieceKind::Pawn) & Rank::Fourth.relative_to(them);
    let back = Direction::forward(!them);
    position.en_passant().is_none()
        && position.halfmove_clock() == 0
        && (pawns.shift(back) & empty).shift(back).intersects(empty)
}

/// The term in which two positions differ, if they have the same pieces.
fn difference(one: &Position, other: &Position) -> Option<Role> {
    one.changed_squares(other).is_empty().then(|| match one {
        _ if one.side_to_move() != other.side_to_move() => Role::Side,
        _ if one.castling_rooks() != other.castling_rooks() => Role::Rights,
        _ => Role::NewEnPassant,
    })
}
