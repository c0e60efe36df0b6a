//! Moves in standard algebraic notation: `Nf3`, `exd5`, `O-O`, `e8=Q+`.

use crate::chess::{Bitboard, File, Move, PieceKind, Position, Rank, Square};

/// Well-formed SAN text, not yet matched with a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum San {
    /// `O-O` or `O-O-O`.
    Castle {
        /// True for `O-O`.
        kingside: bool,
    },
    /// Any other move.
    Piece {
        /// What moves.
        piece: PieceKind,
        /// The squares that it may come from, going by the file and rank given.
        from: Bitboard,
        /// Where it goes.
        to: Square,
        /// What a pawn becomes.
        promotion: Option<PieceKind>,
    },
}

impl San {
    /// Reads SAN. The signs for capture and check, and marks like `!?`, are allowed and ignored.
    /// So is the look of print: `♘f3`, `O–O`.
    pub fn parse(text: &str) -> Option<San> {
        if !text.is_ascii() {
            // These only tell a font whether to draw the figurine before them as an emoji.
            let signs = text.chars().filter(|&sign| !matches!(sign, '\u{fe0e}' | '\u{fe0f}'));
            return San::parse(&signs.map(as_typed).collect::<Option<String>>()?);
        }
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let text = text.strip_suffix("e.p.").or(text.strip_suffix("ep")).unwrap_or(text);
        match text {
            "O-O" | "0-0" | "o-o" | "OO" | "oo" => return Some(San::Castle { kingside: true }),
            "O-O-O" | "0-0-0" | "o-o-o" | "OOO" | "ooo" => {
                return Some(San::Castle { kingside: false });
            }
            _ => {}
        }
        let mut letters =
            text.chars().filter(|sign| !matches!(sign, 'x' | ':' | '-' | '=')).peekable();
        let named =
            letters.next_if(|letter| "PNBRQK".contains(*letter)).and_then(PieceKind::from_char);
        let piece = named.unwrap_or(PieceKind::Pawn);

        // The rest is read from the end, where the destination is.
        let mut letters = letters.rev().peekable();
        let promotion = match letters.next_if(char::is_ascii_alphabetic) {
            Some(letter) => Some(PieceKind::from_char(letter)?),
            None => None,
        };
        let rank = Rank::from_char(letters.next()?)?;
        let to = Square::new(File::from_char(letters.next()?)?, rank);
        let mut from = Bitboard::FULL;
        if let Some(digit) = letters.next_if(char::is_ascii_digit) {
            from &= Rank::from_char(digit)?;
        }
        match letters.next() {
            Some(letter) => from &= File::from_char(letter)?,
            // A pawn that names no file goes straight ahead.
            None if piece == PieceKind::Pawn => from &= to.file(),
            None => {}
        }
        letters.next().is_none().then_some(San::Piece { piece, from, to, promotion })
    }

    /// Whether the text fits this move.
    pub fn fits(self, mv: Move) -> bool {
        match (self, mv.castling()) {
            (San::Castle { kingside }, Some(castling)) => castling.is_kingside() == kingside,
            (San::Piece { piece, from, to, promotion }, None) => {
                mv.target == to
                    && mv.piece == piece
                    && from.contains(mv.from)
                    && mv.promotion() == promotion
            }
            _ => false,
        }
    }
}

fn as_typed(sign: char) -> Option<char> {
    match sign {
        '♔'..='♟' => "KQRBNP".chars().cycle().nth(sign as usize - '♔' as usize),
        '×' => Some('x'),
        _ if super::is_dash(sign) => Some('-'),
        _ => sign.is_ascii().then_some(sign),
    }
}

impl Position {
    /// A legal move of this position in standard algebraic notation.
    ///
    /// ```
    /// # use perftwise::Position;
    /// let position = Position::start();
    /// assert_eq!(position.san(position.parse_move("g1f3")?), "Nf3");
    /// # Ok::<(), perftwise::MoveError>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        let mut text = String::new();
        if let Some(castling) = mv.castling() {
            text.push_str(if castling.is_kingside() { "O-O" } else { "O-O-O" });
        } else {
            let captures = self.captured_by(mv).is_some();
            if mv.piece != PieceKind::Pawn {
                text.push(mv.piece.to_char().to_ascii_uppercase());
                text.push_str(&self.disambiguation(mv));
            } else if captures {
                text.push(mv.from.file().to_char());
            }
            text.extend(captures.then_some('x'));
            text.push_str(&mv.target.to_string());
            if let Some(kind) = mv.promotion() {
                text.extend(['=', kind.to_char().to_ascii_uppercase()]);
            }
        }
        let after = self.after(mv);
        if after.is_check() {
            text.push(if after.count_moves() == 0 { '#' } else { '+' });
        }
        text
    }

    /// As little of the origin as tells this move from others of the same kind to the same square.
    fn disambiguation(&self, mv: Move) -> String {
        let rivals: Bitboard = (self.legal_moves().iter())
            .filter(|other| {
                other.piece == mv.piece && other.target == mv.target && other.from != mv.from
            })
            .map(|other| other.from)
            .collect();
        if rivals.is_empty() {
            String::new()
        } else if !rivals.intersects(mv.from.file().into()) {
            mv.from.file().to_string()
        } else if !rivals.intersects(mv.from.rank().into()) {
            mv.from.rank().to_string()
        } else {
            mv.from.to_string()
        }
    }
}
