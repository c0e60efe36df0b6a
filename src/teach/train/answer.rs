//! The right answer to a question, and what a reply amounts to.

use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, MoveError, Position, Square};
use crate::reasons::{intended_move, why_illegal, why_refused};
use crate::teach::page::list;

pub enum Answer {
    Squares(Bitboard),
    /// Where the piece on this square can go.
    Destinations(Position, Square),
    /// All of these moves, in any order and notation. The words say what they have in common.
    Moves(Position, Vec<Move>, &'static str),
    /// Any one of these, which need not be legal.
    OneOf(Position, Vec<Uci>),
    /// One of the words, by its index. Its first letter is enough.
    Choice(&'static [&'static str], usize),
    Number(usize),
}

pub enum Verdict {
    Right,
    /// With remarks on the reply.
    Wrong(Vec<String>),
    /// With what was expected. It costs nothing, and the question stands.
    Unclear(String),
}

impl Answer {
    pub fn judge(&self, reply: &str) -> Verdict {
        self.remarks(reply)
            .map_or_else(Verdict::Unclear, |remarks| remarks.map_or(Verdict::Right, Verdict::Wrong))
    }

    /// `None` if the reply is right.
    fn remarks(&self, reply: &str) -> Result<Option<Vec<String>>, String> {
        let words = reply.split([' ', ',', ';']).filter(|word| {
            !word.is_empty() && !["none", "and", "-"].contains(&&*word.to_lowercase())
        });
        let squares = || {
            let square = |word: &str| {
                Square::from_name(&word.to_lowercase())
                    .or(Uci::parse(word).map(|mv| mv.to))
                    .ok_or(format!("`{word}` is not a square. Write them like `c5 f5`, or `none`."))
            };
            words.clone().map(square).collect::<Result<Bitboard, _>>()
        };
        let unless = |is_right: bool, remarks: Vec<String>| (!is_right).then_some(remarks);
        let missed =
            |missing: String| (missing != "none").then(|| format!("You missed {missing}."));
        Ok(match self {
            Answer::Squares(right) => {
                let given = squares()?;
                let extra = (!(given - *right).is_empty())
                    .then(|| format!("Not {}.", list(given - *right)));
                unless(
                    given == *right,
                    extra.into_iter().chain(missed(list(*right - given))).collect(),
                )
            }
            Answer::Destinations(position, from) => {
                let (given, right) = (squares()?, destinations(position, *from));
                let why = |to| {
                    Some(format!(
                        "Not {to}: {}.",
                        why_illegal(position, Uci { from: *from, to, promotion: None })?.text
                    ))
                };
                unless(
                    given == right,
                    (given - right)
                        .into_iter()
                        .filter_map(why)
                        .chain(missed(list(right - given)))
                        .collect(),
                )
            }
            Answer::Moves(position, right, property) => {
                let (mut remarks, mut missing) = (Vec::new(), right.clone());
                for word in words.clone() {
                    match position.parse_move(word) {
                        Ok(mv) if right.contains(&mv) => missing.retain(|&other| other != mv),
                        Ok(_) => remarks.push(format!("{word} is legal, but is not {property}.")),
                        Err(MoveError::Illegal) => remarks
                            .push(format!("{word} is illegal: {}.", why_refused(position, word))),
                        Err(error) => return Err(format!("`{word}`: {error}.")),
                    }
                }
                remarks.extend(missed(list(missing)));
                unless(remarks.is_empty(), remarks)
            }
            Answer::OneOf(position, right) => {
                let given = intended_move(position, reply.trim())
                    .map_err(|_| "Write one move, like e2e4.".to_owned())?;
                unless(right.contains(&given), Vec::new())
            }
            Answer::Choice(options, right) => {
                let given = options
                    .iter()
                    .position(|option| option.starts_with(&reply.trim().to_lowercase()));
                unless(
                    given.ok_or(format!("Answer with one of: {}.", options.join(", ")))? == *right,
                    Vec::new(),
                )
            }
            Answer::Number(right) => unless(
                reply.trim().parse::<usize>().map_err(|_| "Answer with a number.")? == *right,
                Vec::new(),
            ),
        })
    }

    /// A reply that is right.
    pub fn solution(&self) -> String {
        match self {
            Answer::Squares(squares) => list(*squares),
            Answer::Destinations(position, from) => list(destinations(position, *from)),
            Answer::Moves(_, moves, _) => list(moves),
            Answer::OneOf(_, moves) => list(moves.first()),
            Answer::Choice(options, right) => options[*right].to_owned(),
            Answer::Number(number) => number.to_string(),
        }
    }
}

pub(super) fn destinations(position: &Position, from: Square) -> Bitboard {
    position.legal_moves().into_iter().filter(|mv| mv.from() == from).map(Move::to).collect()
}
