//! The mistakes in generating moves, each as a wrong answer to a question of the 0x88 generator.

use super::bug::Player;
use super::catalogue::Mistake::{self, *};
use super::make::en_passant_victim;
use super::reach::{Context, Limit};
use crate::mailbox::square::{EVERY_WAY, STRAIGHT, Step, forward};
use crate::mailbox::{Board, Castling, Color, Kind, Laws, Move, Piece, Rules, Special, Square};
use arrayvec::ArrayVec;

impl Player<'_> {
    /// The moves that it takes for legal.
    pub fn moves(&self, board: &Board, is_last_ply: bool) -> Vec<Move> {
        let us = board.state.turn;
        let in_check = board.is_attacked(board.king(us), us.other());
        let nearest = EVERY_WAY.iter().filter_map(|&step| board.first_piece(board.king(us), step));
        let pinned =
            nearest.filter(|&it| board[it].belongs_to(us) && pinner(board, it).is_some()).collect();
        let rules = Generation { player: self, board, in_check, pinned, is_last_ply };
        let (mut moves, mut scratch) = (board.pseudo_legal_moves(&rules), board.clone());
        rules.add_overruns(&mut moves);
        moves.retain(|&mv| {
            (rules.is_harmless(mv) || rules.is_legal(&mut scratch, mv)) && !rules.forgets(mv)
        });
        for at in 0..moves.len() {
            if rules.lists_twice(moves[at]) {
                moves.push(moves[at]);
            }
        }
        moves
    }
}

/// The rules as a player applies them to one board.
struct Generation<'a> {
    player: &'a Player<'a>,
    board: &'a Board,
    in_check: bool,
    pinned: ArrayVec<Square, 8>,
    is_last_ply: bool,
}

impl Rules for Generation<'_> {
    fn step(&self, kind: Kind, from: Square, step: Step) -> Option<Square> {
        Laws.step(kind, from, step).or_else(|| {
            let (us, to) = (self.board.state.turn, wrapping_step(from, step)?);
            let mistake = match kind {
                Kind::Pawn if self.board[to].belongs_to(us.other()) => PawnCaptureWraps,
                Kind::Knight if !self.board[to].belongs_to(us) => KnightWraps,
                Kind::King if !self.board[to].belongs_to(us) => KingWraps,
                _ => return None,
            };
            self.errs(mistake, Move { from, to, special: Special::No }).then_some(to)
        })
    }

    fn may_push_twice(&self, board: &Board, from: Square, skipped: Square) -> bool {
        let (us, special) = (board.state.turn, Special::DoublePush);
        let errs = |mistake| {
            skipped
                .step(forward(us))
                .is_some_and(|to| self.errs(mistake, Move { from, to, special }))
        };
        let rank = from.rank_for(us);
        (rank == 2 || (rank < 6 && errs(DoublePushAnywhere)))
            && (board[skipped].is_none() || errs(DoublePushJumps))
    }

    fn en_passant_origins(&self, skipped: Square, us: Color) -> [Option<Square>; 2] {
        let wraps = |&from: &Square| {
            self.board[from] == Piece::new(us, Kind::Pawn)
                && self
                    .errs(EnPassantWraps, Move { from, to: skipped, special: Special::EnPassant })
        };
        let origin =
            |step| skipped.step(step).or_else(|| wrapping_step(skipped, step).filter(wraps));
        // A stale square may lie in the mover's own half, where no engine would look.
        if skipped.rank_for(us) != 6 {
            return [None, None];
        }
        [origin(-forward(us) - 1), origin(-forward(us) + 1)]
    }

    fn captured_square(&self, mv: Move) -> Square {
        match mv.special {
            Special::EnPassant if !self.errs(EnPassantPawnStays, mv) => en_passant_victim(mv.to),
            _ => mv.to,
        }
    }

    fn must_be_empty(&self, castling: Castling, square: Square) -> bool {
        Laws.must_be_empty(castling, square)
            && !self.errs(CastleOverPieces, castle(castling))
            && !(is_b1(castling, square)
                && (self.board[castling.rook_to()].is_none()
                    || !Laws.must_be_empty(castling, castling.rook_to()))
                && self.errs(CastleB1Occupied, castle(castling)))
    }

    fn must_be_safe(&self, castling: Castling, square: Square) -> bool {
        let (mv, them) = (castle(castling), self.board.state.turn.other());
        if !Laws.must_be_safe(castling, square) {
            let errs = |mistake| self.board.is_attacked(square, them) && self.errs(mistake, mv);
            return (is_b1(castling, square) && errs(CastleB1Safe))
                || (square == castling.rook && errs(CastleRookSafe));
        }
        let mistake = match square {
            _ if square == castling.king => CastleOutOfCheck,
            _ if square == castling.king_to() => CastleIntoCheck,
            _ => CastleThroughCheck,
        };
        // The king will stand on its destination, and then even a pawn's moves show the attack.
        self.board.any_attacker(square, them, |attacker| {
            !self.errs_about(mistake, mv, attacker)
                && (mistake != CastleThroughCheck || !self.misses_pawn(mv, attacker))
        })
    }

    fn is_legal(&self, scratch: &mut Board, mv: Move) -> bool {
        let (us, undo) = (scratch.state.turn, scratch.make(mv, self));
        // A square has 8 neighbours in line and 8 a knight's jump away.
        let mut attackers = ArrayVec::<_, 16>::new();
        scratch
            .any_attacker(scratch.king(us), us.other(), |from| attackers.try_push(from).is_err());
        scratch.unmake(undo);
        attackers.iter().all(|&attacker| self.overlooks(mv, attacker, attackers.len()))
            && !self.leaves_out(mv)
    }
}

