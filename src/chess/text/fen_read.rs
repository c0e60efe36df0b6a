//! Reading a FEN.

use super::fen_field::{FenError, FenNote, Field};
use super::fen_rights;
use crate::chess::{Color, File, Piece, Position, Rank, Setup, SetupError, Square, Variant};
use std::str::FromStr;

impl Position {
    /// Reads a FEN of four, five or six fields, in standard, Shredder or X-FEN notation.
    ///
    /// A castling right or en-passant square that the board does not allow is dropped.
    /// [`Position::from_fen_with_notes`] tells when that happens.
    ///
    /// # Errors
    /// A malformed field, or a board that [`Setup::validate`] refuses.
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        Position::from_fen_with_notes(fen, None).map(|(position, _)| position)
    }

    /// Like [`Position::from_fen`], with a note for each thing that was dropped or assumed.
    /// Without a `variant`, the castling rights decide it.
    ///
    /// ```
    /// # use perftwise::Position;
    /// let (position, notes) = Position::from_fen_with_notes("4k3/8/8/8/8/8/8/4K2R w Kq -", None)?;
    /// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// assert!(notes[0].is_warning());
    /// # Ok::<(), perftwise::FenError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Position::from_fen`].
    pub fn from_fen_with_notes(
        fen: &str,
        variant: Option<Variant>,
    ) -> Result<(Position, Vec<FenNote>), FenError> {
        let mut fields = Field::new(fen, 0)
            .split(|letter| letter.is_whitespace() || letter == '_')
            .filter(|field| !field.text.is_empty());
        let mut required = |what: &str| {
            let end = Field::new("", fen.trim_end().len());
            fields.next().ok_or_else(|| end.error(format!("the FEN ends before {what}")))
        };
        let (mut setup, mut notes) = (Setup::default(), Vec::new());

        let board = required("the board")?;
        let places = read_board(board, &mut setup)?;
        let side = required("the side to move; add, for instance, `w - -`")?;
        setup.side_to_move = match side.text {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => {
                return Err(side.error(format!("the side to move is `w` or `b`, not `{other}`")));
            }
        };
        let rights = required("the castling rights; add `- -` for no castling and no en passant")?;
        fen_rights::read_castling(rights, variant, &mut setup, &mut notes)?;
        let skipped = required("the en-passant square; add `-` for none")?;
        fen_rights::read_en_passant(skipped, &mut setup, &mut notes)?;
        if let Some(field) = fields.next() {
            setup.halfmove_clock = read_counter(field, "halfmove clock", &mut notes)?;
        }
        if let Some(field) = fields.next() {
            setup.fullmove_number = read_counter(field, "move number", &mut notes)?;
        }
        if let Some(extra) = fields.next() {
            return Err(
                extra.error(format!("a FEN has six fields at most; remove `{}`", extra.text))
            );
        }

        let position = setup.validate().map_err(|error| {
            let place = match error {
                SetupError::ExtraKing(_, at) | SetupError::PawnOnBackRank(at) => places[at.index()],
                SetupError::OpponentInCheck(..) => side,
                _ => board,
            };
            place.error(error.to_string())
        })?;
        Ok((position, notes))
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Position::from_fen(fen)
    }
}

/// Places the pieces, and returns where in the text each one was written.
fn read_board<'a>(board: Field<'a>, setup: &mut Setup) -> Result<[Field<'a>; 64], FenError> {
    let rows = || board.split(|letter| letter == '/');
    let count = rows().count();
    if count != 8 {
        return Err(
            board.error(format!("the board needs 8 ranks with `/` between them, not {count}"))
        );
    }
    let mut places = [board; 64];
    for (row, rank) in rows().zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for (letter, place) in row.characters() {
            if let Some(gap @ 1..=8) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece = Piece::from_char(letter).ok_or_else(|| {
                place.error(format!(
                    "`{letter}` is neither a piece (PNBRQK, pnbrqk) nor a gap (1 to 8)"
                ))
            })?;
            if let Some(file) = File::from_index(width) {
                let square = Square::new(file, rank);
                setup.set(square, Some(piece));
                places[square.index()] = place;
            }
            width += 1;
        }
        if width != 8 {
            return Err(row.error(format!("rank {rank} needs 8 squares, not {width}")));
        }
    }
    Ok(places)
}

fn read_counter(field: Field<'_>, name: &str, notes: &mut Vec<FenNote>) -> Result<u32, FenError> {
    if !field.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(field.error(format!("the {name} is a whole number, not `{}`", field.text)));
    }
    Ok(field.text.parse().unwrap_or_else(|_| {
        notes.push(FenNote::warning(format!("lowered the {name} to its limit, {}", u32::MAX)));
        u32::MAX
    }))
}
