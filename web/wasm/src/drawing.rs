//! Boards, as the shapes that `explain --svg` draws. No text of the reader's gets into them.

use perftwise::workshop::teach::page::Diagram;
use perftwise::workshop::teach::svg;
use perftwise::workshop::text::list;
use perftwise::{Color, Piece, Square};
use serde::Serialize;

#[derive(Serialize)]
pub struct Drawing {
    title: String,
    /// With White at the bottom,
    shapes: String,
    /// and with Black.
    flipped: String,
    /// What stands on each square, in words.
    pieces: Vec<Option<Piece>>,
    marked: Vec<Square>,
    /// For a reader who cannot see it.
    description: String,
}

impl From<&Diagram> for Drawing {
    fn from(diagram: &Diagram) -> Drawing {
        let spots = Square::ALL.into_iter().zip(diagram.spots);
        let marked: Vec<_> = spots.filter(|(_, spot)| spot.marked).map(|it| it.0).collect();
        let wrong = |(wrong, mv): &(perftwise::workshop::debug::Wrong, _)| {
            format!(", {} {mv}", wrong.title())
        };
        let wrong: String = diagram.wrong_moves.iter().map(wrong).collect();
        Drawing {
            title: diagram.title.clone(),
            shapes: svg::squares(diagram, Color::White),
            flipped: svg::squares(diagram, Color::Black),
            pieces: diagram.spots.map(|spot| spot.color.and(Piece::from_char(spot.sign))).to_vec(),
            description: format!("marked squares: {}{wrong}", list(&marked)),
            marked,
        }
    }
}
