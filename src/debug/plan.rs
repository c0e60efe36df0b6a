//! What is worth asking an engine, with the most to be learnt for the least first.

use super::random::random_games;
use super::routes::for_the_other_side;
use super::{Abilities, Objection, Query};
use crate::chess::{Position, Variant};
use crate::perft::perft;
use crate::text::Bundled;
use crate::text::order::Order;

/// No two misreadings of it have the same counts, and all have plain moves only for two plies.
pub const LOPSIDED: &str = "8/1k6/2p5/8/5P2/8/3R1K2/8 w - - 0 1";
/// The kings alone, far apart. One has more moves than the other, so it matters whose turn it is.
pub const BARE_KINGS: &str = "k7/8/8/8/8/8/6K1/8 w - - 0 1";
/// Both sides have every kind of piece, and may castle both ways.
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// It has all four castling rights, and an en-passant capture.
pub const FULL: &str = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1";
/// Asked right after that, it shows any right that an engine has failed to clear.
const STRIPPED: &str = "r3k2r/8/8/3pP3/8/8/8/R3K2R w - - 0 1";

/// A few positions and their depths that between them catch every mistake of the catalogue but
/// overflow, for an engine to which each query is dear.
pub const SCREEN: [(&str, u32); 13] = [
    (KIWIPETE, 2),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 3),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 2),
    ("8/8/2P5/8/1P5n/8/p7/R3K2k w Q - 0 1", 3),
    ("r3k2r/2q5/8/PpP5/K7/P6P/8/4b2B w kq b6 0 1", 3),
    ("r3k2r/1P4P1/8/8/8/8/8/4K3 w kq - 0 1", 2),
    ("4k3/8/8/8/8/8/P6P/R3K2R w KQ - 0 1", 3),
    ("2b1k3/8/8/2Pp4/8/7K/8/8 w - d6 0 2", 2),
    ("k7/6b1/8/3pP3/8/2K5/8/8 w - d6 0 2", 2),
    ("1b5k/8/8/3pP3/8/6K1/8/8 w - d6 0 2", 2),
    ("1k2r3/8/8/1B6/8/3n4/R7/4K3 w - - 0 1", 2),
    ("r3k2r/8/8/8/8/2B2B2/4K3/r6r w kq - 0 1", 2),
    ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", 2),
];

/// Small trees in which one board comes up twice: at two depths, with and without an en-passant
/// square, and with and without a castling right. A hash table must tell each pair apart.
pub const TRANSPOSING: [(&str, u32); 6] = [
    ("k7/8/8/8/8/8/8/7K w - - 0 1", 6),
    ("7k/8/8/8/8/8/8/K7 b - - 0 1", 7),
    ("7k/8/8/8/3p4/8/4P3/K7 w - - 0 1", 5),
    ("k7/4p3/8/3P4/8/8/8/7K b - - 0 1", 5),
    ("k7/8/8/8/8/7p/7P/N3K2R w K - 0 1", 5),
    ("r3k2n/p7/P7/8/8/8/8/7K b q - 0 1", 5),
];

/// Every kind of special move, and those that a careless reader of moves takes for one.
const GAMES: [(&str, &str); 15] = [
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "e1g1 e8c8"),
    ("3rk3/3p4/8/4P3/8/8/8/K2R4 b - - 0 1", "d7d5 e5d6"),
    ("4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", "d7d5"),
    ("8/PP4k1/8/8/8/8/6pp/2K5 w - - 0 1", "a7a8q h2h1n b7b8r g2g1b"),
    ("r3k2r/1P6/8/8/8/8/8/4K3 w kq - 0 1", "b7a8b"),
    // The en-passant square lasts one move, and only a pawn captures on it.
    ("4k3/3p4/8/4P3/8/B7/8/4K3 b - - 0 1", "d7d5 e1e2 e8d8"),
    ("4k3/3p4/8/4P3/8/B7/8/4K3 b - - 0 1", "d7d5 a3d6"),
    ("4k3/3p4/6n1/5Pp1/8/8/8/4K3 b - - 0 1", "d7d5 f5g6"),
    // A right does not come back with the king or the rook, nor with another rook.
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "h1h2 a8a7 h2h1 a7a8"),
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "e1e2 a8b8 e2e1"),
    ("4k3/1b6/8/8/7R/8/8/4K2R b K - 0 1", "b7h1 h4h1"),
    // Other rooks have no part in castling.
    ("r3k2r/8/1r6/8/8/6R1/8/R3K2R w KQkq - 0 1", "e1g1 e8c8"),
    // One move ends two rights.
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "a1a8 e8e7"),
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "h1h8 e8e7"),
    // These are a rook's moves, and no castling.
    ("4r3/k7/8/8/8/8/7K/4R3 w - - 0 1", "e1g1 e8c8"),
];

