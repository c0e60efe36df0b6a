//! A small position on which different mistakes give different counts.

use super::bug::Mistakes;
use super::catalogue::Mistake::{self, ImpossibleRights, Overflow};
use super::census::{Census, Subtrees};
use super::tree::{Effort, Tree};
use crate::chess::random::Random;
use crate::chess::{Color, Piece, PieceKind, Position, Setup, Square, Variant};
use crate::count::map_on_threads;
use crate::mailbox::Board;
use crate::text::Bundled;
use crate::text::evidence::Root;
use crate::text::order::Order;
use std::cmp::Reverse;
use std::sync::LazyLock;

/// Every engine can be asked about these: they are ordinary positions of standard chess.
pub static RULE_POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let positions = Bundled::RULES.cases(None).into_iter().map(|case| case.position);
    positions.filter(|it| it.variant() == Variant::Standard && it.is_ordinary()).collect()
});

/// A stale right or square shows on the third ply.
const DEPTH: u32 = 3;
/// Editing keeps so many of the best positions, and tries so many edits in a round.
const KEPT: usize = 6;
const EDITS: usize = 32;
/// The work of thinking a round up.
const ROUND: u64 = 2_000;
const MAX_DONORS: usize = 1000;
/// A donor has no more, and neither has a position that is counted one ply deeper.
const FEW_PIECES: usize = 12;
/// It ends after this much work, in positions. That is a second or two.
const BUDGET: u64 = 1_600_000;
/// Two candidates are taken for one once they have given the same wrong count so often, and never
/// different ones.
const SAME_COUNTS: usize = 60;

#[derive(Clone)]
pub struct Witness {
    pub root: Root,
    pub depth: u32,
    pub expected: u128,
    /// What each of the suspects would count, in their order.
    pub counts: Vec<i128>,
    /// Whether those hold in whatever order an engine lists its moves.
    is_sure: bool,
    work: u64,
}

impl Witness {
    fn new(root: &Root, depth: u32, suspects: &[Mistakes]) -> Witness {
        let board = Board::from(&root.start);
        let (tree, mut work, mut is_sure) = (Tree::<Census>::new(&board, depth, 1), 0, true);
        let mut count = |mistakes: &Mistakes| {
            let board = mistakes.set_up(root).unwrap_or(board.clone());
            if mistakes.depth(depth) != depth {
                work += 20 * tree.size();
                return mistakes.count(&board, depth);
            }
            let mut replay = tree.replay(mistakes, Effort::WHOLE);
            let subtrees =
                Subtrees::replayed(&mut replay, &board, Variant::Standard).unwrap_or_default();
            work += replay.work;
            let (least, most) = mistakes.totals(&subtrees, depth).into_inner();
            is_sure &= least == most;
            least
        };
        let (expected, counts) =
            (count(&Mistakes::NONE) as u128, suspects.iter().map(count).collect());
        Witness { root: root.clone(), depth, expected, counts, is_sure, work: work + tree.size() }
    }

    /// For each suspect, whether its count differs from the right one and from all before it.
    fn apart(&self) -> Vec<bool> {
        let is_new = |(at, count): (usize, &i128)| {
            *count != self.expected as i128 && !self.counts[..at].contains(count)
        };
        self.counts.iter().enumerate().map(is_new).collect()
    }

    /// The likelier a suspect, the more it is worth to set it apart.
    fn merit(&self) -> usize {
        (2..).zip(self.apart()).map(|(rank, is_apart)| usize::from(is_apart) * 1000 / rank).sum()
    }
}

/// What telling some candidates apart has come to.
pub struct Parting {
    pub witness: Witness,
    /// For each candidate, an earlier one that it counts just like in every position that was tried.
    pub twins: Vec<Option<usize>>,
}

