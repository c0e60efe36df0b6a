//! The questions, each made from a seeded random position.

use super::answer::{Answer, destinations};
use crate::chess::random::Random;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Rank, Variant, sample};
use crate::mailbox::{Board, Laws};
use crate::mistakes::{Mistake, Player, Stage};
use crate::reasons::{why_illegal, why_legal};
use crate::teach::explain;
use crate::teach::page::{Diagram, Page, list};
use crate::text::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drill {
    Setup,
    Opening,
    Piece,
    Captures,
    Checks,
    Castling,
    Allowed,
    Pins,
    Count,
    Faulty,
}

pub struct Question {
    pub prompt: Page,
    pub answer: Answer,
    /// Shown after a wrong reply.
    pub explanation: Page,
}

impl Drill {
    pub const ALL: [Drill; 10] = {
        use Drill::*;
        [Setup, Opening, Piece, Captures, Checks, Castling, Allowed, Pins, Count, Faulty]
    };
    pub const FOR_BEGINNERS: &[Drill] = Drill::ALL.split_at(Drill::Pins as usize).0;
    pub const FOR_PROGRAMMERS: &[Drill] = Drill::ALL.split_at(Drill::Pins as usize).1;

    /// Its name, and what it asks for.
    pub fn title(self) -> (&'static str, &'static str) {
        match self {
            Drill::Setup => ("setup", "Set up the board"),
            Drill::Opening => ("opening", "Find all the opening moves"),
            Drill::Piece => ("piece", "Name where a piece can go"),
            Drill::Captures => ("captures", "Find the captures"),
            Drill::Checks => ("checks", "Find the checks"),
            Drill::Castling => ("castling", "Say which way the king can castle"),
            Drill::Allowed => ("allowed", "Say whether a move is allowed"),
            Drill::Pins => ("pins", "Find the pinned pieces"),
            Drill::Count => ("count", "Count the legal moves"),
            Drill::Faulty => ("faulty", "Find the move that a faulty generator gets wrong"),
        }
    }

    /// The questions of so many rounds of `drills`. Those that never vary come up once.
    pub fn rounds(drills: &[Drill], rounds: u16, seed: u64) -> impl Iterator<Item = Question> {
        let mut random = Random::new(seed);
        let round = move |round| {
            drills
                .iter()
                .filter(move |it| round == 0 || !matches!(it, Drill::Setup | Drill::Opening))
        };
        (0..rounds).flat_map(round).flat_map(move |drill| drill.questions(&mut random))
    }

    /// The questions of one go at the drill.
    fn questions(self, random: &mut Random) -> Vec<Question> {
        let make: fn(&mut Random) -> Option<Question> = match self {
            Drill::Setup => return setup(),
            Drill::Opening => return vec![opening()],
            Drill::Piece => piece,
            Drill::Captures => |random| {
                moves_that(random, "captures", "a capture", |position, mv| {
                    position.captured_by(mv).is_some()
                })
            },
            Drill::Checks => |random| {
                moves_that(random, "checks", "a check", |position, mv| {
                    position.after(mv).is_check()
                })
            },
            Drill::Castling => castling,
            Drill::Allowed => allowed,
            Drill::Pins => pins,
            Drill::Count => count,
            Drill::Faulty => faulty,
        };
        // Most random positions make a dull question, or none, and are passed over.
        std::iter::repeat_with(|| make(random)).flatten().take(1).collect()
    }
}

/// An ordinary position with few enough pieces to take in at a glance.
fn small_position(random: &mut Random) -> Position {
    let is_small = |position: &Position| {
        position.variant() == Variant::Standard
            && (5..=12).contains(&position.occupied().len())
            && position.is_ordinary()
    };
    std::iter::repeat_with(|| sample::arbitrary(random)).find(is_small).expect("an endless supply")
}

fn page(diagram: Diagram, text: impl ToString) -> Page {
    let mut page = Page::default();
    page.diagrams([diagram]).text(text);
    page
}

/// The board, with what cannot be seen on it, and the question.
fn prompt(position: &Position, marked: Bitboard, question: &str) -> Page {
    let us = position.side_to_move();
    let mut facts = vec![format!(
        "{us} ({}) is to move.",
        if us == Color::White { "capitals, moving up" } else { "small letters, moving down" }
    )];
    facts.extend(
        position
            .en_passant()
            .map(|square| format!("The last move was a double push over {square}.")),
    );
    let rooks = position.castling_rooks() & position.by_color(us);
    facts.push(if rooks.is_empty() {
        "There is no right to castle.".to_owned()
    } else {
        format!("Rooks with the right to castle: {}.", list(rooks))
    });
    let mut page = page(Diagram::position("", position, marked), facts.join(" "));
    page.text(question);
    page
}

