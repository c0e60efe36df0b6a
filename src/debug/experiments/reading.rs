//! Tells a FEN or a move that is misread from a fault in the rules.
//!
//! The FEN of a parent may be misread just as well. So a route clears the reader only of what it
//! brings about by a move: a piece comes to its square, is promoted, or ends a castling right.

use super::case::Case;
use crate::chess::text::Uci;
use crate::chess::{
    Bitboard, Color, File, Piece, PieceKind, Position, Rank, Square, Variant, attacks,
};
use crate::count::Monitor;
use crate::debug::fact::Fact;
use crate::debug::finding::WrongBoard;
use crate::debug::moves::{is_plain, looks_like_castling, why};
use crate::debug::part::Part;
use crate::debug::plan::{KIWIPETE, LOPSIDED, position};
use crate::debug::routes::{
    all_arriving, arriving, for_the_other_side, losing_rights, predecessors, promoting,
};
use crate::debug::{Comparison, NoAnswer, Query, Wrong};
use crate::mistakes::Belief;
use crate::reasons::Rule;

/// After it, both sides may castle both ways.
const OPENING: &str =
    "e2e3 e7e6 g1f3 g8f6 f1e2 f8e7 b1c3 b8c6 b2b3 b7b6 c1b2 c8b7 d2d3 d7d6 d1d2 d8d7 a2a3";
/// What follows it, to leave each side both rights or only one, or to take one king from its home.
const SEQUELS: [&str; 5] =
    ["", "a8b8 a1b1 a7a6 h2h3", "h8g8 h1g1 a7a6 h2h3", "a7a6 e1d1", "e8d8 h2h3"];
/// A reader that loses its place is often right about the first squares, or about full ranks.
const SHORT_GAMES: [(&str, &str); 5] = [
    ("k1K5/8/8/8/8/8/8/8 w - - 0 1", "c8d7 a8a7"),
    ("K1k5/8/8/8/8/8/8/8 b - - 0 1", "c8d7 a8a7"),
    ("8/8/8/8/8/8/8/K1k5 w - - 0 1", "a1a2 c1d2"),
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "e2e3"),
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "g1f3 b8c6"),
];
const BOTH_PINNED: &str = "k7/n7/8/7r/R7/8/7N/7K w - - 0 1";
const AT_HOME: &str = "r3k2r/p6p/8/8/8/8/P6P/R3K2R w KQkq - 0 1";
/// The largest tree that is counted to see whether a move is badly made in it.
const MAX_TREE: u128 = 300_000;

impl Case<'_, '_> {
    /// A list that is wrong only at the root comes from the FEN, or from a loop that the divide
    /// has for itself.
    pub fn count_in_parent(&mut self) -> Option<Comparison> {
        let (descent, small) = (self.finding.descent.clone(), self.finding.small.clone());
        // A loop may have a case of its own for a position with no moves, at any ply.
        if small.expected == 0 && small.differences.is_empty() {
            return None;
        } else if let (Some(parent), Some(&mv)) = (descent.steps.last(), descent.line.last())
            && parent.error_below(mv).is_some_and(|it| it != 0 && it == descent.last.error())
        {
            return self.learn(Fact::WrongBelow(parent.query.then(mv, 1)));
        }
        self.debugger
            .source
            .give_reason("This shows whether the moves are as wrong inside a tree.");
        for board in [small, descent.last] {
            // Moves that cancel show only in a deeper count.
            let is_telling = |&depth: &u32| {
                self.debugger
                    .failing(&board.query.at_depth(depth))
                    .is_some_and(|it| it.error() != 0)
            };
            let Some(depth) = (1..=3).find(is_telling) else { continue };
            for (parent, mv) in predecessors(&board.position).take(self.debugger.affords(3)) {
                let Some(tree) = self.debugger.try_compare(&Query::by_fen(&parent, depth + 1))
                else {
                    continue;
                };
                let route = tree.query.then(mv, depth);
                match tree.error_below(mv).or(tree.answer.moves.is_none().then_some(tree.error())) {
                    Some(0) if depth == 1 && !has_idle_en_passant(&board.position) => {
                        self.learn(Fact::RightBelow(route));
                        // Many engines hand the position to perft as a FEN, whatever moves led to it.
                        let answers =
                            self.misreading(&[Belief::EnPassant(None)], &[self.query()])?;
                        return self.learn(Fact::Misreads(answers));
                    }
                    Some(0) | None => {}
                    Some(_) => return self.learn(Fact::WrongBelow(route)),
                }
            }
        }
        None
    }

