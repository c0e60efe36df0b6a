//! A plain list of moves, as a generator prints it before it can count.

use super::Answer;
use super::shown::without_fen;
use super::tokens::{Token, tokenize};
use super::written_move::{self, WrittenMove};
use crate::chess::text::Uci;
use crate::chess::{Position, Square};

/// The two cannot be told apart word by word: `a3 a4` is one move or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Squares,
    San,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub moves: Vec<Uci>,
    /// The words that are meant as moves but leave the board, like `h1i3`.
    pub garbled: Vec<String>,
}

impl Notation {
    /// The one in which these lines name more legal moves.
    pub fn of(lines: &[String], position: &Position) -> Notation {
        let legal = |notation| {
            let List { moves, .. } = List::read(lines, position, notation);
            moves.iter().filter(|mv| mv.find(position).is_some()).count()
        };
        let is_san = legal(Notation::San) > legal(Notation::Squares);
        if is_san { Notation::San } else { Notation::Squares }
    }
}

impl List {
    /// Every move on these lines, with whatever stands between them.
    pub fn read(lines: &[String], position: &Position, notation: Notation) -> List {
        let mut list = List::default();
        for line in lines {
            let line = without_fen(&anstream::adapter::strip_str(line).to_string());
            if ["info string", "id ", "option ", "bestmove"].iter().any(|it| line.starts_with(it)) {
                continue;
            }
            let words = line.split(|sign: char| sign.is_whitespace() || ",;'\"[]()".contains(sign));
            let words = words.map(|word| word.strip_suffix(':').unwrap_or(word));
            let (garbled, rest): (Vec<&str>, Vec<&str>) = words.partition(|it| is_garbled(it));
            list.garbled.extend(garbled.into_iter().map(str::to_owned));
            list.take(
                &tokenize(&written_move::in_plain_words(&rest.join(" "))),
                position,
                notation,
            );
        }
        list
    }

    fn take(&mut self, mut tokens: &[Token], position: &Position, notation: Notation) {
        while let Some(first) = tokens.first() {
            let word = if let Token::Word(word) = first { word.as_str() } else { "" };
            let (found, is_san) = match notation {
                Notation::San => (written_move::read(&tokens[..1], position), false),
                // Here a lone square is part of a remark, like `king on e1`.
                Notation::Squares => {
                    let digits = word.matches(|sign: char| sign.is_ascii_digit()).count();
                    (written_move::read(tokens, position), digits == 1)
                }
            };
            match found.filter(|&(_, length)| !(is_san && length == 1)) {
                Some((WrittenMove(Some(mv)), _)) => self.moves.push(mv),
                Some((WrittenMove(None), _)) => self.garbled.push(word.to_owned()),
                None => {}
            }
            tokens = &tokens[found.map_or(1, |it| it.1)..];
        }
    }

    /// As an answer of depth 1, in which each move counts once.
    pub fn to_answer(&self) -> Answer {
        let moves = self.moves.iter().map(|&mv| (mv, 1)).collect();
        Answer { total: (self.moves.len() + self.garbled.len()) as i128, moves: Some(moves) }
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.garbled.is_empty()
    }
}

/// Whether the word is two squares by the sums that name them, but one is off the board: a file
/// beyond `a` or `h`, or a rank like `0`, `10`, `-1` or the sign that follows `9`.
fn is_garbled(word: &str) -> bool {
    let signs: Vec<char> = word.chars().collect();
    let ['`'..='j', '0'..='9', file, ref rank @ ..] = signs[..] else { return false };
    let is_rank = matches!(rank, ['/'..=';'] | ['-' | '1', '0'..='9']);
    let is_file = !file.is_ascii_digit() && !"-=:.x".contains(file);
    let is_square = |signs: &[char]| {
        Square::from_name(&signs.iter().collect::<String>().to_lowercase()).is_some()
    };
    // The colon of `b8c:` has been taken for the one before a count.
    let has_lost_rank = rank.is_empty() && ('a'..='h').contains(&file) && is_square(&signs[..2]);
    has_lost_rank || (is_rank && is_file && !(is_square(&signs[..2]) && is_square(&signs[2..])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (String, String) {
        let (lines, start) =
            (text.lines().map(str::to_owned).collect::<Vec<_>>(), Position::start());
        let list = List::read(&lines, &start, Notation::of(&lines, &start));
        let moves: Vec<String> = list.moves.iter().map(Uci::to_string).collect();
        (moves.join(" "), list.garbled.join(" "))
    }

    #[test]
    fn a_list_is_read_however_it_is_printed() {
        for text in [
            "a2a3 a2a4 g1f3",
            "a2a3\na2a4\ng1f3\n3 moves",
            "['a2a3', 'a2a4', 'g1f3']",
            "[\"a2a3\",\"a2a4\",\"g1f3\"]",
            "[('a2', 'a3'), ('a2', 'a4'), ('g1', 'f3')]",
            "FEN? 1. A2-A3 2. A2-A4 3. Ng1-f3",
            "x86_64\nking on e1\na2 -> a3\na2 -> a4\n\x1b[1mg1 -> f3\x1b[0m",
            "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1\na2a3: 1\na2a4: 1\ng1f3: 1\n\nNodes searched: 3",
            "info string e7e5 is not among the legal moves\na3 a4 Nf3",
        ] {
            assert_eq!(read(text), ("a2a3 a2a4 g1f3".to_owned(), String::new()), "{text}");
        }
    }

    #[test]
    fn a_move_off_the_board_is_kept_as_it_was_written() {
        let garbled = "g1i2 b1`2 b1a0 b1a-1 b8a10 b1c/ g0f2";
        assert_eq!(read(&format!("g1f3 {garbled}")), ("g1f3".to_owned(), garbled.to_owned()));
        assert_eq!(read("g1i2: 1\ng1f3: 1"), ("g1f3".to_owned(), "g1i2".to_owned()));
    }
}
