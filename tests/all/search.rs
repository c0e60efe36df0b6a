//! The product's search, compiled here so that it can use nothing but the public API.

#[path = "../../src/play/search/mod.rs"]
#[allow(dead_code, reason = "the tool uses the rest")]
mod outside;

use outside::{Iteration, Limits, Searcher, minimax};
use perftwise::Position;
use std::sync::atomic::AtomicBool;

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

/// Morphy's problem: 1.Ra6 bxa6 2.b7 mate.
#[test]
fn it_finds_a_mate_in_two() {
    let position = Position::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - -").unwrap();
    let searcher = Searcher::new(1 << 16, 1).unwrap();
    let found = searcher.search(&position, &[], &to_depth(4), &AtomicBool::new(false), &|_| {});
    assert_eq!((position.san(found.pv[0]).as_str(), found.score.mate_in()), ("Ra6", Some(2)));
}

/// Qxf7 wins a pawn, and leaves the king on h8 no move.
#[test]
fn the_quiescence_search_sees_a_stalemate() {
    let position = Position::from_fen("7k/5p2/8/8/8/8/8/K4Q2 w - -").unwrap();
    let searcher = Searcher::new(1 << 16, 1).unwrap();
    let found = searcher.search(&position, &[], &to_depth(1), &AtomicBool::new(false), &|_| {});
    assert_ne!(position.san(found.pv[0]), "Qxf7");
}

#[test]
fn alpha_beta_returns_the_score_of_minimax_with_fewer_nodes() {
    let lines = include_str!("../../perft-suites/random.epd").lines();
    let fens = lines.filter_map(|line| Some(line.split_once(';')?.0));
    for position in fens.step_by(10).map(|fen| Position::from_fen(fen).unwrap()) {
        let [full, pruned] = [false, true].map(|cutoffs| {
            minimax::search(&position, &to_depth(3), cutoffs, &AtomicBool::new(false), &|_| {})
        });
        assert_eq!((pruned.score, &pruned.pv), (full.score, &full.pv), "{position}");
        assert!(pruned.nodes < full.nodes || position.count_moves() <= 1, "{position}");
    }
}

#[test]
fn a_line_that_is_said_to_mate_ends_in_mate() {
    // Numbers 1, 4 and 5 of Reinfeld's Win At Chess, and a king that a queen has cornered.
    let fens = [
        "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -",
        "r1bq2rk/pp3pbp/2p1p1pQ/7P/3P4/2PB1N2/PP3PPR/2KR4 w - -",
        "5k2/6pp/p1qN4/1p1p4/3P4/2PKP2Q/PP3r2/3R4 b - -",
        "7k/8/4K3/8/8/8/8/Q7 b - -",
    ];
    for position in fens.map(|fen| Position::from_fen(fen).unwrap()) {
        let check = |found: &Iteration| {
            let Some(moves) = found.score.mate_in() else { return };
            let end = found.pv.iter().fold(position.clone(), |it, &mv| it.after(mv));
            let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
            assert!(
                end.is_checkmate() && found.pv.len() == plies as usize,
                "{position}: {found:?}"
            );
        };
        let searcher = Searcher::new(1 << 16, 1).unwrap();
        let found = searcher.search(&position, &[], &to_depth(6), &AtomicBool::new(false), &check);
        assert!(found.score.mate_in().is_some(), "{position}");
    }
}
