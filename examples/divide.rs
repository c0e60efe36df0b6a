//! The library in a few lines: `cargo run --release --example divide -- 5 "FEN"`.

use perftwise::{Perft, Position};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let depth = arguments.next().map_or(Ok(5), |text| text.parse())?;
    let position = arguments.next().map_or(Ok(Position::start()), |fen| fen.parse())?;
    for (mv, nodes) in Perft::new().divide(&position, depth)? {
        println!("{mv}: {nodes}");
    }
    Ok(())
}
