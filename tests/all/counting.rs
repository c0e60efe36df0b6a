//! Threads, the hash table and very large counts.

use perftwise::internals::{Counter, Method, Monitor, Settings};
use perftwise::{Perft, PerftError, Position};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Paths of two bare kings, by dynamic programming on coordinates. No chess code is involved.
fn bare_king_paths(depth: u32) -> u128 {
    let mut paths = HashMap::from([([(4_i32, 0_i32), (4, 7)], 1_u128)]);
    for _ in 0..depth {
        let mut next = HashMap::new();
        for ([mover, other], count) in paths {
            for step in (0..9).filter(|&step| step != 4) {
                let to = (mover.0 + step % 3 - 1, mover.1 + step / 3 - 1);
                let apart = (to.0 - other.0).abs().max((to.1 - other.1).abs()) > 1;
                if apart && (0..8).contains(&to.0) && (0..8).contains(&to.1) {
                    *next.entry([other, to]).or_default() += count;
                }
            }
        }
        paths = next;
    }
    paths.values().sum()
}

#[test]
fn counts_past_64_bits_are_right_and_past_128_are_an_error() {
    let kings = position("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    assert!(bare_king_paths(30) > u64::MAX.into());
    for depth in [30, 44] {
        assert_eq!(Perft::new().threads(3).count(&kings, depth), Ok(bare_king_paths(depth)));
    }
    assert_eq!(Perft::new().count(&kings, 60), Err(PerftError::Overflow));
    assert_eq!(Perft::new().divide(&kings, 60), Err(PerftError::Overflow));
    assert_eq!(Perft::new().count(&kings, 256), Err(PerftError::TooDeep));
}

/// The counts are from the Chess Programming Wiki. One byte gives the smallest table there is.
#[test]
fn a_tiny_table_under_many_threads_gives_right_counts() {
    let position3 = position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1");
    for (method, position, depth, expected) in [
        (Method::Bulk, &Position::start(), 6, 119_060_324),
        (Method::Bulk, &position3, 7, 178_633_661),
        (Method::Fastest, &position3, 8, 3_009_794_393),
    ] {
        let counter: Counter =
            Counter::new(Settings { method, threads: 8, hash_bytes: 1, ..Settings::default() })
                .unwrap();
        assert_eq!(counter.count(position, depth, &Monitor::default()), Ok(expected));
        assert!((1..=1 << 16).contains(&counter.hash_bytes()));
    }
}

#[test]
#[ignore = "it takes long"]
fn a_root_with_one_move_still_gives_64_threads_many_tasks_each() {
    let forced = position("rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2");
    assert_eq!(forced.count_moves(), 1);
    let (settings, monitor) = (
        Settings { threads: 64, hash_bytes: 1 << 24, table_only: true, ..Settings::default() },
        Monitor::default(),
    );
    Counter::<u128>::new(settings).unwrap().divide(&forced, 8, &monitor).unwrap();
    assert!(monitor.progress().1 >= 64 * 64);
}

/// Depth 15 would take years, so any answer shows that the flag was seen in the middle of it.
#[test]
fn a_running_count_can_be_cancelled() {
    for (threads, hash_mib) in [(1, 0), (3, 16)] {
        let (flag, (sender, answer)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let perft = Perft::new().threads(threads).hash_mib(hash_mib).cancel_on(Arc::clone(&flag));
        std::thread::spawn(move || sender.send(perft.count(&Position::start(), 15)));
        assert_eq!(answer.recv_timeout(Duration::from_millis(300)), Err(RecvTimeoutError::Timeout));
        flag.store(true, Ordering::Relaxed);
        assert_eq!(answer.recv_timeout(Duration::from_secs(120)), Ok(Err(PerftError::Cancelled)));
    }
}

/// Windows gives a program's first thread 1 MiB. Each ply here has one move.
#[test]
fn the_deepest_count_fits_a_small_stack() {
    let forced = position("k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w - - 0 1");
    let count = move || Perft::new().threads(1).count(&forced, 255);
    let thread = std::thread::Builder::new().stack_size(512 << 10).spawn(count).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(1));
}