/// Every kind of piece can both move and capture here.
const EVERY_MOVE: &str = "6k1/8/1r3np1/2P4B/4N3/1p6/1R1n4/2K1Q3 w - - 0 1";

/// The same as whole games, for an engine that takes moves only after the start position.
const OPENINGS: [&str; 8] = [
    "e2e4 a7a6 e4e5 d7d5 e5d6 b7b5 h2h3 b5b4 c2c4 b4c3",
    "e2e4 a7a6 e4e5 f7f5",
    "h2h3 d7d5 h3h4 d5d4 e2e4",
    "e2e3 d7d6 g1f3 b8c6 f1e2 c8e6 a2a3 d8d7 e1g1 e8c8",
    "d2d3 e7e6 b1c3 g8f6 c1e3 f8e7 d1d2 e8g8 e1c1",
    "a2a4 h7h5 a4a5 h5h4 a5a6 h4h3 a6b7 h3g2 b7a8n g2h1r",
    // Two orders of the same moves.
    "e2e4 d7d5 g1f3 d5e4",
    "g1f3 d7d5 e2e4 d5e4",
];

pub fn position(fen: &str) -> Position {
    fen.parse().expect("a valid FEN")
}

/// Whether it is one of the few queries that between them catch the mistakes of the catalogue.
pub fn is_essential(query: &Query) -> bool {
    let is_it =
        |&(fen, depth): &(&str, u32)| query.depth <= depth && query.position == position(fen);
    query.moves.is_empty() && SCREEN.iter().chain(&TRANSPOSING).any(is_it)
}

/// A position that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub objection: Objection,
    /// Its suite and line, and its name if it has one. The user's own position has only its FEN.
    pub name: String,
    pub position: Position,
}

#[derive(Default)]
pub struct Plan {
    /// Enough to find nearly any fault, in seconds even for an engine in Python.
    pub quick: Vec<Query>,
    /// The rest, for as long as there is time.
    pub thorough: Vec<Query>,
    /// The standard positions at their greater depths, with their nodes. The smallest come first.
    pub deep: Vec<(Query, u128)>,
    pub skipped: Vec<Skipped>,
}

/// What limits a plan.
#[derive(Clone, Copy)]
pub struct Scope {
    pub abilities: Abilities,
    pub variant: Option<Variant>,
    pub max_depth: u32,
    pub allow_unreachable: bool,
    /// Whether even the smallest count takes long, as when it needs a new process.
    pub are_queries_dear: bool,
}

impl Plan {
    pub fn new(scope: Scope) -> Plan {
        let mut plan = Plan::default();
        let mut suite =
            |bundled: &Bundled, depth: u32, nodes: u128| plan.deepest(bundled, depth, nodes, scope);
        let (mut quick, mut thorough, mut deep) = (Vec::new(), Vec::new(), Vec::new());
        if scope.abilities.is_person {
            quick = Plan::for_a_person(scope);
        } else if !scope.abilities.takes_fen {
            let start = |depth| Query::by_fen(&Position::start(), depth);
            quick.extend((1..=3).map(start).chain(games()).chain(random_games(1, 40)));
            thorough.extend((4..=6).map(start));
        } else {
            let rules = |suite: &mut dyn FnMut(&Bundled, u32, u128) -> Vec<Query>, depth| {
                suite(&Bundled::RULES, depth, u128::MAX)
            };
            // A fault is plainest on the small board of its own rule, and those are many.
            if !scope.are_queries_dear {
                let is_plain = |it: &Query| {
                    it.position.en_passant().is_none()
                        && it.position.castling_rooks().is_empty()
                        && it.position.legal_moves().iter().all(|mv| mv.promotion().is_none())
                };
                let (plain, special): (Vec<_>, Vec<_>) =
                    rules(&mut suite, 1).into_iter().partition(is_plain);
                // A bad make or unmake can spoil any list of moves, so it is looked for first.
                quick.extend(games().into_iter().take(GAMES.len()).chain(plain));
                quick.extend([FULL, STRIPPED].map(|fen| Query::by_fen(&position(fen), 1)));
                quick.extend(special);
                quick.extend(rules(&mut suite, 2));
            }
            let screen = SCREEN.map(|(fen, depth)| Query::by_fen(&position(fen), depth));
            quick.extend(games().into_iter().take(GAMES.len()).chain(screen.clone()));
            quick.extend(screen.iter().map(for_the_other_side).chain(games()));
            // If it cannot be sent the games, only a tree makes their moves.
            let trees = games()
                .into_iter()
                .map(|it| Query::by_fen(&it.position, it.moves.len() as u32 + 2));
            let is_small = |it: &Query| it.depth <= 4 && perft(&it.position, it.depth) <= 100_000;
            quick.extend(trees.filter(|it| !scope.abilities.takes_moves && is_small(it)));
            // A bad unmake shows only in the moves that are tried after it. Whichever way the board
            // is scanned, for one side the other pieces come after the en-passant capture.
            let taken_back = Query::by_fen(&position(FULL), 2);
            quick.extend([for_the_other_side(&taken_back), taken_back]);
            thorough.extend(suite(&Bundled::STANDARD, 3, 10_000));
            thorough.extend(TRANSPOSING.map(|(fen, depth)| Query::by_fen(&position(fen), depth)));
            thorough.extend(rules(&mut suite, 2));
            thorough.extend(rules(&mut suite, 3));
            thorough.extend(each_move_alone());
            // If it cannot be sent the games, only a deep tree makes their moves.
            if !scope.abilities.takes_moves {
                thorough.extend(rules(&mut suite, 4));
            }
            thorough.extend(suite(&Bundled::RANDOM, 4, 12_000));
            thorough.extend(suite(&Bundled::CHESS960, 4, 12_000));
            thorough.extend(rules(&mut suite, 4));
            deep.extend(
                [50_000, 700_000, 5_000_000]
                    .into_iter()
                    .flat_map(|nodes| suite(&Bundled::STANDARD, 5, nodes)),
            );
        }
        let mut seen = std::collections::HashSet::new();
        for (list, queries) in [(&mut plan.quick, quick), (&mut plan.thorough, thorough)] {
            let limited = queries.into_iter().map(|it| it.at_depth(it.depth.min(scope.max_depth)));
            list.extend(
                limited.filter(|it| scope.abilities.allow(it) && seen.insert(it.to_string())),
            );
        }
        deep.retain(|it| seen.insert(it.to_string()));
        let with_nodes = |query: Query| (query.clone(), perft(&query.position, query.depth));
        plan.deep = deep.into_iter().map(with_nodes).collect();
        plan.deep.order_by_key(|it| it.1);
        plan
    }

