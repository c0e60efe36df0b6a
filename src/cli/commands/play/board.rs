//! The board to play on, with the captured pieces and the last moves beside it.

use crate::chess::{Bitboard, Color, File, Piece, Rank, Square};
use crate::cli::console::Console;
use crate::cli::style::{Shade, Style, Styled};
use crate::play::Game;

/// How many rows of the move list fit between the two rows of captured pieces.
const LISTED: usize = 4;

pub fn draw(game: &Game, viewpoint: Color, targets: Bitboard, console: &Console) -> Styled {
    let position = game.position();
    let last: Bitboard =
        game.moves().last().into_iter().flat_map(|mv| [mv.from(), mv.to()]).collect();
    let checked = position.is_check().then(|| position.king(position.side_to_move()));
    let shade = |square: Square| match () {
        () if targets.contains(square) => Shade::Target,
        () if checked == Some(square) => Shade::Check,
        () if last.contains(square) => Shade::LastMove,
        () => Shade::of(square),
    };
    let mut panel = vec![String::new(); 8];
    for (row, captor) in [(0, !viewpoint), (7, viewpoint)] {
        let lost: String = game
            .lost(!captor)
            .into_iter()
            .map(|piece| piece.to_char().to_ascii_uppercase())
            .collect();
        panel[row] =
            if lost.is_empty() { captor.to_string() } else { format!("{captor} has taken {lost}") };
    }
    let mut rows: Vec<String> = Vec::new();
    for word in game.notation() {
        match rows.last_mut() {
            Some(row) if !word.contains(' ') => *row = format!("{row:12} {word}"),
            _ => rows.push(word),
        }
    }
    for (line, row) in panel[2..].iter_mut().zip(&rows[rows.len().saturating_sub(LISTED)..]) {
        *line = format!("  {row}");
    }
    grid(|square| position.piece_at(square), shade, viewpoint, &panel, console)
}

/// Any arrangement of pieces, with a line of `panel` beside each rank.
pub fn grid(
    piece_at: impl Fn(Square) -> Option<Piece>,
    shade: impl Fn(Square) -> Shade,
    viewpoint: Color,
    panel: &[String],
    console: &Console,
) -> Styled {
    let mut files = File::ALL;
    if viewpoint == Color::Black {
        files.reverse();
    }
    let row = |(index, rank): (usize, &Rank)| {
        let rank = rank.relative_to(viewpoint);
        let cells = files
            .map(|file| Square::new(file, rank))
            .map(|square| cell(piece_at(square), shade(square), console));
        let beside = panel.get(index).map_or("", String::as_str);
        (Styled::from(rank) + " " + Styled::join(cells, "") + "   " + beside).trim_end()
    };
    let rows = Styled::join(Rank::ALL.iter().rev().enumerate().map(row), "\n");
    Styled::from("\n") + rows + "\n   " + files.map(|file| file.to_string()).join("  ") + "\n"
}

fn cell(piece: Option<Piece>, shade: Shade, console: &Console) -> Styled {
    let blank = if shade == Shade::Target { '*' } else { '.' };
    if console.is_colored() && !console.options.ascii {
        // The ink is on the square's own background, so the terminal's colours do not matter. The
        // shapes differ too, for a copy that has no colour. U+FE0E keeps the pawn from becoming an emoji.
        let signs = [["♙", "♘", "♗", "♖", "♕", "♔"], ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"]];
        let sign = piece
            .map_or(blank.to_string(), |it| signs[it.color.index()][it.kind.index()].to_owned());
        return Style::Square(shade, piece.map_or(Color::Black, |piece| piece.color))
            .paint(format!(" {sign} "));
    }
    let sign = piece.map_or(blank, Piece::to_char);
    Styled::from(match shade {
        Shade::Target if piece.is_some() => format!("*{sign}*"),
        Shade::Check => format!("!{sign}!"),
        Shade::LastMove => format!("({sign})"),
        _ => format!(" {sign} "),
    })
}