    pub fn reach_by_moves(&mut self) -> Option<Comparison> {
        let small = self.finding.small.clone();
        self.debugger
            .source
            .give_reason("A misread FEN would do that too. This tells the two apart.");
        let is_about_right = |&(wrong, mv): &(Wrong, Uci)| {
            let rule = why(&small.position, (wrong, mv)).map(|it| it.rule);
            let is_castling = mv.find(&small.position).is_some_and(|it| it.castling().is_some());
            (wrong == Wrong::Missing && is_castling)
                || (looks_like_castling(&small.position, mv) && rule == Some(Rule::CastlingRights))
        };
        // No right decides a plain move.
        let is_pure = !small.open_moves.all().any(|it| is_plain(&small.position, it));
        let castling = self.finding.shown.lead().filter(|it| is_pure && is_about_right(it));
        let mut alike = None;
        for route in self
            .routes()
            .into_iter()
            .filter(|_| !self.is_person() || castling.is_none())
            .collect::<Vec<_>>()
        {
            let Some(reached) = self.debugger.try_compare(&route) else { continue };
            // A make may drop a square on which no pawn can take, and then the route cannot fail.
            if self.is_mended(&reached) && !has_idle_en_passant(&small.position) {
                return self.learn(Fact::RightByRoute(route));
            } else if alike.is_none()
                && reached.is_like(&small)
                && (self.is_person() || !self.debugger.is_refused(&reached))
            {
                alike = Some(route);
            }
        }
        let fact = match castling {
            Some(lead) => self.vary_rights(lead),
            None if self.is_person() => alike.map(Fact::WrongByRoute),
            None => self.look_for_misreading(alike),
        };
        // No move gives a right. So if the fault needs one of the other side's, the FEN may be its source.
        let (rights, us) = (small.position.castling_rooks(), small.position.side_to_move());
        let is_bare = !self.is_person() && self.debugger.abilities.takes_fen;
        let needs_theirs =
            is_bare && !rights.is_empty() && !rights.intersects(small.position.by_color(us));
        self.learn(fact.filter(|it| !needs_theirs || it.leaves().has(Part::FenReader))?)
    }

    /// The one in which most comes about by moves is the first.
    fn routes(&self) -> Vec<Query> {
        let (query, position) = (self.query(), &self.finding.small.query.position);
        let officers = position.occupied()
            - position.by_kind(PieceKind::Pawn)
            - position.by_kind(PieceKind::King);
        let promoted = officers.into_iter().take(6).filter_map(|on| promoting(&query, on, 2));
        let singly = position.occupied().into_iter().take(8).filter_map(|on| arriving(&query, on));
        // A person's board has not been made small, so only the pieces that matter come by a move.
        let us = position.side_to_move();
        let movers: Bitboard = self.finding.shown.lead().iter().map(|it| it.1.from).collect();
        let focus = movers | position.checkers() | position.snipers(us) | position.king(us);
        let pieces = position.occupied() & if self.is_person() { focus } else { Bitboard::FULL };
        let routes = [all_arriving(&query, pieces)].into_iter().chain(promoted).chain(singly);
        routes.filter(|it| *it != query).take(self.debugger.affords(12)).collect()
    }

    /// One total may be right by chance, and so may one list on a board that listing changes.
    fn is_mended(&mut self, reached: &Comparison) -> bool {
        let deeper = reached.query.at_depth(reached.query.depth + 1);
        let is_firm =
            reached.answer.moves.is_some() && !self.finding.has(|it| matches!(it, Fact::Drifts(_)));
        !reached.is_open && (is_firm || self.debugger.is_right(&deeper))
    }