fn setup() -> Vec<Question> {
    use PieceKind::*;
    let (start, mut placed) = (Position::start(), Bitboard::EMPTY);
    let hints = [
        (Rook, "rooks", "The rooks stand in the corners."),
        (Knight, "knights", "The knights stand next to the rooks."),
        (Bishop, "bishops", "The bishops stand next to the knights."),
        (Queen, "queen", "The queens face each other on the d-file."),
        (King, "king", "The kings face each other on the e-file."),
        (Pawn, "pawns", "The pawns fill the rank in front of the pieces."),
    ];
    let question = |(kind, name, hint): (PieceKind, &str, &str)| {
        let (squares, so_far) = (start.pieces(Color::White, kind), placed);
        placed |= start.by_kind(kind);
        let shown = |visible: Bitboard, marked| {
            Diagram::pieces(
                "",
                |square| start.piece_at(square).filter(|_| visible.contains(square)),
                marked,
            )
        };
        Question {
            prompt: page(
                shown(so_far, Bitboard::EMPTY),
                format!(
                    "White starts at the bottom. Where do you put White's {name}? Name each square, like `c5`."
                ),
            ),
            answer: Answer::Squares(squares),
            explanation: page(shown(placed, squares), hint),
        }
    };
    hints.into_iter().map(question).collect()
}

fn opening() -> Question {
    let start = Position::start();
    let moves = start.legal_moves().to_vec();
    let targets = moves.iter().map(|mv| mv.to()).collect();
    Question {
        prompt: page(
            Diagram::position("", &start, Bitboard::EMPTY),
            "Name all of White's first moves on one line, like `a2a3` or `a3`.",
        ),
        explanation: page(
            Diagram::position("", &start, targets),
            "Each pawn can move one square or two, and each knight can jump over them in two ways. The other pieces are shut in.",
        ),
        answer: Answer::Moves(start, moves, "a first move"),
    }
}

fn piece(random: &mut Random) -> Option<Question> {
    let (position, kind) = (small_position(random), *random.pick(&PieceKind::ALL)?);
    let from =
        position.pieces(position.side_to_move(), kind).first().filter(|_| !position.is_check())?;
    (1..=12).contains(&destinations(&position, from).len()).then(|| Question {
        prompt: prompt(
            &position,
            from.into(),
            &format!("Which squares can the {kind} on {from} move to?"),
        ),
        explanation: explain::one_piece(&position, from),
        answer: Answer::Destinations(position, from),
    })
}

fn moves_that(
    random: &mut Random,
    name: &str,
    property: &'static str,
    has: fn(&Position, Move) -> bool,
) -> Option<Question> {
    let position = small_position(random);
    let moves: Vec<Move> =
        position.legal_moves().into_iter().filter(|&mv| has(&position, mv)).collect();
    let is_fair = (1..=4).contains(&moves.len()) && moves.iter().all(|mv| mv.promotion().is_none());
    let mut explanation = Page::default();
    explanation.diagrams(moves.iter().map(|&mv| {
        Diagram::position(
            format!("after {mv}"),
            &position.after(mv),
            position.after(mv).checkers() | mv.to(),
        )
    }));
    is_fair.then(|| Question {
        prompt: prompt(
            &position,
            Bitboard::EMPTY,
            &format!("Name all the legal {name}, like `e2e4`."),
        ),
        answer: Answer::Moves(position, moves, property),
        explanation,
    })
}

fn castling(random: &mut Random) -> Option<Question> {
    let position = small_position(random);
    let (us, mut explanation, mut ways) = (position.side_to_move(), Page::default(), 0);
    let rooks = position.castling_rooks() & position.by_color(us);
    for rook in rooks {
        let text = Uci { from: position.king(us), to: rook, promotion: None };
        let (side, bit) = if rook > text.from { ("Kingside", 1) } else { ("Queenside", 2) };
        ways += text.find(&position).map_or(0, |_| bit);
        explanation.text(
            why_illegal(&position, text)
                .map_or(format!("{side}: yes."), |reason| format!("{side}: no, {}.", reason.text)),
        );
    }
    rooks.has_several().then(|| Question {
        prompt: prompt(
            &position,
            Bitboard::EMPTY,
            "Which way can the king castle now: kingside (towards h), queenside, both or neither?",
        ),
        answer: Answer::Choice(&["neither", "kingside", "queenside", "both"], ways),
        explanation,
    })
}

