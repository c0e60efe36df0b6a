//! The legal generator, step by step, and the verdict on one move.

use crate::chess::sink::{EachMove, PawnMoves, Sink};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, Move, MoveMask, PieceKind, Position, Rank, Square, attacks};
use crate::reasons::{Verdict, the, why_illegal, why_legal};
use crate::teach::page::{Diagram, Page, list};
use crate::text::number::plural;

/// The sink that explains: it keeps each set as a diagram.
struct Sketches<'a> {
    position: &'a Position,
    diagrams: Vec<Diagram>,
    /// The pieces that cannot move.
    stuck: Bitboard,
}

impl Sketches<'_> {
    fn add(&mut self, what: &str, moves: &[Move]) {
        self.stuck -= moves.iter().map(|mv| mv.from()).collect::<Bitboard>();
        if !moves.is_empty() {
            let targets = moves.iter().map(|mv| mv.to()).collect();
            self.diagrams.push(
                Diagram::position(format!("{what}: {}", moves.len()), self.position, targets)
                    .with_arrows(moves.iter().copied()),
            );
        }
    }
}

impl Sink for Sketches<'_> {
    fn piece_moves(&mut self, piece: PieceKind, from: Square, targets: Bitboard) {
        let mut moves = Vec::new();
        EachMove(|mv| moves.push(mv)).piece_moves(piece, from, targets);
        self.add(&format!("{piece} {from}"), &moves);
    }

    fn pawn_moves(&mut self, pawns: PawnMoves) {
        let mut moves = Vec::new();
        EachMove(|mv| moves.push(mv)).pawn_moves(pawns);
        let (pushes, captures): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|mv| mv.from().file() == mv.to().file());
        self.add("pawn pushes", &pushes);
        self.add("pawn captures", &captures);
    }

    fn special_move(&mut self, mv: Move) {
        self.add(
            &format!("{} {mv}", if mv.is_en_passant() { "en passant" } else { "castling" }),
            &[mv],
        );
    }
}

/// One sentence for each pin against the side to move.
pub fn pins(position: &Position) -> Vec<String> {
    let us = position.side_to_move();
    let (king, pinned) = (position.king(us), position.threats(us).pinned);
    let sentence = |sniper: Square| {
        let shield = attacks::between(king, sniper) & pinned;
        (!shield.is_empty()).then(|| {
            format!(
                "Only {} stands between the king and {}.",
                the(position, shield),
                the(position, sniper.into())
            )
        })
    };
    position.snipers(us).into_iter().filter_map(sentence).collect()
}

/// The attacked squares, the checkers, the check mask and the pinned pieces.
pub fn dangers(position: &Position) -> [Diagram; 4] {
    let us = position.side_to_move();
    let (threats, king) = (position.threats(us), position.king(us));
    let is_pinner = |&sniper: &Square| attacks::between(king, sniper).intersects(threats.pinned);
    let pinners = position.snipers(us).into_iter().filter(is_pinner).collect();
    let at_king = |diagram: Diagram, pieces: Bitboard| Diagram {
        arrows: pieces.into_iter().map(|from| (from, king)).collect(),
        ..diagram
    };
    [
        Diagram::position("attacked", position, position.king_danger(us)),
        at_king(Diagram::position("checkers", position, threats.checkers), threats.checkers),
        Diagram::set("check mask", threats.check_mask),
        at_king(Diagram::position("pinned", position, threats.pinned), pinners),
    ]
}

pub fn moves(position: &Position, only: Option<Square>) -> Page {
    let (mut page, us) = (Page::default(), position.side_to_move());
    let (threats, king) = (position.threats(us), position.king(us));
    let [attacked, checks_and_pins @ ..] = dangers(position);
    page.heading("1. Attacked squares")
        .text(format!(
            "{us} is to move. First the generator finds every square that {} attacks, with the king on {king} lifted off so that it shades nothing. The king may go to none of them. An x or brackets mark the squares of a set.",
            !us
        ))
        .diagrams([Diagram::position("the position", position, Bitboard::EMPTY), attacked]);

    let checkers = the(position, threats.checkers);
    let check = match threats.checkers.len() {
        0 => "Nothing gives check, so the check mask allows every square.".to_owned(),
        1 => format!(
            "There is a check by {checkers}. Any piece but the king must land in the check mask: on the checker, or in its way."
        ),
        _ => format!(
            "There are checks by {checkers}. No one move stops both, so the check mask is empty and only the king may move."
        ),
    };
    let pins = match pins(position).join(" ") {
        none if none.is_empty() => "No piece is pinned.".to_owned(),
        some => format!("{some} A pinned piece must stay on that line."),
    };
    page.heading("2. Checks and pins").text(format!("{check} {pins}")).diagrams(checks_and_pins);

    page.heading("3. Destinations");
    page.0
        .extend(only.map_or_else(|| all_pieces(position), |square| one_piece(position, square)).0);
    page
}