    /// No move gives a castling right, so the reader is tried on kings and rooks at home.
    fn vary_rights(&mut self, (wrong, mv): (Wrong, Uci)) -> Option<Fact> {
        let own = self.finding.small.position.clone();
        let corner = Square::new(if mv.to > mv.from { File::H } else { File::A }, mv.from.rank());
        let rook = mv.find(&own).and_then(|it| it.castling_rook()).map_or(corner, |it| it.0);
        let letter = own.castling_rooks().into_iter().position(|it| it == rook);
        let is_shown = |case: &mut Self| {
            let fields = case.debugger.source.show(Some(&case.query()))?.fen?;
            let is_whole = own.to_string().starts_with(&fields[..3].join(" "));
            letter.filter(|_| is_whole).map(|_| Fact::HoldsRight(rook, None))
        };
        if own.variant() == Variant::Chess960 {
            let others = own.occupied() - own.by_kind(PieceKind::King) - own.castling_rooks();
            let bare = self.query().edited(|it| others.into_iter().for_each(|on| it.set(on, None)));
            let bare =
                bare.filter(|it| mv.find(&it.position).is_some() && self.debugger.is_right(it));
            return bare.map(|it| Fact::HoldsRight(rook, Some(it))).or_else(|| is_shown(self));
        }
        let all = Query::by_fen(&position(AT_HOME), 1)
            .edited(|it| it.side_to_move = own.side_to_move())?;
        let with = |rights| all.edited(|it| it.castling_rooks = rights);
        let is_wrong = |case: &mut Self, query: &Query| {
            let it = case.debugger.try_compare(query)?;
            Some(if it.answer.moves.is_some() {
                it.open_moves.all().any(|it| it == mv)
            } else {
                it.is_open
            })
        };
        if let Some(game) = self.game_with_misread_fen(own.side_to_move(), false) {
            return Some(Fact::RightInGame(game));
        }
        let same = with(own.castling_rooks())?;
        if !is_wrong(self, &same)? {
            return Some(Fact::HoldsRight(rook, Some(same)));
        }
        let is_never_listed = wrong == Wrong::Missing && is_wrong(self, &all)?;
        // Castling that comes with its own letter alone, but not beside the others, is generated.
        let alone = with(rook.into()).filter(|_| is_never_listed && !self.is_person());
        if let Some(alone) = alone.filter(|it| is_wrong(self, it) == Some(false)) {
            return Some(Fact::NeedsOwnLetter(alone));
        } else if is_never_listed {
            let fact = is_shown(self)
                .or_else(|| self.castles_elsewhere(&all, mv).map(Fact::CastlesElsewhere));
            // One side's castling may be made so wrongly that it always fails the test for check.
            // No move that it has played could show that.
            if fact.is_none()
                && !self.is_person()
                && self.debugger.is_right(&for_the_other_side(&all))
            {
                self.finding.facts.retain(|it| !matches!(it, Fact::MadeRightly(_)));
            }
            return fact;
        }
        let route = losing_rights(&same.position)?;
        Some(if is_wrong(self, &route)? {
            Fact::WrongByRoute(route)
        } else {
            Fact::RightInGame(route)
        })
    }

    /// A board on which it lists this castling, with a piece that attacks or blocks the path.
    fn castles_elsewhere(&mut self, at_home: &Query, mv: Uci) -> Option<Query> {
        let (us, home) = (at_home.position.side_to_move(), mv.from.rank());
        let rooks_on = |files: &[File]| {
            at_home.edited(|it| {
                files.iter().for_each(|&file| {
                    it.set(Square::new(file, Rank::Fourth), Some(PieceKind::Rook.of(!us)))
                })
            })
        };
        let beside = attacks::between(mv.from, mv.to).first()?;
        let path = [mv.from, beside, mv.to].map(Square::file);
        let attacked =
            [rooks_on(&path[..1]), rooks_on(&path[1..2]), rooks_on(&path[2..]), rooks_on(&path)];
        let on_path = |file| {
            at_home.edited(|it| it.set(Square::new(file, home), Some(PieceKind::Knight.of(us))))
        };
        let blocked = path[1..].iter().chain(&[File::B]).map(|&it| on_path(it));
        let boards: Vec<_> = attacked
            .into_iter()
            .chain(blocked)
            .flatten()
            .take(self.debugger.affords(9) - 1)
            .collect();
        boards.into_iter().find(|it| {
            self.debugger.failing(it).is_some_and(|it| it.differences.extra.contains(&mv))
        })
    }

    /// A game that it is right about, though not about its FEN.
    fn game_with_misread_fen(&mut self, side: Color, is_any_field: bool) -> Option<Query> {
        let game = |sequel| {
            let game = Query::of_line(&Position::start(), &format!("{OPENING} {sequel}"), 1);
            game.prefix(game.moves.len() - usize::from(game.target().side_to_move() != side))
        };
        let short = SHORT_GAMES
            .iter()
            .filter(|_| is_any_field)
            .map(|(fen, line)| Query::of_line(&position(fen), line, 1));
        let games: Vec<_> =
            short.chain(SEQUELS.map(game)).take(self.debugger.affords(12)).collect();
        games.into_iter().find(|game| {
            self.debugger.failing(&Query::by_fen(&game.target(), 1)).is_some()
                && self.debugger.is_right(game)
        })
    }

