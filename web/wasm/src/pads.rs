//! The boards of Explore whose squares the reader can press.

use crate::drawing::Drawing;
use crate::explore::{LookUp, read_bitboard};
use crate::game::PositionText;
use crate::refusal::Result;
use perftwise::internals::{self, blocker_mask};
use perftwise::workshop::teach::explain::{self, Order};
use perftwise::workshop::teach::page::{Block, Diagram, hex};
use perftwise::{Bitboard, Color, Direction, Piece, PieceKind, Position, Square, attacks};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct BitboardRequest {
    position: PositionText,
    /// One of the position's sets by its name, or a number in our order.
    set: String,
    /// The square of bit 0.
    order: Square,
    change: Option<Change>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Change {
    Toggle(Square),
    Shift {
        files: i8,
        ranks: i8,
        masked: bool,
    },
    Invert(()),
    /// A number in the chosen order, or some squares.
    Typed(String),
}

#[derive(Serialize)]
pub struct BitboardPad {
    /// In our order, for the next request.
    set: String,
    /// In the chosen order.
    hexadecimal: String,
    decimal: String,
    /// The bit of each square, and whether it is set.
    bits: Vec<(usize, bool)>,
    /// What an engine would write for the change.
    code: Option<String>,
    names: Vec<String>,
    orders: [(Square, String); 4],
}

fn named_sets(position: &Position) -> Vec<(String, Bitboard)> {
    let mut sets = vec![("occupied".to_owned(), position.occupied())];
    for color in Color::ALL {
        let adjective = color.to_string().to_lowercase();
        sets.push((format!("{adjective} pieces"), position.by_color(color)));
        sets.extend(
            PieceKind::ALL.map(|it| (format!("{adjective} {it}s"), position.pieces(color, it))),
        );
    }
    sets
}

impl BitboardRequest {
    pub fn pad(&self) -> Result<BitboardPad> {
        let sets = named_sets(&self.position.position()?);
        let order = Order::ALL
            .into_iter()
            .find(|it| it.first == self.order)
            .ok_or("bit 0 lies in a corner")?;
        let named = sets.iter().find(|it| it.0.eq_ignore_ascii_case(&self.set));
        let set = named.map_or_else(|| read_bitboard(&self.set), |it| Ok(it.1))?;
        let (set, code) = match &self.change {
            None => (set, None),
            &Some(Change::Toggle(square)) => {
                (set ^ square, Some(format!("set ^ (1ULL << {})", order.bit(square))))
            }
            &Some(Change::Shift { files, ranks, masked }) => {
                let direction = Direction::ALL.into_iter().find(|it| it.offset() == (files, ranks));
                let (set, code) = order.shift(set, direction.ok_or("a shift is one step")?, masked);
                (set, Some(code))
            }
            Some(Change::Invert(())) => (!set, Some("~set".to_owned())),
            Some(Change::Typed(text)) => {
                let (typed, first) = (read_bitboard(text)?, text.find(char::is_alphanumeric));
                let has_squares = first == text.find(char::is_alphabetic);
                (if has_squares { typed } else { order.squares(typed.bits()) }, None)
            }
        };
        Ok(BitboardPad {
            set: hex(set.bits()),
            hexadecimal: hex(order.number(set)),
            decimal: order.number(set).to_string(),
            bits: Square::ALL.map(|square| (order.bit(square), set.contains(square))).to_vec(),
            code,
            names: sets.into_iter().map(|it| it.0).collect(),
            orders: Order::ALL.map(|order| (order.first, order.name())),
        })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MagicPad {
    /// The pieces, with the slider's attacks marked.
    drawing: Drawing,
    /// Whether no piece on its square moves in that way. Then the drawing has that square empty.
    is_imagined: bool,
    mask: Vec<Square>,
    /// From the blockers to the index, as the page has them.
    steps: Vec<Vec<String>>,
}

pub fn magic(look_up: &LookUp) -> Result<MagicPad> {
    let (slider, from, mut pieces) = (look_up.slider()?, look_up.square, look_up.pieces()?);
    let steps = explain::magic(slider, from, &pieces).0.into_iter().find_map(|block| match block {
        Block::Table(mut rows) => Some(rows.split_off(1)),
        _ => None,
    });
    let slides = |piece: &Piece| [slider.kind(), PieceKind::Queen].contains(&piece.kind);
    let real = pieces.piece_at(from).filter(slides);
    pieces.set(from, real);
    let occupied = Square::ALL.into_iter().filter(|&it| pieces.piece_at(it).is_some()).collect();
    let attacked = attacks::of(slider.kind().of(Color::White), from, occupied);
    Ok(MagicPad {
        drawing: (&Diagram::pieces("", |square| pieces.piece_at(square), attacked)).into(),
        is_imagined: real.is_none(),
        mask: blocker_mask(slider, from).into_iter().collect(),
        steps: steps.unwrap_or_default(),
    })
}

#[derive(Deserialize)]
pub struct MailboxRequest {
    position: PositionText,
    square: Square,
    piece: PieceKind,
}

/// One of the 128 entries of the array.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// Nothing, if it is off the board.
    square: Option<Square>,
    piece: Option<Piece>,
    /// What the chosen piece adds to get here.
    step: Option<i8>,
}

impl MailboxRequest {
    pub fn pad(&self) -> Result<Vec<Entry>> {
        let position = self.position.position()?;
        let entry = |index: u8| {
            let square = Square::ALL.into_iter().find(|&it| internals::Square::from(it).0 == index);
            let step = explain::steps(self.square).find(|it| (it.0, it.2) == (self.piece, index));
            Entry {
                square,
                piece: square.and_then(|it| position.piece_at(it)),
                step: step.map(|it| it.1),
            }
        };
        Ok((0..128).map(entry).collect())
    }
}
