//! The top of the tree that perft counts.

use crate::chess::{Bitboard, Move, Position};
use crate::teach::page::{Block, Branch, Diagram, Page};
use crate::text::number::{grouped, plural};
use crate::text::order::Order;

/// A deeper tree looks the same, and its counts could take long.
pub const DEEPEST_TREE: u32 = 5;
/// How many moves get a branch of their own, at each ply that is drawn.
const SHOWN: [usize; 3] = [4, 3, 2];

pub fn perft(position: &Position, depth: u32) -> Page {
    let (mut page, moves) = (Page::default(), sorted_moves(position));
    let tree = branch("the position".to_owned(), position, depth, &SHOWN);
    let first = moves.iter().copied().take(shown(moves.len(), SHOWN[0]));
    page.heading("1. The first moves")
        .text(format!(
            "A ply is one move by one side. Perft plays every legal move, then every reply, and so on for {depth} {}, and counts the positions at the end. Those are the nodes. {} has {} here.",
            if depth == 1 { "ply" } else { "plies" },
            position.side_to_move(),
            plural(moves.len(), "legal move"),
        ))
        .diagrams([Diagram::position("", position, Bitboard::EMPTY).with_arrows(first)]);
    page.heading("2. The tree").text(format!(
        "Each count is the sum of those that branch from it, and a position at the last ply counts 1. A line that ends sooner, in checkmate or stalemate, counts 0. So perft {depth} is {}.",
        grouped(tree.nodes)
    ));
    page.0.push(Block::Tree(tree));
    page.text("The counts of the first moves are called the divide. If a generator's total is wrong, then so is one of those, and the same question can be asked one ply further down. A right total is no proof, since a missing move and an extra one can cancel.");
    page
}

fn sorted_moves(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.order_by_key(Move::to_string);
    moves
}

/// One move that is left over might as well be named.
fn shown(moves: usize, room: usize) -> usize {
    if moves <= room + 1 { moves } else { room }
}

/// Only the first move of each ply is followed further.
fn branch(label: String, position: &Position, depth: u32, room: &[usize]) -> Branch {
    let nodes = crate::perft::perft(position, depth);
    let Some((&here, below)) = room.split_first().filter(|_| depth > 0) else {
        return Branch { label, nodes, branches: Vec::new() };
    };
    let moves = sorted_moves(position);
    let follow = |(index, &mv): (usize, &Move)| {
        branch(mv.to_string(), &position.after(mv), depth - 1, if index == 0 { below } else { &[] })
    };
    let mut branches: Vec<_> =
        moves.iter().take(shown(moves.len(), here)).enumerate().map(follow).collect();
    if branches.len() < moves.len() {
        let rest = nodes - branches.iter().map(|it| it.nodes).sum::<u128>();
        let label = format!("{} more moves", moves.len() - branches.len());
        branches.push(Branch { label, nodes: rest, branches: Vec::new() });
    }
    Branch { label, nodes, branches }
}
