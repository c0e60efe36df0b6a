//! Make and unmake: `cargo run --example mate_in_one`.

use perftwise::{FenError, Position};

fn main() -> Result<(), FenError> {
    let mut position = Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w Q -")?;
    for mv in position.legal_moves() {
        let undo = position.make(mv);
        if position.legal_moves().is_empty() && !position.checkers().is_empty() {
            println!("{mv} mates");
        }
        position.unmake(undo);
    }
    Ok(())
}