/// Looks for one position that tells the candidates from each other and from a right engine: in the
/// bundled suites and among the user's `own`, and then by editing the best of them at random. It is
/// `None` if no small count shows any of them.
pub fn part(candidates: &[Mistakes], own: &[&Root], threads: usize) -> Option<Parting> {
    let same_counts = vec![vec![Some(0); candidates.len()]; candidates.len()];
    let mut search =
        Editing { candidates, threads, best: Vec::new(), donors: Vec::new(), same_counts, work: 0 };
    // Impossible rights show only in a FEN that has them.
    let is_stale = candidates.iter().any(|it| it.has(ImpossibleRights));
    let pool: Vec<_> = if is_stale {
        own.iter().filter(|it| it.stale.is_some()).map(|it| it.with_moves(&[])).collect()
    } else {
        let standard = Bundled::STANDARD.cases(None).into_iter().map(|case| case.position);
        let own = own.iter().map(|it| it.position());
        let all = RULE_POSITIONS.iter().cloned().chain(own).chain(standard).filter(is_natural);
        all.flat_map(|it| [Root::of(&it, &[]), Root::of(&it.mirrored(), &[])]).collect()
    };
    // Each ply costs some thirty times more, and tells more apart. Most mistakes need only two.
    let mut random = Random::new(1);
    for (depth, limit) in [(1, 0), (2, BUDGET / 5), (DEPTH, BUDGET / 2), (DEPTH + 1, BUDGET)] {
        let is_cheap = |it: &Root| depth <= DEPTH || it.start.occupied().len() <= FEW_PIECES;
        let so_far = search.best.iter().map(|it| &it.root);
        let roots: Vec<_> = so_far.chain(&pool).filter(|it| is_cheap(it)).cloned().collect();
        for roots in roots.chunks(EDITS) {
            search.try_all(roots, depth);
        }
        while search.work < limit && !(search.is_done() || search.best.is_empty() || is_stale) {
            let edit = |_| search.propose(&mut random);
            let edits: Vec<_> =
                (0..10 * EDITS).filter_map(edit).filter(is_cheap).take(EDITS).collect();
            search.try_all(&edits, depth);
        }
    }
    let twins = (0..candidates.len()).map(|at| search.twin(at)).collect();
    let witness = search.best.into_iter().next().filter(|it| it.apart().contains(&true))?;
    Some(Parting { witness, twins })
}

struct Editing<'a> {
    candidates: &'a [Mistakes],
    threads: usize,
    /// The best first.
    best: Vec<Witness>,
    /// The first small positions in which any of them goes wrong.
    donors: Vec<Witness>,
    /// For two candidates, how often they have had the same wrong count, unless they once differed.
    same_counts: Vec<Vec<Option<usize>>>,
    work: u64,
}

