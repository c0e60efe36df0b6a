//! A board with a generator's wrong moves on it, and a panel of text beside it.

use super::page::{board_lines, cell};
use super::style::{Shade, Style, Styled};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, Position, Square};
use crate::debug::{Differences, Wrong};
use crate::teach::page::Diagram;

/// The columns of the board, and of the gap after it.
pub const MARGIN: usize = 28;
/// Beyond this many wrong moves of a kind, naming and marking them hides more than it shows.
const MAX_SHOWN: usize = 6;

struct Kind {
    title: &'static str,
    sign: char,
    style: Style,
    shade: Shade,
    moves: Vec<Uci>,
}

fn kinds(differences: &Differences) -> [Kind; 3] {
    differences.by_kind().map(|(wrong, moves)| {
        let (style, shade) = match wrong {
            Wrong::Extra => (Style::Bad, Shade::Check),
            Wrong::Missing | Wrong::Twice => (Style::Caution, Shade::LastMove),
        };
        Kind { title: wrong.title(), sign: wrong.sign(), style, shade, moves }
    })
}

/// A line for each kind of wrong move, with its sign.
pub fn legend(differences: &Differences) -> Vec<Styled> {
    let line = |Kind { title, sign, style, moves, .. }: Kind| {
        let shown = if moves.len() > MAX_SHOWN { MAX_SHOWN - 2 } else { MAX_SHOWN };
        let mut texts: Vec<_> = moves.iter().take(shown).map(Uci::to_string).collect();
        texts.extend((moves.len() > shown).then(|| format!("and {} more", moves.len() - shown)));
        style.paint(format!("{sign} {title:8}{}", texts.join(" ")))
    };
    kinds(differences).into_iter().filter(|kind| !kind.moves.is_empty()).map(line).collect()
}

/// The nine lines of the board, and more if the panel is longer.
pub fn board(position: &Position, differences: &Differences, panel: Vec<Styled>) -> Vec<Styled> {
    let kinds = kinds(differences);
    let shown = |kind: &Kind| kind.moves.iter().copied().take(MAX_SHOWN).collect::<Vec<_>>();
    let movers: Bitboard = kinds.iter().flat_map(shown).map(|mv| mv.from).collect();
    let diagram = Diagram::position("", position, movers & position.occupied());
    let mut lines = board_lines(|square: Square| {
        let spot = diagram.spots[square.index()];
        let Some(Kind { sign, shade, .. }) =
            kinds.iter().find(|it| shown(it).iter().any(|mv| mv.to == square))
        else {
            return cell(square, spot);
        };
        let text = if spot.color.is_some() {
            format!("{sign}{}{sign}", spot.sign)
        } else {
            format!(" {sign} ")
        };
        Style::Square(*shade, spot.color.unwrap_or(Color::White)).paint(text)
    });
    lines.resize(lines.len().max(panel.len()), Styled::default());
    let beside = |(left, right): (Styled, Styled)| {
        (left.clone() + " ".repeat(MARGIN - left.width()) + right).trim_end()
    };
    lines
        .into_iter()
        .zip(panel.into_iter().chain(std::iter::repeat(Styled::default())))
        .map(beside)
        .collect()
}
