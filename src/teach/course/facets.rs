//! What a board would test. Each facet stands for one branch that a generator may have got wrong,
//! such as "a black knight's jump off the h-file", or "a bishop's check from the north-east".

use super::Lesson;
use super::scope::{Scope, castlings, might_attack, pseudo_legal};
use crate::chess::castling::Castling;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, File, PieceKind, Position, Rank, Square, attacks};
use crate::reasons::{Rule, why_illegal};

/// A step, as files and ranks.
type Step = (i8, i8);

const CORNERS: Bitboard = Bitboard::from_bits(0x8100_0000_0000_0081);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Facet {
    /// A piece on a square, which tests one entry of a table.
    Square(PieceKind, Square),
    /// A move to a corner, the first or last index, where a bound that is off by one shows.
    Corner(PieceKind, Square),
    /// Here and below, only a pawn has a colour.
    File(Option<Color>, PieceKind, File),
    Rank(Option<Color>, PieceKind, Rank),
    /// What a piece meets, or a slider meets first, in one direction.
    Step(Option<Color>, PieceKind, Step, Content),
    Meets(Color, PieceKind, Content),
    /// Whether the pawn is at home, and the two squares ahead.
    Push(Color, bool, Content, Content),
    /// An enemy piece near the king, and whether it really attacks.
    Threat(Cause, PieceKind, Option<Color>, Step, bool),
    /// The rule that forbids a move or is at stake, whether it is legal, and whether it captures.
    Ruling(PieceKind, Rule, bool, bool),
    /// A special move of this colour and direction, and the one thing that is odd about it.
    Special(Color, i8, Option<Obstacle>),
    /// The file of a pawn that is taken en passant.
    Victim(File),
    /// What forbids castling, wherever it is.
    Attacker(PieceKind),
}

/// How a piece comes to bear on the king.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    KingSteps,
    Checks,
    IsUncovered,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Empty,
    Own,
    Enemy,
    /// Past the first or the last rank.
    Beyond,
    /// Round the edge, where an enemy stands or not.
    Wrapped(bool),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Obstacle {
    NoRight,
    /// Another right is there, and this one is not, or the other way round.
    OtherRight(bool),
    Blocked(File, bool),
    Attacked(File),
    Edge,
    Rival,
}

pub fn facets(scope: Scope<'_>, position: &Position) -> Vec<Facet> {
    match scope.lesson {
        Lesson::Castling => castlings(position).flat_map(|mv| castling(position, mv)).collect(),
        Lesson::Legality => checks(scope, position),
        // The lesson on legality has tried the test for check, but for what this capture uncovers.
        Lesson::EnPassant => {
            let is_new = |facet: &Facet| {
                matches!(facet, Facet::Ruling(..) | Facet::Threat(Cause::IsUncovered, .., true))
            };
            en_passant(position)
                .into_iter()
                .chain(checks(scope, position).into_iter().filter(is_new))
                .collect()
        }
        Lesson::Promotion => {
            // A pawn that a check or a pin holds back shows nothing of its steps.
            let us = position.side_to_move();
            let free = if position.is_check() { Bitboard::EMPTY } else { !position.pinned(us) };
            let pawns = scope.subjects(position) & Rank::Seventh.relative_to(us) & free;
            let rulings = checks(scope, position).into_iter();
            let rulings = rulings.filter(|facet| matches!(facet, Facet::Ruling(..)));
            steps(scope, position, pawns).into_iter().chain(rulings).collect()
        }
        _ => steps(scope, position, scope.subjects(position)),
    }
}

/// What is one step away, as a board of 64 cells in a row has it.
fn look(position: &Position, from: Square, (files, ranks): Step) -> Content {
    let us = position.side_to_move();
    let index = from.index().checked_add_signed((8 * ranks + files).into());
    match (from.offset(files, ranks), index.and_then(Square::from_index)) {
        (_, None) => Content::Beyond,
        (None, Some(to)) => Content::Wrapped(position.by_color(!us).contains(to)),
        (Some(to), _) if position.by_color(us).contains(to) => Content::Own,
        (Some(to), _) if position.occupied().contains(to) => Content::Enemy,
        _ => Content::Empty,
    }
}

