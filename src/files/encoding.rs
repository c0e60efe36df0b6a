//! From bytes to text, in whichever encoding it was saved.

use crate::text::clean;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::{self, Read};

/// Enough to tell a packed file by.
const START_BYTES: u64 = 512;

/// Turns UTF-16 into UTF-8, so that the input can be cut into lines. A byte-order mark is dropped.
///
/// # Errors
/// [`io::ErrorKind::Unsupported`] if the input is packed.
pub fn without_utf16(mut input: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    input.by_ref().take(START_BYTES).read_to_end(&mut start)?;
    if let Some(advice) = infer::get(&start).and_then(|it| how_to_unpack(it.extension())) {
        return Err(io::Error::new(io::ErrorKind::Unsupported, advice));
    }
    // The library goes by the mark, which `iconv -t UTF-16LE` does not write.
    let unmarked = match start[..] {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(builder.build(io::Cursor::new(start).chain(input)))
}

fn how_to_unpack(extension: &str) -> Option<String> {
    let program = match extension {
        "gz" => "gzip",
        "zst" => "zstd",
        "xz" => "xz",
        "bz2" => "bzip2",
        "7z" | "zip" | "rar" => return Some(format!("it is a {extension} archive; unpack it")),
        "xlsx" | "xls" | "ods" => return Some("it is a workbook; save it as CSV".to_owned()),
        _ => return None,
    };
    Some(format!("it is compressed with {program}; unpack it, or pipe it in from `{program} -dc`"))
}

/// Where a text fits several encodings, the one of western Europe is taken, as PGN prescribes.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Most text is ASCII, and to set the detector up would take longer than to read a move.
    if bytes.is_ascii() {
        return String::from_utf8_lossy(bytes);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes).0
}

/// [Clean](clean) text with LF after each line. Joined files may differ in their encodings, so
/// each line is decoded by itself.
pub fn decode_lines(bytes: &[u8]) -> String {
    bytes.split(|&byte| byte == b'\n').map(|line| clean(&(decode(line) + "\n"))).collect()
}

/// All of a small file that is in memory.
pub fn text_of(bytes: &[u8]) -> io::Result<String> {
    let mut text = Vec::new();
    without_utf16(bytes)?.read_to_end(&mut text)?;
    Ok(decode_lines(&text))
}