    /// `alike` is a route on which it is just as wrong.
    fn look_for_misreading(&mut self, alike: Option<Query>) -> Option<Fact> {
        let (query, position) = (self.query(), self.finding.small.position.clone());
        // A piece that is read as another may well get to its square, so no route clears the reader of that.
        if let Some(answers) = self.misreading_of_any_fen() {
            let fact = match self.finding.beliefs() {
                [Belief::Reads(piece, _)] if piece.kind != PieceKind::Pawn => {
                    self.promote_to(*piece)
                }
                _ => alike.map(Fact::WrongByRoute),
            };
            self.finding.wrong_board.take_if(|_| fact.is_some());
            return fact.or(Some(Fact::Misreads(answers)));
        } else if alike.is_some() {
            return alike.map(Fact::WrongByRoute);
        } else if let Some(game) = self.game_with_misread_fen(position.side_to_move(), true) {
            return Some(Fact::RightInGame(game));
        }
        // A piece without moves looks like one that is not there, so only other boards count.
        let mut beliefs = Belief::about(&position, Bitboard::FULL);
        beliefs.retain(|it| !matches!(it, Belief::NoCheckFrom(_) | Belief::Right(..)));
        beliefs
            .retain(|it| !matches!(it, Belief::Holds(on, _) if position.occupied().contains(*on)));
        // Among so many boards, one would fit a few bare totals by chance, or an empty list.
        let has_lines = self.finding.small.answer.moves.as_ref().is_some_and(|it| !it.is_empty());
        beliefs.retain(|it| has_lines || !matches!(it, Belief::Holds(..) | Belief::Stands(..)));
        beliefs.insert(0, Belief::StartPosition);
        if let Some(answers) = self.misreading(&beliefs, &[1, 2, 3].map(|it| query.at_depth(it))) {
            // A generator that takes the wrong side's pieces still guards the right side's king.
            let beliefs = self.finding.beliefs().to_vec();
            let pinned = Query::by_fen(&crate::debug::position(BOTH_PINNED), 1)
                .edited(|it| it.side_to_move = position.side_to_move())?;
            let is_side = matches!(beliefs[..], [Belief::ToMove(_)]) && !self.is_person();
            if is_side && self.misreading(&beliefs, &[pinned]).is_none() {
                self.finding.wrong_board = None;
                return Some(Fact::NoMisreading);
            }
            self.finding.wrong_board = Some(WrongBoard { position, beliefs });
            return Some(Fact::Misreads(answers));
        }
        // Most of its list is right, so it has the pieces where they are.
        let small = &self.finding.descent.last;
        let is_near = 4 * small.differences.all().count() < small.position.count_moves()
            && small.error().unsigned_abs() < small.expected / 4;
        let plain = Query::by_fen(&crate::debug::position(LOPSIDED), 1);
        let plain = if position.side_to_move() == Color::White {
            plain
        } else {
            for_the_other_side(&plain)
        };
        (is_near && self.debugger.abilities.takes_fen || self.debugger.is_right(&plain))
            .then_some(Fact::NoMisreading)
    }

    /// How many answers a misreading of every FEN gives, if one gives them all.
    pub fn misreading_of_any_fen(&mut self) -> Option<usize> {
        let full = Query::by_fen(&position(KIWIPETE), 1)
            .edited(|it| it.castling_rooks = Bitboard::EMPTY)?;
        let boards = [Query::by_fen(&position(LOPSIDED), 2), full];
        let others = boards.iter().flat_map(|it| [it.clone(), for_the_other_side(it)]);
        self.misreading(
            &Belief::about_any_fen(),
            &[self.query(), self.query().at_depth(2)]
                .into_iter()
                .take(if self.debugger.abilities.takes_fen { 1 } else { 2 })
                .chain(others)
                .collect::<Vec<_>>(),
        )
    }

    /// A fact that clears the reader, if a piece of this kind is as wrong when no FEN has named it.
    fn promote_to(&mut self, piece: Piece) -> Option<Fact> {
        let line = format!("c7c8{} h3h2", piece.kind.to_char());
        let white = Query::of_line(&position("8/2P5/8/8/6p1/7k/8/K7 w - - 0 1"), &line, 1);
        let route = if piece.color == Color::White { white } else { for_the_other_side(&white) };
        let by_fen = self.debugger.failing(&Query::by_fen(&route.target(), 1))?;
        self.debugger
            .try_compare(&route)?
            .is_like(&by_fen)
            .then_some(Fact::WrongWhenPromoted(piece))
    }