impl Generation<'_> {
    fn context(&self, mv: Move) -> Context {
        let wing =
            if let Special::Castle(castling) = mv.special { castling.king_to() } else { mv.from };
        Context::of(self.board, mv, wing).with(Limit::LastPly, self.is_last_ply)
            | if self.in_check { Limit::InCheck } else { Limit::NotInCheck }
    }

    fn errs(&self, mistake: Mistake, mv: Move) -> bool {
        self.player.errs(mistake, self.context(mv))
    }

    fn errs_about(&self, mistake: Mistake, mv: Move, attacker: Square) -> bool {
        self.player.errs(mistake, self.context(mv).against(self.board, attacker))
    }

    /// Without a check, a plain move of a piece that is not pinned cannot expose the king, whatever
    /// the mistakes. Most moves are such, and need not be tried.
    #[inline]
    fn is_harmless(&self, mv: Move) -> bool {
        !self.in_check
            && mv.from != self.board.king(self.board.state.turn)
            && !self.pinned.contains(&mv.from)
            && matches!(mv.special, Special::No | Special::DoublePush)
    }

    /// The moves that an enemy piece, or the lack of one, should have stopped.
    fn add_overruns(&self, moves: &mut Vec<Move>) {
        let (board, us) = (self.board, self.board.state.turn);
        for at in 0..moves.len() {
            let Move { from, to, .. } = moves[at];
            let slides =
                || matches!(board[from].kind(), Some(Kind::Bishop | Kind::Rook | Kind::Queen));
            if !board[to].is_none() && slides() {
                let step = towards(from, to);
                let beyond = std::iter::successors(to.step(step), |square| square.step(step));
                let open = beyond.take_while(|&square| !board[square].belongs_to(us));
                let overruns = open.map(|to| Move { from, to, special: Special::No });
                moves.extend(overruns.filter(|&mv| self.errs(SliderPassesCapture, mv)));
            }
        }
        let is_gross = self.player.is_gross();
        for from in Square::all().filter(|&square| board[square] == Piece::new(us, Kind::Pawn)) {
            let Some(ahead) = from.step(forward(us)) else { continue };
            for to in [-1, 1].into_iter().filter_map(|side| ahead.step(side)).filter(|_| is_gross) {
                let mv = Move { from, to, special: Special::No };
                let is_empty = board[to].is_none() && board.state.en_passant != Some(to);
                moves.extend((is_empty && self.errs(PawnCapturesNothing, mv)).then_some(mv));
            }
            let twice = ahead
                .step(forward(us))
                .filter(|_| from.rank_for(us) == 2 && board[ahead].is_none());
            let (to, special) = twice.map_or((ahead, Special::No), |to| (to, Special::DoublePush));
            let push = Move { from, to, special };
            if board[to].belongs_to(us.other()) && self.errs(PawnCapturesAhead, push) {
                moves.push(push);
            }
        }
    }

    /// Whether a whole kind of plain move is missing.
    fn forgets(&self, mv: Move) -> bool {
        let is_pawn_capture =
            !self.board[mv.to].is_none() && self.board[mv.from].kind() == Some(Kind::Pawn);
        (mv.special == Special::DoublePush && self.errs(NoDoublePush, mv))
            || (is_pawn_capture && self.errs(MissingPawnCapture, mv))
            || (self.player.is_gross() && self.errs(MissingMoves, mv))
    }

    fn lists_twice(&self, mv: Move) -> bool {
        match mv.special {
            Special::Promotion(_) => self.errs(PromotionTwice, mv),
            Special::EnPassant => self.errs(EnPassantTwice, mv),
            _ => false,
        }
    }

    /// Whether a move is refused, though it leaves the king safe.
    fn leaves_out(&self, mv: Move) -> bool {
        let (board, us) = (self.board, self.board.state.turn);
        let errs = |mistake| self.errs(mistake, mv);
        let is_before_pawn = |square: Square| {
            let pusher = square.step(forward(us)).map(|behind| board[behind]);
            board[square].is_none() && pusher == Some(Piece::new(us.other(), Kind::Pawn))
        };
        let pinner = self.pinned.contains(&mv.from).then(|| pinner(board, mv.from)).flatten();
        let by_kind = match mv.special {
            Special::Castle(castling) => {
                let path = [castling.rook_to(), castling.king_to()];
                errs(NoCastling)
                    || (board[castling.rook] != Piece::new(us, Kind::Rook)
                        && self.player.is_limited(RightsAfterRookCapture, Limit::Inherited))
                    || (path.into_iter().any(is_before_pawn) && errs(PawnMovesAsAttacks))
            }
            Special::EnPassant => {
                errs(NoEnPassant)
                    || (self.in_check && errs(EnPassantEvasion))
                    || (pinner.is_some() && errs(EnPassantAlongPin))
            }
            Special::Promotion(kind) => {
                let captures = mv.from.file() != mv.to.file();
                errs(MissingPromotion)
                    || (kind != Kind::Queen
                        && (errs(QueenOnlyPromotion) || (captures && errs(CapturePromotesToQueen))))
            }
            _ => mv.from == board.king(us) && is_before_pawn(mv.to) && errs(PawnMovesAsAttacks),
        };
        by_kind
            || pinner.is_some_and(|pinner| self.errs_about(PinsTooStrict, mv, pinner))
            || (self.in_check && mv.from != board.king(us) && errs(MissingEvasion))
    }

    /// Whether it goes unnoticed that this piece, one of `count`, attacks the king after the move.
    fn overlooks(&self, mv: Move, attacker: Square, count: usize) -> bool {
        let (board, us) = (self.board, self.board.state.turn);
        let (king, them) = (board.king(us), us.other());
        let errs = |mistake| self.errs_about(mistake, mv, attacker);
        let attacked = |square| board.any_attacker(square, them, |from| from == attacker);
        let is_underpromotion =
            matches!(mv.special, Special::Promotion(kind) if kind != Kind::Queen);
        if errs(PseudoLegal) || (is_underpromotion && errs(IllegalUnderpromotion)) {
            return true;
        }
        let en_passant = mv.special == Special::EnPassant;
        if matches!(mv.special, Special::Castle(_)) {
            errs(CastleIntoCheck)
        } else if mv.from == king {
            let captures = board[mv.to].belongs_to(them);
            (board[attacker] == Piece::new(them, Kind::King) && errs(KingsTouch))
                || (attacked(king) && !attacked(mv.to) && errs(KingHidesBehindItself))
                || (captures && attacked(mv.to) && errs(KingTakesDefended))
                || (!captures && self.misses_pawn(mv, attacker))
        } else if attacked(king) {
            let was_double = || board.any_attacker(king, them, |from| from != attacker);
            (count == 1 && was_double() && errs(DoubleCheckAsSingle))
                || (en_passant && errs(EnPassantIgnoresCheck))
        } else {
            let opened = match attacker {
                _ if attacker.rank() == king.rank() => EnPassantRankPin,
                _ if attacker.file() == king.file() => EnPassantFilePin,
                _ => EnPassantDiagonalPin,
            };
            (pinner(board, mv.from) == Some(attacker) && errs(PinsIgnored))
                || (en_passant && errs(opened))
        }
    }

    /// Whether it overlooks that a pawn attacks an empty square, to which that pawn has no move.
    fn misses_pawn(&self, mv: Move, attacker: Square) -> bool {
        self.board[attacker].kind() == Some(Kind::Pawn) && self.errs(PawnMovesAsAttacks, mv)
    }
}

