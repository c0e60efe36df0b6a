//! The frame round each file of a job: a first line that says what it is, and a last line that
//! holds the SHA-256 of all before it.
//!
//! ```text
//! perftwise result 1
//! ...
//! sha256 9f86d081...
//! ```

use crate::files::encoding::text_of;
use sha2::{Digest, Sha256};
use std::str::FromStr;

/// A file has the lowest format that can hold it, so that older releases go on reading all they can.
pub const PLAIN: u32 = 1;
/// Adds statistics, which an older release would pass over.
pub const WITH_STATS: u32 = 2;
/// Has slices in place of subtrees, and adds many roots, shares and distinct positions.
pub const WITH_SLICES: u32 = 3;

/// A SHA-256 in hexadecimal. That of the manifest is the job's identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checksum(String);

impl Checksum {
    fn of(text: &str) -> Checksum {
        Checksum(Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.0)
    }
}

impl FromStr for Checksum {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Checksum, Flaw> {
        let is_sound = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_sound.then(|| Checksum(text.to_owned())).ok_or(Flaw::Malformed)
    }
}

/// Why a file cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("is damaged: its checksum is missing or does not match")]
    Checksum,
    #[error("is damaged: it does not hold what such a file must")]
    Malformed,
    #[error("is in a newer format")]
    Newer,
}

/// A whole file, and the checksum that it ends in.
pub struct Framed {
    pub text: String,
    pub checksum: Checksum,
}

/// Frames `lines`, each of which ends in a newline.
pub fn frame(kind: &str, format: u32, lines: &str) -> Framed {
    let body = format!("perftwise {kind} {format}\n{lines}");
    let checksum = Checksum::of(&body);
    Framed { text: format!("{body}sha256 {checksum}\n"), checksum }
}

/// The lines inside the frame, the checksum and the format.
pub fn unframe(kind: &str, bytes: &[u8]) -> Result<(String, Checksum, u32), Flaw> {
    // A copy by way of Windows may have gained a byte-order mark and other line ends.
    let text = text_of(bytes).map_err(|_| Flaw::Checksum)?;
    let (body, stated) = text.trim_end().rsplit_once("sha256 ").ok_or(Flaw::Checksum)?;
    let checksum = Checksum::of(body);
    if checksum.0 != stated {
        return Err(Flaw::Checksum);
    }
    let (first, lines) = body.split_once('\n').ok_or(Flaw::Malformed)?;
    match first.strip_prefix(&format!("perftwise {kind} ")).and_then(|text| text.parse().ok()) {
        Some(format @ PLAIN..=WITH_SLICES) => Ok((lines.to_owned(), checksum, format)),
        Some(format) if format > WITH_SLICES => Err(Flaw::Newer),
        _ => Err(Flaw::Malformed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_sha_256() {
        let from_fips_180 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(Checksum::of("abc").to_string(), from_fips_180);
    }

    #[test]
    fn no_flipped_bit_and_no_cut_changes_what_is_read() {
        let lines = "unit 3\nnodes 4865609\n";
        let bytes = frame("result", PLAIN, lines).text.into_bytes();
        let is_misread = |bytes: &[u8]| unframe("result", bytes).is_ok_and(|read| read.0 != lines);
        assert_eq!(unframe("result", &bytes).unwrap().0, lines);
        for place in 0..bytes.len() {
            assert!(place + 1 == bytes.len() || unframe("result", &bytes[..place]).is_err());
            for bit in 0..8 {
                let mut flipped = bytes.clone();
                flipped[place] ^= 1 << bit;
                assert!(!is_misread(&flipped));
            }
        }
    }
}
