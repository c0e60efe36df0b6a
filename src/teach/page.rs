//! An explanation as data, for a terminal or a browser to lay out.

use crate::chess::{Bitboard, Color, Piece, Position, Square};
pub use crate::text::list;

/// What is drawn on one square.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// A piece's letter, or a dot.
    pub sign: char,
    /// The colour of the piece, if there is one.
    pub color: Option<Color>,
    /// Whether the square is pointed out.
    pub marked: bool,
}

/// A board with a title of up to 24 columns.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub title: String,
    pub spots: [Spot; 64],
}

impl Diagram {
    /// Pieces, with some squares pointed out.
    pub fn pieces(
        title: impl ToString,
        piece_at: impl Fn(Square) -> Option<Piece>,
        marked: Bitboard,
    ) -> Diagram {
        let spot = |square| {
            let (piece, marked) = (piece_at(square), marked.contains(square));
            let blank = if marked { 'x' } else { '.' };
            Spot {
                sign: piece.map_or(blank, |piece| piece.to_char()),
                color: piece.map(|piece| piece.color),
                marked,
            }
        };
        Diagram { title: title.to_string(), spots: Square::ALL.map(spot) }
    }

    /// A position, with some squares pointed out.
    pub fn position(title: impl ToString, position: &Position, marked: Bitboard) -> Diagram {
        Diagram::pieces(title, |square| position.piece_at(square), marked)
    }

    /// A bare set of squares.
    pub fn set(title: impl ToString, squares: Bitboard) -> Diagram {
        Diagram::pieces(title, |_| None, squares)
    }
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    /// A paragraph, to be wrapped.
    Text(String),
    /// To be put side by side.
    Diagrams(Vec<Diagram>),
    /// The first row holds the titles.
    Table(Vec<Vec<String>>),
}

#[derive(Clone, Debug, Default)]
pub struct Page(pub Vec<Block>);

impl Page {
    pub fn heading(&mut self, text: impl ToString) -> &mut Page {
        self.push(Block::Heading(text.to_string()))
    }

    pub fn text(&mut self, text: impl ToString) -> &mut Page {
        self.push(Block::Text(text.to_string()))
    }

    /// With one more sentence in its last paragraph.
    pub fn with_sentence(mut self, sentence: &str) -> Page {
        let mut blocks = self.0.iter_mut().rev();
        if let Some(Block::Text(text)) = blocks.find(|block| matches!(block, Block::Text(_))) {
            *text = format!("{text} {sentence}");
        }
        self
    }

    pub fn diagrams(&mut self, diagrams: impl IntoIterator<Item = Diagram>) -> &mut Page {
        self.push(Block::Diagrams(diagrams.into_iter().collect()))
    }

    pub fn table<const N: usize>(
        &mut self,
        titles: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> &mut Page {
        self.push(Block::Table(
            [titles.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect(),
        ))
    }

    fn push(&mut self, block: Block) -> &mut Page {
        self.0.push(block);
        self
    }
}

/// All sixteen hexadecimal digits.
pub fn hex(bits: u64) -> String {
    format!("{bits:#018x}")
}
