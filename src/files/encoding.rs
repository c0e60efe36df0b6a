//! Text files, in whichever encoding they were saved.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::{self, Read};

/// Turns UTF-16 into UTF-8, and lets any other bytes through. A byte-order mark is dropped.
pub fn without_utf16(mut input: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    input.by_ref().take(8).read_to_end(&mut start)?;
    // Without a mark, it shows by the zero half of each ASCII character.
    let unmarked = match start[..] {
        [1..=127, 0, 1..=127, 0, 1..=127, 0, 1..=127, 0] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, 0, 1..=127, 0, 1..=127] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(builder.build(io::Cursor::new(start).chain(input)))
}

/// UTF-8 if it can be, and otherwise the Latin-1 of Windows.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}
