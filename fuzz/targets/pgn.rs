//! A game that is read keeps its moves when its own text is read again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::pgn::Reader;

fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes);
    while let Some(game) = reader.next_game().unwrap() {
        if let Ok(record) = game {
            let again = Reader::new(&record.raw[..]).next_game().unwrap();
            let moves = again.map(|again| again.unwrap().game.moves().to_vec());
            assert_eq!(moves.unwrap_or_default(), record.game.moves());
        }
    }
});
