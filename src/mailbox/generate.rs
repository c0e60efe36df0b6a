//! Move generation at its plainest: list what each piece could do, try each move, and keep the
//! ones that do not leave the king attacked.

use super::square::{DIAGONAL, EVERY_WAY, JUMPS, STRAIGHT, Step, forward};
use super::{Board, Castling, Kind, Move, Piece, Rules, Special, Square};

impl Board {
    /// The number of ways to play `depth` legal moves.
    pub fn perft(&mut self, depth: u32, rules: &impl Rules) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.legal_moves(rules);
        if depth == 1 {
            return moves.len() as u64; // Each has been made, tested and unmade already.
        }
        let mut nodes = 0;
        for mv in moves {
            let undo = self.make(mv, rules);
            nodes += self.perft(depth - 1, rules);
            self.unmake(undo);
        }
        nodes
    }

    pub fn legal_moves(&mut self, rules: &impl Rules) -> Vec<Move> {
        let mut moves = self.pseudo_legal_moves(rules);
        moves.retain(|&mv| rules.is_legal(self, mv));
        moves
    }

    /// The moves that follow their piece's pattern, whatever they do to the king.
    pub fn pseudo_legal_moves(&self, rules: &impl Rules) -> Vec<Move> {
        let mut list = Lister { board: self, rules, moves: Vec::with_capacity(64) };
        for from in Square::all().filter(|&square| self[square].belongs_to(self.state.turn)) {
            match self[from].kind() {
                Some(Kind::Pawn) => list.pawn(from),
                Some(kind @ Kind::Knight) => list.piece(kind, from, &JUMPS),
                Some(kind @ Kind::Bishop) => list.piece(kind, from, &DIAGONAL),
                Some(kind @ Kind::Rook) => list.piece(kind, from, &STRAIGHT),
                Some(kind @ (Kind::Queen | Kind::King)) => list.piece(kind, from, &EVERY_WAY),
                None => {}
            }
        }
        if let Some(skipped) = self.state.en_passant {
            list.en_passant(skipped);
        }
        for castling in self.state.castling_rights.into_iter().flatten() {
            list.castle(castling);
        }
        list.moves
    }
}

struct Lister<'a, R> {
    board: &'a Board,
    rules: &'a R,
    moves: Vec<Move>,
}

impl<R: Rules> Lister<'_, R> {
    fn piece(&mut self, kind: Kind, from: Square, steps: &[Step]) {
        let slides = !matches!(kind, Kind::Knight | Kind::King);
        for &step in steps {
            let mut here = from;
            while let Some(to) = self.rules.step(kind, here, step) {
                if !self.board[to].belongs_to(self.board.state.turn) {
                    self.moves.push(Move { from, to, special: Special::No });
                }
                if !slides || !self.board[to].is_none() {
                    break;
                }
                here = to;
            }
        }
    }

    fn pawn(&mut self, from: Square) {
        let (board, us) = (self.board, self.board.state.turn);
        let Some(ahead) = from.step(forward(us)) else { return };
        if board[ahead].is_none() {
            self.pawn_step(from, ahead);
        }
        if let Some(to) = ahead.step(forward(us))
            && board[to].is_none()
            && self.rules.may_push_twice(board, from, ahead)
        {
            self.moves.push(Move { from, to, special: Special::DoublePush });
        }
        for step in [forward(us) - 1, forward(us) + 1] {
            if let Some(to) = self.rules.step(Kind::Pawn, from, step)
                && board[to].belongs_to(us.other())
            {
                self.pawn_step(from, to);
            }
        }
    }

    fn pawn_step(&mut self, from: Square, to: Square) {
        if to.rank_for(self.board.state.turn) == 8 {
            for &kind in self.rules.promotions(from, to) {
                self.moves.push(Move { from, to, special: Special::Promotion(kind) });
            }
        } else {
            self.moves.push(Move { from, to, special: Special::No });
        }
    }

    fn en_passant(&mut self, to: Square) {
        let us = self.board.state.turn;
        for from in self.rules.en_passant_origins(to, us).into_iter().flatten() {
            if self.board[from] == Piece::new(us, Kind::Pawn) && self.board[to].is_none() {
                self.moves.push(Move { from, to, special: Special::EnPassant });
            }
        }
    }

    fn castle(&mut self, castling: Castling) {
        let (board, us) = (self.board, self.board.state.turn);
        let rank = || (0..8).map(|file| Square::new(file, castling.king.rank()));
        if castling.king.rank_for(us) == 1
            && rank().all(|on| board[on].is_none() || !self.rules.must_be_empty(castling, on))
            && rank().all(|on| {
                !self.rules.must_be_safe(castling, on) || !board.is_attacked(on, us.other())
            })
        {
            let special = Special::Castle(castling);
            self.moves.push(Move { from: castling.king, to: castling.king_to(), special });
        }
    }
}
