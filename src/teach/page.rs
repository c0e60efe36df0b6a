//! An explanation as data, for a terminal or a browser to lay out.

use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, Piece, Position, Square, attacks};
use crate::debug::{Differences, Wrong};
pub use crate::text::list;
use crate::trace;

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
    /// From one square to another. Only a picture has room for them.
    pub arrows: Vec<(Square, Square)>,
    /// Arrows too, each with the sign of what is wrong with it.
    pub wrong_moves: Vec<(Wrong, Uci)>,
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
        Diagram {
            title: title.to_string(),
            spots: Square::ALL.map(spot),
            arrows: Vec::new(),
            wrong_moves: Vec::new(),
        }
    }

    /// A position, with some squares pointed out.
    pub fn position(title: impl ToString, position: &Position, marked: Bitboard) -> Diagram {
        Diagram::pieces(title, |square| position.piece_at(square), marked)
    }

    /// A bare set of squares.
    pub fn set(title: impl ToString, squares: Bitboard) -> Diagram {
        Diagram::pieces(title, |_| None, squares)
    }

    /// The right board and the one to compare it with, if the finding has one.
    pub fn right_and_wrong(finding: &trace::Finding) -> Option<[Diagram; 2]> {
        let (title, placement, marked) = finding.other_board()?;
        let own_title = match finding.shown() {
            Some(_) => "right".to_owned(),
            None => format!("line {}", finding.line()),
        };
        let marked = if marked.len() > 8 { Bitboard::EMPTY } else { marked };
        let other = Diagram::pieces(title, |square| placement.piece_at(square), marked);
        Some([Diagram::position(own_title, &finding.route().target(), marked), other])
    }

    /// With an arrow for each move. Of those along one ray, the longest stands for all.
    pub fn with_arrows(mut self, moves: impl IntoIterator<Item = impl Into<Uci>>) -> Diagram {
        let moves: Vec<Uci> = moves.into_iter().map(Into::into).collect();
        for &Uci { from, to, .. } in &moves {
            let goes_further =
                |it: &Uci| it.from == from && attacks::between(from, it.to).contains(to);
            if !moves.iter().any(goes_further) && !self.arrows.contains(&(from, to)) {
                self.arrows.push((from, to));
            }
        }
        self
    }

    pub fn with_wrong_moves(mut self, differences: &Differences) -> Diagram {
        for (wrong, moves) in differences.by_kind() {
            self.wrong_moves.extend(moves.into_iter().map(|mv| (wrong, mv)));
        }
        self
    }
}

/// A part of the tree of moves, with the nodes below it.
#[derive(Clone, Debug)]
pub struct Branch {
    pub label: String,
    pub nodes: u128,
    pub branches: Vec<Branch>,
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
    Tree(Branch),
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

    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|block| if let Block::Heading(text) = block { Some(&**text) } else { None })
    }

    /// The section whose heading has this word or number in it.
    pub fn section(&self, word: &str) -> Option<Page> {
        let plain = |text: &str| text.to_lowercase().replace('-', " ");
        let is_named = |block: &Block| matches!(block, Block::Heading(text) if plain(text).contains(&plain(word)));
        let rest = &self.0[self.0.iter().position(is_named)?..];
        let body = rest[1..].iter().take_while(|block| !matches!(block, Block::Heading(_)));
        let mut page = Page(rest[..=body.count()].to_vec());
        // Alone, it needs no number.
        if let Block::Heading(text) = &mut page.0[0] {
            *text = text.split_once(". ").map_or(&**text, |parts| parts.1).to_owned();
        }
        Some(page)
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