fn steps(scope: Scope<'_>, position: &Position, pieces: Bitboard) -> Vec<Facet> {
    let (us, mut facets) = (position.side_to_move(), Vec::new());
    for from in pieces & position.by_color(us) {
        let kind = position.kind_at(from);
        let color = Some(us).filter(|_| kind == PieceKind::Pawn);
        facets
            .extend([Facet::File(color, kind, from.file()), Facet::Rank(color, kind, from.rank())]);
        if kind != PieceKind::Pawn {
            let reach = attacks::of(kind.of(us), from, position.occupied()) - position.by_color(us);
            let is_seen =
                |&to: &Square| scope.looks_at(position, Uci { from, to, promotion: None });
            let seen: Bitboard = reach.into_iter().filter(is_seen).collect();
            let is_telling = kind == PieceKind::Knight || CORNERS.contains(from);
            facets.extend((is_telling && !seen.is_empty()).then_some(Facet::Square(kind, from)));
            facets.extend((seen & CORNERS).into_iter().map(|to| Facet::Corner(kind, to)));
        }
        let pattern = match kind {
            PieceKind::Pawn if scope.lesson == Lesson::Promotion => {
                attacks::king(Square::D4)
                    & if us == Color::White { Rank::Fifth } else { Rank::Third }
            }
            PieceKind::Pawn => attacks::king(Square::D4),
            _ => attacks::of(kind.of(us), Square::D4, Bitboard::FULL),
        };
        for step in pattern.into_iter().map(|to| offset(Square::D4, to)) {
            let mut last = from;
            while Lesson::of_kind(kind) == Lesson::Sliders
                && look(position, last, step) == Content::Empty
            {
                last = last.offset(step.0, step.1).expect("an empty square");
            }
            let promotion = (scope.lesson == Lesson::Promotion).then_some(PieceKind::Queen);
            let to = last.offset(step.0, step.1);
            if to.is_none_or(|to| scope.looks_at(position, Uci { from, to, promotion })) {
                let content = look(position, last, step);
                facets.extend([
                    Facet::Step(color, kind, step, content),
                    Facet::Meets(us, kind, content),
                ]);
            }
        }
        if kind == PieceKind::Pawn {
            let ahead =
                |ranks| look(position, from, (0, if us == Color::White { ranks } else { -ranks }));
            let is_at_home = from.rank() == Rank::Second.relative_to(us);
            facets.push(Facet::Push(us, is_at_home, ahead(1), ahead(2)));
        }
    }
    facets
}

fn offset(from: Square, to: Square) -> Step {
    let difference = |a: usize, b: usize| b as i8 - a as i8;
    (
        difference(from.file().index(), to.file().index()),
        difference(from.rank().index(), to.rank().index()),
    )
}

/// For each move, the attacks on the king after it: the one that forbids it, or those that nearly do.
fn checks(scope: Scope<'_>, position: &Position) -> Vec<Facet> {
    let (us, mut facets) = (position.side_to_move(), Vec::new());
    for mv in pseudo_legal(position).into_iter().filter(|&mv| scope.looks_at(position, mv)) {
        let (kind, reason) = (position.kind_at(mv.from), why_illegal(position, mv));
        let king = if kind == PieceKind::King { mv.to } else { position.king(us) };
        let victim = match scope.lesson {
            Lesson::EnPassant => Square::new(mv.to.file(), mv.from.rank()),
            _ => mv.to,
        };
        let occupied = (position.occupied() - mv.from - victim) | mv.to;
        let attackers = position.attackers_through(king, !us, occupied) - victim;
        let at_stake = match () {
            () if position.pinned(us).contains(mv.from) => Rule::Pin,
            () if position.is_check() => Rule::Check,
            () => Rule::Movement,
        };
        let rule = reason.as_ref().map_or(at_stake, |reason| reason.rule);
        facets.push(Facet::Ruling(
            kind,
            rule,
            reason.is_none(),
            position.occupied().contains(victim),
        ));
        let is_near =
            |&from: &Square| position.piece_at(from).is_some_and(|it| might_attack(it, from, king));
        let near: Bitboard =
            (position.by_color(!us) - victim).into_iter().filter(is_near).collect();
        for from in if reason.is_none() { near } else { attackers } {
            let (enemy, (files, ranks)) = (position.kind_at(from), offset(king, from));
            let is_slider = Lesson::of_kind(enemy) == Lesson::Sliders;
            let step = if is_slider { (files.signum(), ranks.signum()) } else { (files, ranks) };
            let color = Some(us).filter(|_| enemy == PieceKind::Pawn);
            let cause = match position.checkers().contains(from) {
                true => Cause::Checks,
                false if kind == PieceKind::King => Cause::KingSteps,
                false => Cause::IsUncovered,
            };
            let facet = Facet::Threat(cause, enemy, color, step, reason.is_some());
            facets.extend((!attackers.has_several()).then_some(facet));
        }
    }
    facets
}

