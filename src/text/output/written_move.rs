//! The ways in which engines write a move, legal or not.

use super::tokens::Token;
use crate::chess::text::{San, Uci};
use crate::chess::{Bitboard, File, PieceKind, Position, Rank, Square, attacks};

/// A word in the form of a move. It holds `None` if no one move on the board is meant: `h4i5`, or
/// an `Nd2` that two knights could play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove(pub Option<Uci>);

/// The move that the tokens start with, and how many of them it takes up.
pub fn read(tokens: &[Token], position: &Position) -> Option<(WrittenMove, usize)> {
    let word = |index: usize| match tokens.get(index) {
        Some(Token::Word(word)) => word.as_str(),
        _ => "",
    };
    // `e2e4`, `e2 e4` or `e2 to e4`.
    let by_squares = [(0, 1), (1, 2), (2, 3)].into_iter().find_map(|(last, length)| {
        let is_joined = last < 2 || ["to", "x"].contains(&word(1));
        let to = if last == 0 { "" } else { word(last) };
        let is_apart = last == 0 || word(0).len() <= 3;
        Some((squares(&format!("{}{to}", word(0))).filter(|_| is_joined && is_apart)?, length))
    });
    match by_squares.filter(|_| !word(0).is_empty()) {
        Some((mv, length)) => {
            let may_promote = matches!(mv.to.rank(), Rank::First | Rank::Eighth)
                && position.by_kind(PieceKind::Pawn).contains(mv.from);
            let apart = promotion(word(length)).filter(|_| may_promote);
            Some((WrittenMove(Some(Uci { promotion: mv.promotion.or(apart), ..mv })), length))
        }
        None => match San::parse(word(0)) {
            Some(san) => Some((WrittenMove(meaning(san, position)), 1)),
            None => is_off_the_board(word(0)).then_some((WrittenMove(None), 1)),
        },
    }
}

/// `0-0` would be read as two numbers, and `e.p.` as two words.
pub fn in_plain_words(text: &str) -> String {
    let respell = |word: &str| match word.trim_end_matches([' ', ':', ',', '+', '#']) {
        "0-0" | "0-0-0" => word.replace('0', "O"),
        _ => word.to_owned(),
    };
    text.replace("e.p.", "").split_inclusive([' ', ':']).map(respell).collect()
}

/// Two squares, among letters for the pieces and marks for the kind of move: `Ng1-f3`, `e5xd6ep`.
fn squares(word: &str) -> Option<Uci> {
    // In SAN, `B3h5` is a move of the bishop on the third rank.
    if matches!(word.as_bytes(), [b'B', b'1'..=b'8', ..]) && San::parse(word).is_some() {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let mut ranks = word.match_indices(|sign: char| sign.is_ascii_digit()).map(|found| found.0);
    let (first, second) = (ranks.next()?, ranks.next()?);
    let square = |rank: usize| Square::from_name(word.get(rank.checked_sub(1)?..=rank)?);
    let is_short = first <= 3 && second - first <= 4 && ranks.next().is_none();
    let promotion = promotion(word[second + 1..].trim_start_matches(['=', '/', '-']));
    is_short.then_some(Uci { from: square(first)?, to: square(second)?, promotion })
}

/// A piece's letter or name.
fn promotion(word: &str) -> Option<PieceKind> {
    let word = word.to_lowercase();
    let is_meant =
        |kind: &PieceKind| [kind.to_string(), kind.to_char().to_string()].contains(&word);
    PieceKind::PROMOTIONS.into_iter().find(is_meant)
}

fn is_off_the_board(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'z', b'0'..=b'9', ..] if word.len() <= 5)
}

/// The legal move that fits, or else the one that would if the king's safety did not matter.
fn meaning(san: San, position: &Position) -> Option<Uci> {
    let us = position.side_to_move();
    let mut legal = position.legal_moves();
    legal.retain(|mv| san.fits(mv));
    match (san, &legal[..]) {
        (_, &[mv]) => Some(mv.into()),
        (San::Castle { kingside }, _) => {
            let from = position.king(us);
            let to = Square::new(if kingside { File::G } else { File::C }, from.rank());
            Some(Uci { from, to, promotion: None })
        }
        (San::Piece { piece, from, to, promotion }, _) => {
            let reach = |&from: &Square| match piece {
                PieceKind::Pawn if from.file() == to.file() => {
                    (attacks::rook(from, position.occupied())).contains(to)
                }
                _ => attacks::of(piece.of(us), from, position.occupied()).contains(to),
            };
            let movers: Bitboard =
                (position.pieces(us, piece) & from).into_iter().filter(reach).collect();
            Some(Uci { from: movers.first().filter(|_| !movers.has_several())?, to, promotion })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tokens::tokenize;
    use super::*;

    fn first(text: &str) -> Option<Option<String>> {
        let position = "k3r3/6P1/8/8/8/2N3N1/4B3/4K2R w K - 0 1".parse().unwrap();
        let found = read(&tokenize(&in_plain_words(text)), &position)?;
        Some(found.0.0.map(|mv| mv.to_string()))
    }

    #[test]
    fn each_notation_gives_the_move() {
        for (meant, texts) in [
            ("e1f1", &["E1F1", "Ke1-f1", "wKe1f1", "e1 f1", "(e1, f1)", "e1 to f1", "Kf1"][..]),
            ("g7g8n", &["g7g8N", "g7-g8=N+", "g7g8 n", "g7g8 (knight)", "g8=N"]),
            ("e1g1", &["O-O", "0-0: 5", "e1g1c"]),
            ("e2d3", &["Bd3", "B2d3", "Be2xd3"]),
        ] {
            for text in texts {
                assert_eq!(first(text), Some(Some(meant.to_owned())), "{text}");
            }
        }
    }

    #[test]
    fn other_words_give_none() {
        assert_eq!(["Ne4", "h1i1"].map(first), [Some(None), Some(None)]);
        assert_eq!(["nodes", "x86", "sse42", "20 e1f1"].map(first), [None, None, None, None]);
    }
}
