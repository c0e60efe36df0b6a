//! Any book that opens gives only legal moves.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::Position;
use perftwise::internals::{Book, Random};

/// The published Polyglot key of the start position.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

fuzz_target!(|bytes: &[u8]| {
    let for_the_start = bytes.chunks(8).flat_map(|rest| [&START_KEY.to_be_bytes(), rest].concat());
    for book in [bytes.to_vec(), for_the_start.collect()].into_iter().flat_map(Book::new) {
        let start = Position::start();
        let picked = book.pick(&start, &mut Random::new(0));
        assert!(picked.is_none_or(|mv| start.legal_moves().contains(&mv)));
    }
});
