//! The pages of `explain`, to lay out or to save.

use crate::drawing::Drawing;
use crate::game::PositionText;
use crate::refusal::Result;
use perftwise::internals::Slider;
use perftwise::workshop::teach::page::{self, Diagram, Page};
use perftwise::workshop::teach::{explain, svg};
use perftwise::workshop::text::bitboard::parse_bitboard;
use perftwise::{Bitboard, Color, PieceKind, Setup, Square};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    /// With a square, only the piece that stands there.
    Moves {
        position: PositionText,
        square: Option<Square>,
    },
    Bitboard {
        set: String,
    },
    Magic(LookUp),
    Make {
        position: PositionText,
        uci: String,
    },
    Zobrist {
        position: PositionText,
    },
    Mailbox {
        square: Square,
    },
}

/// A slider's attacks in a position whose blockers the reader has changed.
#[derive(Deserialize)]
pub struct LookUp {
    position: PositionText,
    slider: PieceKind,
    pub square: Square,
    toggled: Vec<Square>,
}

impl LookUp {
    pub fn slider(&self) -> Result<Slider> {
        let slider = Slider::ALL.into_iter().find(|it| it.kind() == self.slider);
        Ok(slider.ok_or("only a rook and a bishop have magics")?)
    }

    /// A blocker that the reader has added is a black pawn.
    pub fn pieces(&self) -> Result<Setup> {
        let (mut setup, pawn) =
            (self.position.position()?.to_setup(), PieceKind::Pawn.of(Color::Black));
        for &square in &self.toggled {
            setup.set(square, setup.piece_at(square).xor(Some(pawn)));
        }
        Ok(setup)
    }
}

pub fn read_bitboard(text: &str) -> Result<Bitboard> {
    Ok(parse_bitboard(text).map_err(|error| format!("`{text}` {error}"))?)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Block {
    Heading(String),
    Text(String),
    Diagrams(Vec<Drawing>),
    Table(Vec<Vec<String>>),
}

impl Topic {
    fn page(&self) -> Result<Page> {
        Ok(match self {
            Topic::Moves { position, square } => {
                let position = position.position()?;
                let movers = position.by_color(position.side_to_move());
                explain::moves(&position, square.filter(|&it| movers.contains(it)))
            }
            Topic::Bitboard { set } => explain::bitboard(read_bitboard(set)?),
            Topic::Magic(it) => explain::magic(it.slider()?, it.square, &it.pieces()?),
            Topic::Make { position, uci } => {
                let position = position.position()?;
                explain::make(&position, position.parse_uci(uci)?)
            }
            Topic::Zobrist { position } => explain::zobrist(&position.position()?),
            Topic::Mailbox { square } => explain::mailbox(*square),
        })
    }

    pub fn blocks(&self) -> Result<Vec<Block>> {
        let block = |block| match block {
            page::Block::Heading(text) => Ok(Block::Heading(text)),
            page::Block::Text(text) => Ok(Block::Text(text)),
            page::Block::Diagrams(all) => {
                Ok(Block::Diagrams(all.iter().map(Drawing::from).collect()))
            }
            page::Block::Table(rows) => Ok(Block::Table(rows)),
            page::Block::Tree(_) => Err("the page cannot lay out a tree".into()),
        };
        self.page()?.0.into_iter().map(block).collect()
    }
}

#[derive(Deserialize)]
pub struct Picture {
    topic: Topic,
    /// The heading of the one section that is wanted.
    section: Option<String>,
}

impl Picture {
    pub fn draw(&self) -> Result<String> {
        let page = self.topic.page()?;
        let Some(heading) = &self.section else { return Ok(svg::draw(&page)) };
        Ok(svg::draw(&page.section(heading).ok_or("the page has no such section")?))
    }
}

/// Each set that limits the legal moves, laid over the position.
pub fn dangers(text: &PositionText) -> Result<Vec<Drawing>> {
    let position = text.position()?;
    let over_position = |Diagram { title, spots, arrows, .. }| {
        let marked = Square::ALL.into_iter().filter(|it| spots[it.index()].marked).collect();
        Drawing::from(&Diagram { arrows, ..Diagram::position(title, &position, marked) })
    };
    Ok(explain::dangers(&position).map(over_position).into())
}
