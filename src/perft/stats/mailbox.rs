//! The statistics from the 0x88 generator alone, as a second opinion.

use super::Column::{Captures, Castles, EnPassant, Nodes, Promotions};
use super::Stats;
use crate::count::Game;
use crate::mailbox::{Board, Laws, Move, Special};
use crate::perft::on_mailbox::Mailbox;

/// The game of [`Stats`] on the 0x88 board.
pub struct OnMailbox;

impl Game for OnMailbox {
    type State = Board;
    type Tally = Stats;

    fn leaf_depth(&self) -> u32 {
        1
    }

    fn count_leaves(&self, board: &Board, depth: u32) -> Stats {
        if depth == 0 {
            return Stats::root();
        }
        let mut stats = Stats::default();
        board.clone().legal_moves(&Laws).into_iter().for_each(|mv| add_move(&mut stats, board, mv));
        stats
    }

    fn children(&self, board: &Board) -> Vec<Board> {
        Mailbox(Laws).children(board)
    }

    fn key(&self, _: &Board) -> Option<u128> {
        None
    }
}

/// Makes a move and enters it.
pub fn add_move(stats: &mut Stats, board: &Board, mv: Move) {
    add_made_move(stats, board, mv, board.after(mv, &Laws));
}

/// Enters a move that has left the board as `after`.
pub fn add_made_move(stats: &mut Stats, board: &Board, mv: Move, mut after: Board) {
    let (us, en_passant) = (board.state.turn, mv.special == Special::EnPassant);
    stats[Nodes] += 1;
    stats.add_if(Captures, en_passant || board[mv.to].belongs_to(us.other()));
    stats.add_if(EnPassant, en_passant);
    stats.add_if(Castles, matches!(mv.special, Special::Castle(_)));
    stats.add_if(Promotions, matches!(mv.special, Special::Promotion(_)));

    let moved = if let Special::Castle(castling) = mv.special { castling.rook_to() } else { mv.to };
    let (mut checkers, mut unmoved) = (0, 0);
    after.any_attacker(after.king(us.other()), us, |from| {
        checkers += 1;
        unmoved += usize::from(from != moved);
        false
    });
    stats.add_check(checkers, unmoved, || after.legal_moves(&Laws).is_empty());
}