fn castle(castling: Castling) -> Move {
    Move { from: castling.king, to: castling.king_to(), special: Special::Castle(castling) }
}

/// One step in the direction from one square to another, if they are in line.
fn towards(from: Square, to: Square) -> Step {
    16 * to.rank().cmp(&from.rank()) as Step + to.file().cmp(&from.file()) as Step
}

/// The slider that pins the piece on `square` to the king of the side to move.
#[inline]
fn pinner(board: &Board, square: Square) -> Option<Square> {
    let king = board.king(board.state.turn);
    let step = towards(king, square);
    if step == 0 || board.first_piece(king, step) != Some(square) {
        return None;
    }
    let slider = if STRAIGHT.contains(&step) { Kind::Rook } else { Kind::Bishop };
    let pins = |kind| Piece::new(board.state.turn.other(), kind);
    board
        .first_piece(square, step)
        .filter(|&behind| [pins(slider), pins(Kind::Queen)].contains(&board[behind]))
}

/// A step as on a board of 64 squares in a row, with a test for the two ends only.
pub fn wrapping_step(from: Square, step: Step) -> Option<Square> {
    let ranks = (step + 8).div_euclid(16);
    let index = 8 * (from.rank() as i8 + ranks) + from.file() as i8 + (step - 16 * ranks);
    (0..64).contains(&index).then(|| Square::new(index as u8 % 8, index as u8 / 8))
}

/// Whether it is the square that only the queenside rook crosses.
fn is_b1(castling: Castling, square: Square) -> bool {
    castling.rook < square && square < castling.king.min(castling.king_to())
}