impl Editing<'_> {
    fn twin(&self, at: usize) -> Option<usize> {
        self.same_counts[at][..at].iter().position(|&times| times >= Some(SAME_COUNTS))
    }

    /// One of the best positions, edited, or laid over one that sets apart what it does not.
    fn propose(&self, random: &mut Random) -> Option<Root> {
        let witness = random.pick(&self.best)?;
        let unparted: Vec<_> =
            witness.apart().into_iter().enumerate().filter(|it| !it.1).map(|it| it.0).collect();
        let &at = random.pick(&unparted)?;
        let rival = witness.counts[..at].iter().position(|&it| it == witness.counts[at]);
        let parts_them = |it: &&Witness| {
            it.counts[at] != rival.map_or(it.expected as i128, |rival| it.counts[rival])
        };
        let lacking: Vec<_> =
            self.donors.iter().filter(parts_them).map(|it| &it.root.start).collect();
        let own = &witness.root.start;
        let mut setup = match (random.pick(&lacking), random.below(6)) {
            (Some(donor), 0) => overlaid(own, donor),
            (Some(donor), 1) => overlaid(donor, own),
            _ => edited(own, random),
        };
        setup.drop_impossible_rights();
        setup.validate().ok().filter(is_natural).map(|it| Root::of(&it, &[]))
    }

    fn is_done(&self) -> bool {
        let can_show = |it: Mistake| !it.is_in_statistics() && it != Overflow;
        let apart = self.best.first().map_or(vec![false; self.candidates.len()], Witness::apart);
        let is_settled = |at: usize| {
            apart[at]
                || self.twin(at).is_some()
                || !self.candidates[at].iter().any(|bug| can_show(bug.mistake))
        };
        self.work > BUDGET || (0..apart.len()).all(is_settled)
    }

    fn try_all(&mut self, roots: &[Root], depth: u32) {
        if self.is_done() {
            return;
        }
        let mut tried =
            map_on_threads(roots, self.threads, |it| Witness::new(it, depth, self.candidates));
        self.work += ROUND + tried.iter().map(|it| it.work).sum::<u64>();
        for Witness { counts, expected, .. } in &tried {
            for (row, count) in self.same_counts.iter_mut().zip(counts) {
                for (times, other) in row.iter_mut().zip(counts) {
                    *times = times
                        .filter(|_| count == other)
                        .map(|it| it + usize::from(*count != *expected as i128));
                }
            }
        }
        tried.retain(|it| it.is_sure);
        let is_donor = |it: &&Witness| {
            it.apart().contains(&true) && it.root.start.occupied().len() <= FEW_PIECES
        };
        self.donors.extend(
            tried
                .iter()
                .filter(is_donor)
                .take(MAX_DONORS.saturating_sub(self.donors.len()))
                .cloned(),
        );
        // Of equals, the smallest comes first. The others give way to new ones, so that the search moves on.
        let mut all = [tried, std::mem::take(&mut self.best)].concat();
        all.order_by_key(|it| Reverse(it.merit()));
        let smallest = (0..all.len())
            .min_by_key(|&at| (Reverse(all[at].merit()), all[at].depth, all[at].expected));
        all.get_mut(..=smallest.unwrap_or(0)).into_iter().for_each(|it| it.rotate_right(1));
        all.truncate(KEPT);
        self.best = all;
    }
}

/// The position with a few pieces added, moved or taken away.
fn edited(position: &Position, random: &mut Random) -> Setup {
    let (mut setup, pieces) =
        (position.to_setup(), position.occupied().into_iter().collect::<Vec<_>>());
    for _ in 0..=random.below(3) {
        let (from, to) = (pieces[random.below(pieces.len())], Square::ALL[random.below(64)]);
        let new = PieceKind::ALL[random.below(7).saturating_sub(2)].of(Color::ALL[random.below(2)]);
        let lifted = random.one_in(2).then(|| setup.piece_at(from)).flatten();
        if lifted.is_some() {
            setup.set(from, None);
        }
        if lifted.is_none() || !random.one_in(3) {
            setup.set(to, lifted.or(Some(new)));
        }
    }
    setup
}

/// The pieces and the rights of both. The kings and the turn are those of the one below, and of a
/// kind of piece that they have too many of together, so are the pieces.
fn overlaid(below: &Position, above: &Position) -> Setup {
    let mut setup = below.to_setup();
    for square in above.occupied() - below.by_kind(PieceKind::King) {
        let has_room = |it: &Piece| setup.squares_of(*it).len() < USUAL[it.kind.index()];
        if let Some(piece) = above.piece_at(square).filter(has_room) {
            setup.set(square, Some(piece));
        }
    }
    setup.castling_rooks |= above.castling_rooks();
    setup.en_passant = above.en_passant().or(setup.en_passant);
    setup
}

/// How many of each kind a side starts with.
const USUAL: [usize; 6] = [8, 2, 2, 2, 1, 1];

/// An ordinary position with no promoted piece, so that it tries no limit of the user's engine.
fn is_natural(position: &Position) -> bool {
    let is_usual = |color| {
        PieceKind::ALL
            .into_iter()
            .zip(USUAL)
            .all(|(kind, most)| position.pieces(color, kind).len() <= most)
    };
    position.variant() == Variant::Standard
        && Color::ALL.into_iter().all(is_usual)
        && position.is_ordinary()
}
