//! Text files, in whichever encoding they were saved.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::{self, Read};

/// How packed files start, and what to do about each.
const PACKED: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "compressed with gzip; unpack it, or pipe it in from `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it, or pipe it in from `zstd -dc`"),
    // The frame that `pzstd` starts with.
    (b"\x50\x2a\x4d\x18", "compressed with zstd; unpack it, or pipe it in from `zstd -dc`"),
    (b"\xfd7zXZ\0", "compressed with xz; unpack it, or pipe it in from `xz -dc`"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it"),
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save it as CSV"),
];
const BZIP2: &str = "compressed with bzip2; unpack it, or pipe it in from `bzip2 -dc`";

/// Turns UTF-16 into UTF-8, and lets any other text through. A byte-order mark is dropped.
///
/// # Errors
/// [`io::ErrorKind::Unsupported`] if the input is packed.
pub fn without_utf16(mut input: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    input.by_ref().take(8).read_to_end(&mut start)?;
    let packed = PACKED.iter().find(|it| start.starts_with(it.0)).map(|it| it.1);
    let is_bzip2 = matches!(start[..], [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..]);
    if let Some(what) = packed.or(is_bzip2.then_some(BZIP2)) {
        return Err(io::Error::new(io::ErrorKind::Unsupported, format!("it is {what}")));
    }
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

/// The text with LF after each line, and without NULs and the mark that DOS put at the end.
pub fn decode_lines(mut bytes: Vec<u8>) -> String {
    bytes.retain(|byte| !b"\0\x1a".contains(byte));
    let mut text = String::with_capacity(bytes.len() + 1);
    for line in bytes.split(|&byte| byte == b'\n') {
        text += &decode(line.strip_suffix(b"\r").unwrap_or(line)).replace('\r', "\n");
        text.push('\n');
    }
    text
}

/// Control characters, and those that reverse the direction of the text after them.
pub fn is_control(sign: char) -> bool {
    sign.is_control() || matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
