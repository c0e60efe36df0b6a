//! What the library has promised, and a comparison of signatures (`.ci/api.sh`) cannot see.

use perftwise::{Color, Direction, File, Piece, PieceKind, Rank, Square};

#[test]
fn a_piece_has_no_private_field() {
    assert_eq!(Piece { color: Color::Black, kind: PieceKind::Knight }.to_char(), 'n');
}

/// A user may index a table with `as usize`.
#[test]
fn the_enums_keep_the_numbers_of_the_release() {
    use {Direction::*, PieceKind::*};
    assert_eq!([Color::White, Color::Black].map(|color| color as u8), [0, 1]);
    assert_eq!(
        [Pawn, Knight, Bishop, Rook, Queen, King].map(|kind| kind as u8),
        [0, 1, 2, 3, 4, 5]
    );
    let directions = [North, East, South, West, NorthEast, NorthWest, SouthWest, SouthEast];
    assert_eq!(directions.map(|direction| direction as u8), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!([Square::A1, Square::B1, Square::A2, Square::H8].map(|it| it as u8), [0, 1, 8, 63]);
    assert_eq!((File::H as u8, Rank::Eighth as u8), (7, 7));
}