    /// A move that is misread is still made rightly inside a tree.
    pub fn let_perft_make_it(&mut self) -> Option<Comparison> {
        let (query, made) = (self.query(), self.made());
        let small = self.finding.small.clone();
        if !self.is_person() && self.debugger.is_refused(&small) {
            self.learn(Fact::Refuses);
            self.finding.culprit =
                query.moves.last().map(|&mv| (query.prefix(query.moves.len() - 1).target(), mv));
            // It cannot play a move that it does not have, which a bare total does not show.
            match self.debugger.try_compare(&query.prefix(query.moves.len() - 1).at_depth(1)) {
                Some(list) if !list.open_moves.missing.is_empty() => return Some(list),
                Some(list) if list.answer.moves.is_some() => {}
                _ => self.finding.facts.retain(|it| !matches!(it, Fact::RightByFen)),
            }
        }
        let (before, mv) = (query.prefix(made), query.moves[made]);
        // To read a move, many engines try every move. So a bad unmake can spoil any of them.
        if self.drifts(&before.at_depth(1)) == Some(true) {
            return self.learn(Fact::Drifts(before.at_depth(1)));
        }
        // Moves that cancel show only in a deeper count.
        let deeper = (query.depth..query.depth + 3).map(|it| query.at_depth(it));
        let telling =
            deeper.filter_map(|it| self.debugger.failing(&it)).find(|it| it.error() != 0)?;
        let depth = (query.moves.len() - made) as u32 + telling.query.depth;
        let tree =
            Some(Query::by_fen(&before.target(), depth)).filter(|it| self.debugger.can_ask(it));
        let tree = tree.unwrap_or(before.at_depth(depth));
        let nodes = (depth <= 7)
            .then(|| self.debugger.counter.count(&tree.target(), depth, &Monitor::default()))?;
        (self.debugger.has_answered(&tree) || nodes.is_ok_and(|it| it <= MAX_TREE)).then_some(())?;
        self.debugger.source.give_reason("Here perft makes that move itself, and no move is read.");
        let counted = match self.debugger.compare(&tree) {
            Ok(counted) => counted,
            Err(NoAnswer::Failed { .. }) => return self.learn(Fact::WrongInTree),
            Err(_) => return None,
        };
        let is_open_below = counted.open_shares.iter().any(|it| it.mv == mv)
            || (counted.is_open && !counted.listed.contains(&mv));
        if !counted.is_open {
            return self.learn(Fact::RightInTree);
        } else if !is_open_below {
            return Some(counted);
        }
        // Another fault may be at work in the tree, and then it is at work below the FEN as well.
        let alone =
            self.debugger.try_compare(&Query::by_fen(&before.target().after(mv), depth - 1));
        let error = counted.error_below(mv).unwrap_or(counted.error());
        alone
            .is_none_or(|it| !it.is_open || it.error() != error)
            .then(|| self.learn(Fact::WrongInTree))?
    }

    /// A move has dropped a right only if the FEN has given it, which a closed path does not show.
    fn lacks_right_from_the_start(&mut self) -> Option<Comparison> {
        let (shown, root) = (self.finding.shown.position(), self.query().position);
        let (_, mv) = self.finding.shown.lead().filter(|it| it.0 == Wrong::Missing)?;
        (mv.find(&shown)?.castling().is_some() && !self.is_person()).then_some(())?;
        let open = Query::by_fen(&position(AT_HOME), 1).edited(|it| {
            (it.side_to_move, it.castling_rooks) = (shown.side_to_move(), root.castling_rooks());
        });
        let open = open.filter(|_| root.variant() == Variant::Standard)?;
        self.debugger.failing(&open).filter(|it| it.open_moves.all().any(|it| it == mv))
    }

    /// A FEN reader may get something wrong that only a move brings out, such as the rook that a
    /// castling right belongs to.
    pub fn start_earlier(&mut self) -> Option<Comparison> {
        let query = self.query();
        if let Some(list) = self.lacks_right_from_the_start() {
            return Some(list);
        } else if !self.debugger.abilities.takes_moves {
            return self.learn(Fact::WrongFromEarlierFen(0));
        }
        self.debugger.source.give_reason("This shows whether the FEN before that move is misread.");
        let mut tried = 0;
        for route in self.routes() {
            let Some(reached) = self.debugger.try_compare(&route) else { continue };
            let way = route.prefix(route.moves.len() - query.moves.len()).at_depth(2);
            if self.is_mended(&reached)
                && query.position.en_passant().is_none()
                && self.debugger.is_right(&way)
            {
                return self.learn(Fact::RightByRoute(route));
            }
            tried += 1;
        }
        (tried > 0 || !self.is_person()).then(|| self.learn(Fact::WrongFromEarlierFen(tried)))?
    }
}

/// Whether it has an en-passant square on which no pawn can take.
fn has_idle_en_passant(position: &Position) -> bool {
    position.en_passant() != position.with_legal_en_passant().en_passant()
}
