//! The position on the board, the moves that led there, and the next one.

use crate::drawing::Drawing;
use crate::refusal::{Refusal, Result};
use perftwise::internals::{STANDARD_SIX, Uci};
use perftwise::workshop::reasons::{intended_move, why_illegal, why_refused};
use perftwise::workshop::teach::page::Diagram;
use perftwise::workshop::teach::svg;
use perftwise::workshop::text::number::{grouped, plural};
use perftwise::workshop::text::pasted::{PasteError, Pasted};
use perftwise::workshop::text::{Bundled, COLUMNS};
use perftwise::{Bitboard, Color, Move, Piece, PieceKind, Position, Square, Variant};
use serde::{Deserialize, Serialize};

/// Room for some 2,000 plies, which is several times the longest game on record.
const MAX_CHARACTERS: usize = 10_000;

/// A position in any form that the command line takes, with any moves after it.
#[derive(Deserialize)]
pub struct PositionText(String);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    /// The name of the first position, or else its FEN as it was written.
    start: String,
    /// Its number, if it is a start of Chess960.
    chess960: Option<u32>,
    played: Vec<Ply>,
    fen: String,
    legal: Vec<Ply>,
    /// The squares of the side to move.
    movers: Vec<Square>,
    status: String,
    notes: Vec<String>,
    drawing: Drawing,
}

#[derive(Serialize)]
pub struct Ply {
    uci: String,
    san: String,
    /// `1.` or `1...`
    number: String,
    from: Square,
    /// For castling, the square that its UCI text names.
    to: Square,
    promotion: Option<Piece>,
}

impl Ply {
    /// The legal moves, sorted by their text.
    pub fn all(position: &Position) -> Vec<Ply> {
        let mut all: Vec<_> =
            position.legal_moves().iter().map(|&mv| Ply::new(position, mv)).collect();
        all.sort_by(|a, b| a.uci.cmp(&b.uci));
        all
    }

    fn new(position: &Position, mv: Move) -> Ply {
        let (Uci { from, to, promotion }, us) = (mv.into(), position.side_to_move());
        let dots = if us == Color::White { "." } else { "..." };
        Ply {
            uci: mv.to_string(),
            san: position.san(mv),
            number: format!("{}{dots}", position.fullmove_number()),
            from,
            to,
            promotion: promotion.map(|kind| kind.of(us)),
        }
    }
}

impl PositionText {
    pub fn text(&self) -> Result<&str> {
        if self.0.chars().count() <= MAX_CHARACTERS {
            return Ok(&self.0);
        }
        let most = grouped(MAX_CHARACTERS as u128);
        Err(format!("the position and its moves are longer than the limit of {most} characters")
            .into())
    }

    pub fn read(&self) -> Result<Pasted> {
        Pasted::read(self.text()?, None).map_err(|failed| {
            let PasteError::Fen { fen, error } = &failed else { return failed.into() };
            let span = error.span();
            let parts = [&fen[..span.start], &fen[span.clone()], &fen[span.end..]];
            Refusal { marked: Some(parts.map(str::to_owned)), ..error.into() }
        })
    }

    pub fn position(&self) -> Result<Position> {
        Ok(self.read()?.end)
    }

    pub fn game(&self) -> Result<Game> {
        let Pasted { fen, start, notes, moves, end } = self.read()?;
        let is_start = |&number: &u32| Position::chess960(number).as_ref() == Some(&start);
        let chess960 = (0..960).filter(|_| start.variant() == Variant::Chess960).find(is_start);
        let played = moves.iter().scan(start, |position, &mv| {
            let ply = Ply::new(position, mv);
            position.make(mv);
            Some(ply)
        });
        let name = STANDARD_SIX.iter().find(|it| it.1 == fen).map(|it| it.0.to_owned());
        Ok(Game {
            start: name.unwrap_or(fen),
            chess960,
            played: played.collect(),
            fen: end.to_string(),
            legal: Ply::all(&end),
            movers: end.by_color(end.side_to_move()).into_iter().collect(),
            status: status(&end),
            notes: notes.iter().map(ToString::to_string).collect(),
            drawing: (&Diagram::position("", &end, Bitboard::EMPTY)).into(),
        })
    }
}

/// Perft knows no draw but stalemate, so the board knows none either.
fn status(position: &Position) -> String {
    let us = position.side_to_move();
    let state = match (position.count_moves(), position.is_check()) {
        (0, true) => format!("{us} is checkmated"),
        (0, false) => format!("{us} is stalemated"),
        (moves, true) => format!("{us} is in check, with {}", plural(moves, "legal move")),
        (moves, false) => format!("{us} to move, with {}", plural(moves, "legal move")),
    };
    if position.variant() == Variant::Chess960 { format!("Chess960. {state}") } else { state }
}

/// A move that is typed, or the two squares of one that is dragged.
#[derive(Deserialize)]
pub struct Play {
    position: PositionText,
    text: String,
}

impl Play {
    /// The move, or the four promotions that the two squares stand for.
    pub fn judge(&self) -> Result<Vec<Ply>> {
        let (position, text) = (self.position.position()?, self.text.trim());
        let promoted = |kind| Uci::parse(text).map(|it| Uci { promotion: Some(kind), ..it });
        let moves: Vec<Move> = match position.parse_move(text) {
            Ok(mv) => vec![mv],
            Err(_) if Uci::parse(text).is_some_and(|it| it.promotion.is_some()) => Vec::new(),
            Err(_) => PieceKind::PROMOTIONS
                .iter()
                .filter_map(|&it| promoted(it)?.find(&position))
                .collect(),
        };
        if moves.is_empty() {
            let refusal = format!("Cannot play {text}: {}", why_refused(&position, text)).into();
            return Err(Refusal { drawing: forbidding_attack(&position, text), ..refusal });
        }
        Ok(moves.into_iter().map(|mv| Ply::new(&position, mv)).collect())
    }
}

/// An arrow for each attack that makes the move illegal, such as a pin.
fn forbidding_attack(position: &Position, text: &str) -> Option<Box<Drawing>> {
    let mv = intended_move(position, text).ok()?;
    // A pawn that is dragged to the last rank has not been told what to become.
    let reasons = [mv, Uci { promotion: Some(PieceKind::Queen), ..mv }].into_iter();
    let (attackers, target) = reasons.filter_map(|it| why_illegal(position, it)?.attack).next()?;
    let arrows = attackers.into_iter().map(|from| (from, target)).collect();
    Some(Box::new((&Diagram { arrows, ..Diagram::position("", position, mv.from.into()) }).into()))
}

/// What never changes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    /// The shapes of the pieces, which every drawing refers to.
    definitions: String,
    /// Each piece alone.
    pieces: Vec<(Piece, String)>,
    /// The name and the FEN of a position for each rule that generators get wrong.
    rule_positions: Vec<(String, String)>,
    /// The titles of the statistics, in full and in a table.
    columns: [(&'static str, &'static str); 8],
}

pub fn catalogue() -> Catalogue {
    let pieces = Color::ALL.into_iter().flat_map(|color| PieceKind::ALL.map(|it| it.of(color)));
    let cases = Bundled::RULES.cases(None).into_iter();
    let mut rule_positions: Vec<_> =
        cases.filter_map(|case| Some((case.name?, case.position.to_string()))).collect();
    rule_positions.dedup_by(|a, b| a.0 == b.0);
    Catalogue {
        definitions: svg::definitions(),
        pieces: pieces.map(|piece| (piece, svg::place(piece, 0, 0))).collect(),
        rule_positions,
        columns: COLUMNS.map(|(_, _, title, short)| (title, short)),
    }
}