fn all_pieces(position: &Position) -> Page {
    let mut page = Page::default();
    let mut sketches = Sketches {
        position,
        diagrams: Vec::new(),
        stuck: position.by_color(position.side_to_move()),
    };
    position.generate(MoveMask::ALL, &mut sketches);
    page.text("Each piece's attacks are cut down by its own side's pieces, the check mask and any pin. All pawns move at once, by shifting their bitboard, and a promotion counts four times. What is left is legal. Only en passant is tried out.");
    let ending = match (position.count_moves(), position.is_check()) {
        (0, true) => "There is no legal move: checkmate.".to_owned(),
        (0, false) => "There is no legal move: stalemate.".to_owned(),
        (count, _) => format!(
            "That makes {}. Pieces without a move: {}.",
            plural(count, "legal move"),
            list(sketches.stuck)
        ),
    };
    page.diagrams(sketches.diagrams);
    let us = position.side_to_move();
    if let Some(to) = position.en_passant() {
        for from in attacks::pawn(!us, to) & position.pieces(us, PieceKind::Pawn) {
            if let Some(reason) = why_illegal(position, Uci { from, to, promotion: None }) {
                page.text(format!("{from}{to} fails that test: {}.", reason.text));
            }
        }
    }
    page.text(ending);
    page
}

pub fn one_piece(position: &Position, from: Square) -> Page {
    let mut page = Page::default();
    let Some(piece) = position.piece_at(from) else { return page };
    let moves: Vec<Move> =
        position.legal_moves().into_iter().filter(|mv| mv.from() == from).collect();
    let legal: Bitboard = moves.iter().map(|mv| mv.to()).collect();
    let mut pattern = attacks::of(piece, from, position.occupied());
    if piece.kind == PieceKind::Pawn {
        let ahead =
            |steps: i8| from.offset(0, if piece.color == Color::White { steps } else { -steps });
        let is_at_home = from.rank() == Rank::Second.relative_to(piece.color);
        pattern |=
            ahead(1).into_iter().chain(ahead(2).filter(|_| is_at_home)).collect::<Bitboard>();
    }
    let rooks = if piece.kind == PieceKind::King {
        position.castling_rooks() & position.by_color(piece.color)
    } else {
        Bitboard::EMPTY
    };
    let others = pattern - position.by_color(piece.color);
    page.text(format!(
        "The {piece} on {from} has {}{}.",
        plural(moves.len(), "legal move"),
        if moves.is_empty() { String::new() } else { format!(": {}", list(&moves)) }
    ))
    .diagrams([
        Diagram::position("its pattern", position, pattern),
        Diagram::position("less its own side", position, others),
        Diagram::position("legal", position, legal).with_arrows(moves),
    ]);
    for to in (others - legal) | rooks {
        let promotes =
            piece.kind == PieceKind::Pawn && to.rank() == Rank::Eighth.relative_to(piece.color);
        if let Some(reason) =
            why_illegal(position, Uci { from, to, promotion: promotes.then_some(PieceKind::Queen) })
        {
            let what = if rooks.contains(to) {
                format!("No castling with {to}")
            } else {
                format!("Not to {to}")
            };
            page.text(format!("{what}: {}.", reason.text));
        }
    }
    page
}

/// The verdict on a move, with its boards if it names two squares.
pub fn verdict(position: &Position, text: &str, verdict: &Verdict) -> Page {
    if let Some((mv, _)) = verdict.ruling {
        return one_move(position, mv);
    }
    let mut page = Page::default();
    page.text(format!("{text} is illegal: {}.", verdict.reason));
    page
}

pub fn one_move(position: &Position, text: Uci) -> Page {
    let (mut page, touched) = (Page::default(), Bitboard::from(text.from) | text.to);
    let mut diagrams = vec![
        Diagram::position(format!("{} to move", position.side_to_move()), position, touched)
            .with_arrows([text]),
    ];
    let (verdict, reason) = match text.find(position) {
        Some(mv) => {
            diagrams.push(Diagram::position(
                format!("after {}", position.san(mv)),
                &position.after(mv),
                mv.to().into(),
            ));
            ("legal", Some(why_legal(position, mv)))
        }
        None => ("illegal", why_illegal(position, text)),
    };
    page.diagrams(diagrams);
    if let Some(reason) = reason {
        page.text(format!("{text} is {verdict}: {}.", reason.text)).text(format!(
            "Rule {}: {}",
            reason.rule.id(),
            reason.rule.statement()
        ));
    }
    page
}