fn allowed(random: &mut Random) -> Option<Question> {
    let position = small_position(random);
    let moves: Vec<Uci> = Board::from(&position)
        .pseudo_legal_moves(&Laws)
        .iter()
        .map(|mv| mv.to_uci(Variant::Standard))
        .collect();
    let (legal, illegal): (Vec<Uci>, Vec<Uci>) =
        moves.into_iter().partition(|text| text.find(&position).is_some());
    // Both are drawn, so that the look of the position does not give the answer away.
    let (pair, choice) = ([*random.pick(&legal)?, *random.pick(&illegal)?], random.below(2));
    Some(Question {
        prompt: prompt(
            &position,
            Bitboard::from(pair[choice].from) | pair[choice].to,
            &format!("Is {} allowed? Yes or no.", pair[choice]),
        ),
        answer: Answer::Choice(&["yes", "no"], choice),
        explanation: explain::one_move(&position, pair[choice]),
    })
}

fn pins(random: &mut Random) -> Option<Question> {
    let position = sample::from_play(random, Variant::Standard);
    let us = position.side_to_move();
    let pinned = position.threats(us).pinned;
    // A slider that merely points at the king makes "none" a fair answer now and then.
    let is_fair = !pinned.is_empty() || (!position.snipers(us).is_empty() && random.one_in(4));
    let reasons = explain::pins(&position);
    let text = if reasons.is_empty() {
        "No piece stands alone between the king and an enemy slider.".to_owned()
    } else {
        reasons.join(" ")
    };
    is_fair.then(|| Question {
        prompt: prompt(
            &position,
            Bitboard::EMPTY,
            &format!(
                "Which of {us}'s pieces are pinned to the king? Name their squares, or `none`."
            ),
        ),
        answer: Answer::Squares(pinned),
        explanation: page(Diagram::position("", &position, pinned), text),
    })
}

fn count(random: &mut Random) -> Option<Question> {
    let position = small_position(random);
    let us = position.side_to_move();
    let can_promote =
        position.pieces(us, PieceKind::Pawn).intersects(Rank::Seventh.relative_to(us).into());
    let has_catch = position.is_check()
        || !position.threats(us).pinned.is_empty()
        || position.en_passant_fact().is_some()
        || can_promote;
    (has_catch && (2..=15).contains(&position.count_moves())).then(|| Question {
        prompt: prompt(&position, Bitboard::EMPTY, "How many legal moves are there?"),
        answer: Answer::Number(position.count_moves()),
        explanation: explain::moves(&position, None),
    })
}

fn faulty(random: &mut Random) -> Option<Question> {
    let mistake = *random
        .pick(Mistake::ALL)
        .filter(|mistake| mistake.stage() == Stage::Generation && !mistake.is_gross())?;
    // The mistake is drawn first, or the common ones would crowd out the rest.
    (0..200).find_map(|_| {
        let position = small_position(random);
        let mut listed: Vec<Uci> = Player::new(&mistake.into()).moves(&Board::from(&position), true).iter().map(|mv| mv.to_uci(Variant::Standard)).collect();
        listed.order_by_key(Uci::to_string);
        let extra = listed.iter().filter_map(|&text| Some((text, "illegal", why_illegal(&position, text)?)));
        let missing = position.legal_moves().into_iter().filter(|&mv| !listed.contains(&mv.into()));
        let wrong: Vec<_> = extra.chain(missing.map(|mv| (mv.into(), "legal", why_legal(&position, mv)))).collect();
        let (text, verdict, reason) = wrong.first().filter(|_| wrong.len() <= 3 && listed.len() <= 20)?;
        let mut explanation = Page::default();
        explanation.text(format!("{text} is {verdict}: {}. The bug is {}. {}", reason.text, mistake.id(), mistake.description()));
        Some(Question {
            prompt: prompt(&position, Bitboard::EMPTY, &format!("A faulty generator lists: {}. Name a move that it wrongly lists or leaves out.", list(&listed))),
            answer: Answer::OneOf(position, wrong.iter().map(|wrong| wrong.0).collect()),
            explanation,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::teach::train::Verdict;

    #[test]
    fn every_drill_accepts_its_own_solution_and_shrugs_off_nonsense() {
        let mut random = Random::new(1);
        for drill in Drill::ALL.repeat(10) {
            for Question { answer, .. } in drill.questions(&mut random) {
                assert!(matches!(answer.judge(&answer.solution()), Verdict::Right), "{drill:?}");
                assert!(matches!(answer.judge("\u{e9}?!"), Verdict::Unclear(_)), "{drill:?}");
            }
        }
    }
}
