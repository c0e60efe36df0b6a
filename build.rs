//! Searches for the magic multipliers and fills the table of sliding attacks.
//!
//! Doing it here puts the finished table in the binary: nothing is built at start-up and no
//! look-up has to ask whether it is ready. The search is seeded, so every build is the same.

#[path = "src/chess"]
#[expect(dead_code, reason = "the search needs only a part of these modules of the library")]
mod chess {
    pub mod bitboard;
    pub mod direction;
    pub mod magic;
    pub mod magic_search;
    pub mod piece;
    pub mod random;
    pub mod square;
}

use chess::magic::{Magic, Slider, TABLE_LEN};
use chess::random::Random;
use chess::square::Square;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

/// The seed of the search for the magics that are built in.
const SEED: u64 = 0x88;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut random = Random::new(SEED);
    let mut table = Vec::new();
    let mut source = String::from("[");
    for slider in Slider::ALL {
        source.push('[');
        for square in Square::ALL {
            let (magic, attacks) = Magic::find(slider, square, &mut random, |_, _| {});
            let (mask, multiplier, shift) = (magic.mask.bits(), magic.multiplier, magic.shift);
            writeln!(
                source,
                "Magic {{ mask: Bitboard::from_bits({mask:#x}), multiplier: {multiplier:#x}, \
                 shift: {shift}, offset: {} }},",
                table.len()
            )?;
            table.extend(attacks.iter().map(|set| set.bits()));
        }
        source.push_str("],");
    }
    source.push(']');
    assert!(table.len() <= TABLE_LEN);
    table.resize(TABLE_LEN, 0);

    let to_bytes = match env::var("CARGO_CFG_TARGET_ENDIAN")?.as_str() {
        "big" => u64::to_be_bytes,
        _ => u64::to_le_bytes,
    };
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("magics.rs"), source)?;
    fs::write(out.join("attacks.bin"), table.into_iter().flat_map(to_bytes).collect::<Vec<u8>>())?;
    // Cargo runs the script again whenever it, or a module that it borrows, is recompiled.
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
