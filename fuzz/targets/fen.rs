//! A position in any pasted form either is refused, or survives being written and read again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::Position;
use perftwise::workshop::connect4;
use perftwise::workshop::text::pasted::Pasted;

fuzz_target!(|text: &str| {
    if let Err(error) = Position::from_fen(text) {
        assert!(text.get(error.span()).is_some());
    }
    if let Ok(Pasted { end, .. }) = Pasted::read(text, None) {
        let again = Position::from_fen_with_notes(&end.to_string(), Some(end.variant()));
        assert_eq!(again, Ok((end, vec![])));
    }
    let _ = connect4::Board::parse(text);
});
