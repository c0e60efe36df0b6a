//! The frontier, against a plain map of 0x88 boards.

use crate::samples::{children, count_by, positions, rules_suite};
use crate::sweep;
use perftwise::internals::{
    Board, Cone, Counter, Distinct, Frontier, Kernel, Laws, Method, Monitor, Root, Scope, Settings,
    Slice, Special, Stats, Store, Workers,
};
use perftwise::{PerftError, Position};
use std::collections::HashMap;

const POSITION_3: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";

/// Each distinct position of a ply, by its identity, with its paths.
pub type Ply = HashMap<Vec<u8>, (Board, u128)>;

fn identity(board: &Board) -> Vec<u8> {
    let moves = board.clone().legal_moves(&Laws);
    let capture = moves.iter().find(|mv| mv.special == Special::EnPassant);
    let mut rooks = board.state.castling_rights.map(|right| right.map_or(255, |it| it.rook.0));
    rooks.sort_unstable();
    let cells = board.cells.iter().map(|piece| piece.0);
    cells.chain(rooks).chain(capture.map(|mv| mv.to.0)).collect()
}

pub fn first_ply(root: &Position) -> Ply {
    HashMap::from([(identity(&root.into()), (root.into(), 1))])
}

pub fn next_ply(ply: &Ply) -> Ply {
    let mut next = Ply::new();
    for (board, paths) in ply.values() {
        for mv in board.clone().legal_moves(&Laws) {
            let child = board.after(mv, &Laws);
            next.entry(identity(&child)).or_insert((child, 0)).1 += paths;
        }
    }
    next
}

fn distinct(root: &Position, ply: u32, store: &Store) -> Result<u128, PerftError> {
    let workers = Workers { threads: 3, monitor: &Monitor::default() };
    Distinct { root, ply, store, workers }.count(&Slice::default(), &mut |_| ())
}

#[test]
fn each_ply_has_the_positions_and_paths_that_0x88_finds() {
    let (store, monitor) = (Store::new(usize::MAX), Monitor::default());
    let whole = Cone::new(&Slice::default());
    let mut merged = 0;
    for (index, root) in positions(21, sweep::cases(160)).chain(rules_suite()).enumerate() {
        let workers = Workers { threads: 1 + index % 3, monitor: &monitor };
        let (mut expected, mut depth) = (first_ply(&root), 0);
        let mut frontier =
            Frontier::new(&[Root { position: root.clone(), share: 0, paths: 1 }], &store).unwrap();
        while depth < 6 && (1..500).contains(&expected.len()) {
            (expected, depth) = (next_ply(&expected), depth + 1);
            frontier = frontier.expand(&whole, 0, workers).unwrap().keep().unwrap();
            assert_eq!(frontier.positions(), expected.len(), "ply {depth} of {root}");
            for Root { position, paths, .. } in frontier.list() {
                assert_eq!(
                    paths,
                    expected[&identity(&(&position).into())].1,
                    "{position} in {root}"
                );
                merged += usize::from(paths > 1);
            }
        }
        assert_eq!(distinct(&root, depth, &store), Ok(expected.len() as u128), "{root}");
    }
    assert!(merged > 10_000, "{merged}");
}

/// The count is from OEIS A083276.
#[test]
fn distinct_positions_that_do_not_fit_are_counted_in_slices() {
    let (roomy, tight) = (Store::new(usize::MAX), Store::new(2 << 20));
    for store in [&roomy, &tight] {
        assert_eq!(distinct(&Position::start(), 6, store), Ok(9_417_681));
    }
    assert!(roomy.peak() > 2 * tight.peak());
}

/// Each size of memory takes another way: whole plies, slices, or a table.
#[test]
fn a_deep_count_is_the_same_in_any_memory() {
    let kernels: Vec<_> = Kernel::available().collect();
    let is_narrow = |root: &Position| perftwise::perft(root, 4) < 30_000;
    for (index, root) in positions(22, sweep::cases(400)).filter(is_narrow).enumerate() {
        let expected: Stats =
            count_by(Settings { method: Method::Bulk, ..Settings::default() }, &root, 6);
        let settings = Settings {
            kernel: kernels[index % kernels.len()],
            threads: 1 + index % 3,
            hash_bytes: 1 << (12 + index % 11),
            ..Settings::default()
        };
        assert_eq!(count_by::<Stats>(settings, &root, 6), expected, "{settings:?}: {root}");
        let divide = |settings| {
            Counter::<Stats>::new(settings).unwrap().divide(&root, 6, &Monitor::default())
        };
        assert_eq!(divide(settings), divide(Settings::default()), "{settings:?}: {root}");
    }
    // From the Chess Programming Wiki.
    let sizes = [1 << 26, 1 << 18, 1 << 10, 1 << 16, 1 << 20];
    for hash_bytes in sizes.into_iter().take(if sweep::is_whole() { 5 } else { 2 }) {
        let settings = Settings { threads: 2, hash_bytes, ..Settings::default() };
        let counter: Counter = Counter::new(settings).unwrap();
        let nodes = counter.count(&POSITION_3.parse().unwrap(), 8, &Monitor::default());
        assert_eq!(nodes, Ok(3_009_794_393));
        assert!(counter.hash_bytes() <= hash_bytes.max(1 << 16));
    }
}

/// This is how a divide is counted. The rows mix leaders that have little in common.
#[test]
fn weighted_roots_add_up_to_what_0x88_counts() {
    let is_narrow = |root: &Position| (1..5_000).contains(&perftwise::perft(root, 4));
    let counter: Counter =
        Counter::new(Settings { hash_bytes: 1 << 24, ..Settings::default() }).unwrap();
    for root in positions(23, sweep::cases(160)).chain(rules_suite().step_by(4)).filter(is_narrow) {
        let roots: Vec<_> = children(&root).iter().flat_map(children).step_by(7).take(9).collect();
        let weighted = |(index, position): (u32, _)| Root {
            position,
            share: index % 2,
            paths: 1 << (30 * (index % 3)),
        };
        let roots: Vec<Root> = (0..).zip(roots).map(weighted).collect();
        let mut expected = vec![0; roots.len().min(2)];
        for Root { position, share, paths } in &roots {
            expected[*share as usize] += paths * u128::from(Board::from(position).perft(5, &Laws));
        }
        assert_eq!(
            counter.count_shares(&Scope::default(), &roots, 5, &Monitor::default()),
            Ok(expected),
            "{root}"
        );
    }
}
