//! One diagram. Its squares are 100 wide, and the whole is scaled to fit.

use super::{FAINT, pieces, text};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, File, Piece, Rank, Square};
use crate::debug::Wrong;
use crate::teach::page::Diagram;

const LIGHT: &str = "#f1e4c8";
const DARK: &str = "#c09d73";
const MARKED: &str = "#7fb8e6";
const MARK: &str = "#0b3d66";
const ARROW: &str = "#d1410c";
const OTHER_ARROW: &str = "#1456b8";

/// The squares and all that is on them, 800 by 800, with this side at the bottom.
pub fn squares(diagram: &Diagram, bottom: Color) -> String {
    // Turning the board round reverses the order of its squares.
    let seen = |square: Square| Square::ALL[square.index() ^ (63 * bottom.index())];
    let spots = || Square::ALL.map(seen).into_iter().zip(diagram.spots);
    let marked: Bitboard = spots().filter(|(_, spot)| spot.marked).map(|it| it.0).collect();
    let occupied: Bitboard =
        spots().filter(|(_, spot)| spot.color.is_some()).map(|it| it.0).collect();
    let mut shapes = vec![format!("<path d=\"M0 0h800v800H0z\" fill=\"{LIGHT}\"/>")];
    let (square, stroke) =
        ("h100v100h-100z", format!("fill=\"none\" stroke=\"{MARK}\" stroke-width=\"7\""));
    shapes.extend(on_each(Bitboard::DARK_SQUARES, square, &format!("fill=\"{DARK}\"")));
    shapes.extend(on_each(marked, square, &format!("fill=\"{MARKED}\" fill-opacity=\".75\"")));
    // An x and brackets, as in the terminal, so that a print in grey says the same.
    shapes.extend(on_each(marked - occupied, "m36 36l28 28m0-28l-28 28", &stroke));
    shapes.extend(on_each(marked & occupied, "m17 5h-12v90h12m66 0h12v-90h-12", &stroke));
    for (square, spot) in spots() {
        let (x, y) = corner(square);
        let piece = Piece::from_char(spot.sign).filter(|_| spot.color.is_some());
        shapes.extend(piece.map(|piece| pieces::place(piece, x, y)));
    }
    for &(from, to) in diagram.arrows.iter().filter(|(from, to)| from != to) {
        shapes.push(arrow(seen(from), seen(to), ARROW));
    }
    for &(wrong, Uci { from, to, .. }) in &diagram.wrong_moves {
        let color = if wrong == Wrong::Extra { ARROW } else { OTHER_ARROW };
        shapes.extend((from != to).then(|| arrow(seen(from), seen(to), color)));
        shapes.push(badge(seen(to), wrong.sign(), color));
    }
    shapes.join("\n")
}

/// With its top left corner at this place, and squares of this `size`.
pub fn draw(diagram: &Diagram, left: f32, top: f32, size: f32) -> String {
    let mut shapes = vec![
        format!("<g transform=\"translate({left} {top}) scale({})\">", size / 100.0),
        squares(diagram, Color::White),
    ];
    shapes.push(format!(
        "<path d=\"M-2 -2h804v804H-2z\" fill=\"none\" stroke=\"{FAINT}\" stroke-width=\"4\"/></g>"
    ));

    shapes.push(format!("<g font-size=\"12\" fill=\"{FAINT}\" text-anchor=\"middle\">"));
    for (index, (file, rank)) in File::ALL.into_iter().zip(Rank::ALL.into_iter().rev()).enumerate()
    {
        let along = (index as f32 + 0.5) * size;
        shapes.push(text(left + along, top + 8.0 * size + 15.0, "", &file.to_string()));
        shapes.push(text(left - 9.0, top + along + 4.0, "", &rank.to_string()));
    }
    shapes.join("\n") + "\n</g>"
}

fn corner(square: Square) -> (usize, usize) {
    (100 * square.file().index(), 100 * (7 - square.rank().index()))
}

/// One path that draws the same `steps` from the corner of each square.
fn on_each(squares: Bitboard, steps: &str, attributes: &str) -> Option<String> {
    let path: String =
        squares.into_iter().map(corner).map(|(x, y)| format!("M{x} {y}{steps}")).collect();
    (!squares.is_empty()).then(|| format!("<path d=\"{path}\" {attributes}/>"))
}

/// A sign on a disc in the corner of a square, so that colour is not all that tells arrows apart.
fn badge(square: Square, sign: char, color: &str) -> String {
    let (x, y) = (corner(square).0 as f32 + 77.0, corner(square).1 as f32 + 23.0);
    let font = "fill=\"#fff\" font-size=\"32\" font-weight=\"bold\" text-anchor=\"middle\"";
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"20\" fill=\"{color}\" stroke=\"#fff\" stroke-width=\"3\"/>{}",
        text(x, y + 11.0, font, &sign.to_string())
    )
}

/// It starts clear of the piece, and ends short of the middle, where a mark may be.
fn arrow(from: Square, to: Square, color: &str) -> String {
    let middle = |square| (corner(square).0 as f32 + 50.0, corner(square).1 as f32 + 50.0);
    let ((x, y), (end_x, end_y)) = (middle(from), middle(to));
    let length = ((end_x - x).powi(2) + (end_y - y).powi(2)).sqrt();
    let (along_x, along_y) = ((end_x - x) / length, (end_y - y) / length);
    let (tip, neck) = (length - 16.0, length - 50.0);
    let outline = [
        (30.0, 6.0),
        (neck, 6.0),
        (neck, 19.0),
        (tip, 0.0),
        (neck, -19.0),
        (neck, -6.0),
        (30.0, -6.0),
    ];
    let point = |(along, aside): (f32, f32)| {
        format!(
            "{:.0},{:.0}",
            x + along * along_x - aside * along_y,
            y + along * along_y + aside * along_x
        )
    };
    format!(
        "<polygon points=\"{}\" fill=\"{color}\" fill-opacity=\".85\"/>",
        outline.map(point).join(" ")
    )
}