/// Only a castling with one obstacle at most, since two hide each other.
fn castling(position: &Position, mv: Uci) -> Vec<Facet> {
    let (us, rights) = (position.side_to_move(), position.castling_rooks());
    let wing = offset(mv.from, mv.to).0;
    let corner = Square::new(if wing > 0 { File::H } else { File::A }, mv.from.rank());
    let castling = Castling::new(mv.from, corner);
    let attacked = |squares: Bitboard| {
        squares.into_iter().filter(move |&square| !position.attackers(square, !us).is_empty())
    };
    let blockers = castling.must_be_empty() & position.occupied();
    let blocked = |it: Square| Obstacle::Blocked(it.file(), position.by_color(us).contains(it));
    let mut obstacles: Vec<_> = blockers.into_iter().map(blocked).collect();
    obstacles
        .extend(attacked(castling.king_walk() | mv.from).map(|it| Obstacle::Attacked(it.file())));
    obstacles.extend((!rights.contains(corner)).then_some(Obstacle::NoRight));
    let special = |obstacle| Facet::Special(us, wing, obstacle);
    let others = [corner.mirrored(), Square::ALL[corner.index() ^ 7]];
    let differs = others.iter().all(|&it| rights.contains(it) != rights.contains(corner));
    let other_right = differs.then(|| special(Some(Obstacle::OtherRight(rights.contains(corner)))));
    let mut facets = vec![special(obstacles.first().copied())];
    match obstacles[..] {
        [] => {
            let harmless = attacked(castling.must_be_empty() | corner);
            facets.extend(
                harmless.map(|it| special(Some(Obstacle::Attacked(it.file())))).chain(other_right),
            );
        }
        [Obstacle::Attacked(file)] => {
            let attackers = position.attackers(Square::new(file, mv.from.rank()), !us);
            let alone = attackers.first().filter(|_| !attackers.has_several());
            facets.extend(alone.map(|from| Facet::Attacker(position.kind_at(from))));
        }
        [Obstacle::NoRight] => facets.extend(other_right),
        [_] => {}
        _ => facets.clear(),
    }
    facets
}

fn en_passant(position: &Position) -> Vec<Facet> {
    let us = position.side_to_move();
    let victims = position.pieces(!us, PieceKind::Pawn) & Rank::Fifth.relative_to(us);
    let mut facets = Vec::new();
    for victim in victims {
        let to = Square::new(victim.file(), Rank::Sixth.relative_to(us));
        let takers = attacks::pawn(!us, to) & position.pieces(us, PieceKind::Pawn);
        for step in [-1, 1] {
            let from = victim.plus(step);
            let is_legal = Uci { from, to, promotion: None }.find(position).is_some();
            let obstacle = match position.en_passant() == Some(to) {
                _ if !position.pieces(us, PieceKind::Pawn).contains(from) => continue,
                true if !takers.contains(from) => Some(Obstacle::Edge),
                true if is_legal => takers.has_several().then_some(Obstacle::Rival),
                false if takers.contains(from) && !position.is_check() => Some(Obstacle::NoRight),
                _ => continue,
            };
            facets.push(Facet::Special(us, step, obstacle));
            facets.extend(is_legal.then_some(Facet::Victim(victim.file())));
        }
    }
    facets
}
