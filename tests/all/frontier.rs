//! The frontier, against a plain map of 0x88 boards.

use crate::samples::{children, count_by, positions, rules_suite};
use crate::sweep;
use perftwise::internals::{
    Board, Counter, Disk, Distinct, Frontier, Kernel, Laws, Method, Monitor, NoCount, Settings,
    Special, Stats, Store, Workers, pack,
};
use perftwise::{PerftError, Position, Variant};
use std::collections::HashMap;
use std::sync::Mutex;

const POSITION_3: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";

/// Each distinct position of a ply, by its identity, with its paths.
type Ply = HashMap<Vec<u8>, (Board, u128)>;

fn identity(board: &Board) -> Vec<u8> {
    let moves = board.clone().legal_moves(&Laws);
    let capture = moves.iter().find(|mv| mv.special == Special::EnPassant);
    let mut rooks = board.state.castling_rights.map(|right| right.map_or(255, |it| it.rook.0));
    rooks.sort_unstable();
    let cells = board.cells.iter().map(|piece| piece.0);
    cells.chain(rooks).chain(capture.map(|mv| mv.to.0)).collect()
}

fn first_ply(root: &Position) -> Ply {
    HashMap::from([(identity(&root.into()), (root.into(), 1))])
}

fn next_ply(ply: &Ply) -> Ply {
    let mut next = Ply::new();
    for (board, paths) in ply.values() {
        for mv in board.clone().legal_moves(&Laws) {
            let child = board.after(mv, &Laws);
            next.entry(identity(&child)).or_insert((child, 0)).1 += paths;
        }
    }
    next
}

/// A disk in memory, which is full at some length.
struct MockDisk(Mutex<Vec<u8>>, usize);

impl Disk for MockDisk {
    fn append(&self, bytes: &[u8]) -> Result<u64, PerftError> {
        let mut all = self.0.lock().unwrap();
        all.extend(bytes);
        (all.len() <= self.1)
            .then(|| (all.len() - bytes.len()) as u64)
            .ok_or(PerftError::OutOfMemory)
    }

    fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), PerftError> {
        bytes.copy_from_slice(&self.0.lock().unwrap()[offset as usize..][..bytes.len()]);
        Ok(())
    }
}

fn distinct(root: &Position, depth: u32, store: &Store) -> Result<usize, NoCount> {
    let workers = Workers { threads: 3, monitor: &Monitor::default() };
    let mut search = Distinct::new(root, depth, store).unwrap();
    (0..depth).try_fold(1, |_, _| search.next_ply(workers))
}

#[test]
fn each_ply_has_the_positions_and_paths_that_0x88_finds() {
    let (store, monitor) = (Store::new(usize::MAX, None), Monitor::default());
    let mut merged = 0;
    for (index, root) in positions(21, sweep::cases(160)).chain(rules_suite()).enumerate() {
        let workers = Workers { threads: 1 + index % 3, monitor: &monitor };
        let (mut expected, mut depth) = (first_ply(&root), 0);
        let mut frontier = Frontier::new(&[(pack(&root), 1)], &store).unwrap();
        while depth < 6 && (1..500).contains(&expected.len()) {
            (expected, depth) = (next_ply(&expected), depth + 1);
            (frontier, _) = frontier.expand(frontier.movers(), workers).unwrap().keep(0.0).unwrap();
            assert_eq!(frontier.positions(), expected.len(), "ply {depth} of {root}");
            for (packed, paths) in frontier.list(frontier.movers()).unwrap() {
                let position = packed.unpack(Variant::Chess960);
                assert_eq!(
                    paths,
                    expected[&identity(&(&position).into())].1,
                    "{position} in {root}"
                );
                merged += usize::from(paths > 1);
            }
        }
        assert_eq!(distinct(&root, depth, &store), Ok(expected.len()), "{root}");
    }
    assert!(merged > 10_000, "{merged}");
}

/// The count is from OEIS A083276.
#[test]
fn a_disk_takes_the_rows_and_a_full_one_gives_no_count() {
    let count =
        |disk: &MockDisk| distinct(&Position::start(), 6, &Store::new(16 << 20, Some(disk)));
    let roomy = MockDisk(Mutex::default(), usize::MAX);
    assert_eq!(count(&roomy), Ok(9_417_681));
    let written = roomy.0.into_inner().unwrap().len();
    assert!(written > 0 && count(&MockDisk(Mutex::default(), written / 4)).is_err());
}

/// Each size of memory takes another way: whole plies, slices, repeated arrivals, or a table.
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

/// This is how a unit of a job is counted. The rows mix leaders that have little in common.
#[test]
fn weighted_roots_add_up_to_what_0x88_counts() {
    let is_narrow = |root: &Position| (1..20_000).contains(&perftwise::perft(root, 4));
    let counter: Counter =
        Counter::new(Settings { hash_bytes: 1 << 24, ..Settings::default() }).unwrap();
    for root in positions(23, sweep::cases(160)).chain(rules_suite().step_by(4)).filter(is_narrow) {
        let roots: Vec<_> = children(&root).iter().flat_map(children).step_by(7).take(9).collect();
        let paths: Vec<u128> = (0..roots.len()).map(|index| 1 << (30 * (index % 3))).collect();
        let slowly = |(root, paths): (&Position, u128)| {
            paths * u128::from(Board::from(root).perft(4, &Laws))
        };
        let expected = roots.iter().zip(paths.clone()).map(slowly).sum();
        if !roots.is_empty() {
            assert_eq!(
                counter.count_paths(&roots, &paths, 4, &Monitor::default()),
                Ok(expected),
                "{root}"
            );
        }
    }
}