    /// A person answers few queries, so each is a rich one. None of them is ever skipped.
    pub fn for_a_person(scope: Scope) -> Vec<Query> {
        let mut queries = Plan::default().deepest(&Bundled::STANDARD, 5, 700_000, scope);
        queries.rotate_left(1); // The start position shows the fewest faults.
        queries
    }

    /// For each position of a suite, its deepest check within these limits.
    fn deepest(&mut self, bundled: &Bundled, depth: u32, nodes: u128, scope: Scope) -> Vec<Query> {
        let mut queries = Vec::new();
        for case in bundled.cases(scope.variant) {
            let check = case
                .checks
                .iter()
                .rfind(|it| it.depth <= depth.min(scope.max_depth) && it.nodes <= nodes);
            match scope.abilities.objection(&case.position, scope.allow_unreachable) {
                None => queries.extend(check.map(|it| Query::by_fen(&case.position, it.depth))),
                Some(objection) => {
                    let name =
                        format!("{}:{} {}", bundled.name, case.line, case.name.unwrap_or_default());
                    let skipped = Skipped {
                        objection,
                        name: name.trim_end().to_owned(),
                        position: case.position,
                    };
                    if !self.skipped.contains(&skipped) {
                        self.skipped.push(skipped);
                    }
                }
            }
        }
        queries
    }
}

/// Depth 2 shows the moves and the rights of both sides.
pub fn games() -> Vec<Query> {
    let openings = OPENINGS.map(|line| Query::of_line(&Position::start(), line, 2));
    let games = GAMES.map(|(fen, line)| Query::of_line(&position(fen), line, 2));
    games.iter().cloned().chain(games.iter().map(for_the_other_side)).chain(openings).collect()
}

/// A reader that looks a move up in the list of legal ones may overlook a single entry.
fn each_move_alone() -> Vec<Query> {
    let root = position(EVERY_MOVE);
    root.legal_moves().into_iter().map(|mv| Query::new(&root, &[mv], 2)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mailbox::Board;
    use crate::mistakes::{Mistake, Mistakes};

    #[test]
    fn the_screen_catches_every_mistake_but_overflow() {
        for mistake in Mistake::subtle().filter(|&it| it != Mistake::Overflow) {
            let catches = |&(fen, depth): &(&str, u32)| {
                let count =
                    |mistakes: Mistakes| mistakes.count(&Board::from(&position(fen)), depth);
                count(mistake.into()) != count(Mistakes::default())
            };
            assert!(SCREEN.iter().any(catches), "{}", mistake.id());
        }
    }

    #[test]
    fn every_kind_of_piece_is_given_a_quiet_move_and_a_capture() {
        let kind =
            |it: &Query| (it.moves[0].piece(), it.position.captured_by(it.moves[0]).is_some());
        let kinds: std::collections::HashSet<_> = each_move_alone().iter().map(kind).collect();
        assert_eq!(kinds.len(), 6 * 2);
    }
}
