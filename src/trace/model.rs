//! The trace of an engine that makes known mistakes, on the 0x88 board.

use super::snapshot::Snapshot;
use crate::chess::zobrist::Fact;
use crate::chess::{Color, Square, Variant};
use crate::mailbox::Board;
use crate::mistakes::{Mistake, Mistakes, Player};

pub struct Model<'a> {
    pub mistakes: &'a Mistakes,
    pub variant: Variant,
    /// Takes a line, and says whether more are wanted.
    pub print: &'a mut dyn FnMut(String) -> bool,
}

impl Model<'_> {
    /// Prints the lines of a perft. Returns `None` if it was told to stop.
    pub fn trace(&mut self, root: &Board, depth: u32) -> Option<()> {
        self.line("0 root", root, &format!(" depth={depth}"))?;
        self.walk(&mut root.clone(), 0, self.mistakes.depth(depth))
    }

    fn walk(&mut self, board: &mut Board, ply: u32, depth: u32) -> Option<()> {
        let player = Player::new(self.mistakes);
        let moves = if ply < depth { player.moves(board, ply + 1 == depth) } else { Vec::new() };
        for mv in moves {
            let mut next = player.after(board, mv);
            self.line(&format!("{} {}", ply + 1, mv.to_uci(self.variant)), &next, "")?;
            self.walk(&mut next, ply + 1, depth)?;
            if self.mistakes.has(Mistake::RightsNotRestored) {
                board.state.castling_rights = next.state.castling_rights;
            }
            self.line(&format!("{ply} undo"), board, "")?;
        }
        Some(())
    }

    fn line(&mut self, event: &str, board: &Board, last: &str) -> Option<()> {
        let (shown, us) = (Snapshot::of_board(board, self.variant), board.state.turn);
        let (key, check) =
            (self.key(&shown), u8::from(board.is_attacked(board.king(us), us.other())));
        (self.print)(format!("trace {event} {shown} key={key:016x} check={check}{last}"))
            .then_some(())
    }

    fn key(&self, shown: &Snapshot) -> u64 {
        let piece = |on| Some(Fact::Piece(shown.placement.piece_at(on)?, on));
        let rights = (shown.rights.wings | shown.rights.rooks).into_iter().map(Fact::CastlingRook);
        let rights = rights.filter(|_| !self.mistakes.has(Mistake::KeyLacksCastling));
        let skipped = shown.en_passant.filter(|_| !self.mistakes.has(Mistake::KeyLacksEnPassant));
        let side = (shown.side_to_move == Color::Black).then_some(Fact::BlackToMove);
        let facts = Square::ALL.into_iter().filter_map(piece).chain(rights);
        facts.chain(skipped.map(Fact::EnPassant)).chain(side).fold(0, |key, fact| key ^ fact.term())
    }
}
