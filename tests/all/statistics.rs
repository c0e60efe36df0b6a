//! The statistics of every method and kernel, against the 0x88 generator.

use crate::samples::{children, count_by, positions, rules_suite};
use crate::sweep;
use perftwise::Position;
use perftwise::internals::{Column, Kernel, Method, Settings, Stats};

fn by(method: Method, position: &Position, depth: u32) -> Stats {
    count_by(Settings { method, ..Settings::default() }, position, depth)
}

/// Holds each kernel to `method` on every `step`th first move, and returns the sum of each column.
fn check(roots: impl Iterator<Item = Position>, method: Method, step: usize) -> [u128; 9] {
    let mut seen = [0; 9];
    for root in roots {
        let firsts: Vec<_> = children(&root).into_iter().step_by(step).collect();
        let expected: Vec<_> = firsts.iter().map(|first| by(method, first, 3)).collect();
        for kernel in Kernel::available() {
            let found: Vec<Stats> =
                kernel.count_parts(&root, &firsts.chunks(1).collect::<Vec<_>>());
            assert_eq!(found, expected, "{}: {root}", kernel.name());
        }
        for column in Column::ALL {
            seen[column as usize] += expected.iter().map(|stats| stats[column]).sum::<u128>();
        }
    }
    seen
}

#[test]
fn make_and_bulk_sort_the_moves_as_0x88_does() {
    for position in positions(11, sweep::cases(1600)).chain(rules_suite()) {
        let expected = by(Method::Mailbox, &position, 2);
        for method in [Method::Make, Method::Bulk] {
            assert_eq!(by(method, &position, 2), expected, "{method}: {position}");
        }
    }
}

#[test]
fn every_kernel_sorts_the_moves_as_0x88_does() {
    let seen = check(positions(12, sweep::cases(160)).chain(rules_suite()), Method::Mailbox, 9);
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

/// Bulk counting is quicker, so this can look far wider.
#[test]
fn every_kernel_sorts_the_moves_as_bulk_counting_does() {
    let seen = check(positions(13, sweep::cases(400)).chain(rules_suite()), Method::Bulk, 2);
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

/// Checks and answers that random positions hardly ever hold.
#[test]
fn every_kernel_knows_the_rare_checks_and_mates() {
    let roots = [
        // After two moves of the b-pawn, ...g5+ would be mate, but for en passant.
        "7k/6p1/7p/5P1P/1P5K/r7/8/6r1 w - - 0 1",
        // ...f5 is mate, because the pawn that could take it en passant is pinned.
        "6rk/5p2/4p3/6PP/1P3PKP/5PPP/8/8 w - - 0 1",
        // 1.b5 Bg2+ 2.e4 dxe3 opens two lines at once.
        "7k/8/8/3K4/1P1p4/8/4P3/3r1b2 w - - 0 1",
        // Castling gives mate on a file, and in Chess960 check along the rank.
        "r3k3/7p/8/8/1P6/8/2P1P3/2RKR3 w q - 0 1",
        "rk5K/p7/8/8/1P6/8/8/8 w a - 0 1",
        // A promotion checks back through the square that the pawn has left, and one smothers.
        "7k/8/8/8/1P6/4K3/4p3/8 w - - 0 1",
        "7k/8/8/8/1P6/6PP/5pPK/6BR w - - 0 1",
    ];
    let seen = check(roots.into_iter().map(|fen| fen.parse().unwrap()), Method::Mailbox, 1);
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}
