//! A position that is being edited, and need not be one yet.

use crate::drawing::Drawing;
use crate::game::PositionText;
use crate::refusal::Result;
use perftwise::internals::drop_impossible_rights;
use perftwise::workshop::teach::page::Diagram;
use perftwise::{Bitboard, Color, Piece, Setup, Square, Variant};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pieces: Vec<Option<Piece>>,
    side_to_move: Color,
    is_chess960: bool,
    castling_rooks: Vec<Square>,
    en_passant: Option<Square>,
    halfmove_clock: u32,
    fullmove_number: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Edited {
    /// Without the rights that its pieces do not allow.
    draft: Draft,
    possible_rooks: Vec<Square>,
    possible_en_passant: Vec<Square>,
    /// One of these two is there.
    fen: Option<String>,
    fault: Option<String>,
    drawing: Drawing,
}

impl From<&Setup> for Draft {
    fn from(setup: &Setup) -> Draft {
        Draft {
            pieces: Square::ALL.map(|square| setup.piece_at(square)).to_vec(),
            side_to_move: setup.side_to_move,
            is_chess960: setup.variant == Variant::Chess960,
            castling_rooks: setup.castling_rooks.into_iter().collect(),
            en_passant: setup.en_passant,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number,
        }
    }
}

impl Draft {
    pub fn of(text: &PositionText) -> Result<Draft> {
        Ok((&text.position()?.to_setup()).into())
    }

    pub fn check(&self) -> Result<Edited> {
        let with_rights = |castling_rooks: Bitboard, en_passant: Option<Square>| {
            let mut setup = Setup::default();
            Square::ALL.into_iter().zip(&self.pieces).for_each(|(on, &piece)| setup.set(on, piece));
            setup.side_to_move = self.side_to_move;
            setup.variant = if self.is_chess960 { Variant::Chess960 } else { Variant::Standard };
            (setup.castling_rooks, setup.en_passant) = (castling_rooks, en_passant);
            setup.halfmove_clock = self.halfmove_clock;
            setup.fullmove_number = self.fullmove_number;
            drop_impossible_rights(&mut setup);
            setup
        };
        let setup = with_rights(self.castling_rooks.iter().copied().collect(), self.en_passant);
        let alone = Square::ALL.map(|square| with_rights(square.into(), Some(square)));
        let position = setup.validate();
        Ok(Edited {
            draft: (&setup).into(),
            possible_rooks: alone.iter().flat_map(|it| it.castling_rooks).collect(),
            possible_en_passant: alone.iter().filter_map(|it| it.en_passant).collect(),
            fen: position.as_ref().ok().map(ToString::to_string),
            fault: position.err().map(|error| error.to_string()),
            drawing: (&Diagram::pieces("", |on| setup.piece_at(on), Bitboard::EMPTY)).into(),
        })
    }
}
