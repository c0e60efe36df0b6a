//! `search` and `play`.

use crate::common::{file, json, run_with_input};
use serde_json::{Value, json};

fn game(arguments: &str, input: &str) -> (Value, String) {
    let session = run_with_input(&format!("play {arguments} --json"), input);
    assert_eq!(session.status, 0, "{session:?}");
    (serde_json::from_str(&session.out).unwrap(), session.err.replace('\n', " "))
}

/// The first is Morphy's problem, which needs zugzwang. The second is Win At Chess 1.
#[test]
fn search_knows_the_distance_to_mate() {
    for flags in ["--depth 6", "--depth 8 --threads 3", "--depth 3 --minimax"] {
        let found = json(&format!("search kbK5/pp6/1P6/8/8/8/8/R7 w - - {flags}"), 0);
        assert_eq!(
            (&found["bestmove"], &found["mate"], found["pv"].as_array().unwrap().len()),
            (&json!("a1a6"), &json!(2), 3)
        );
    }
    assert_eq!(
        json(
            "search 2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - --depth 6 --moves Qg6",
            0
        )["mate"],
        -1
    );
    let mated = json("search --moves 'f3 e5 g4 Qh4'", 0);
    assert_eq!((&mated["bestmove"], &mated["mate"]), (&Value::Null, &json!(0)));
}

#[test]
fn search_knows_the_draws() {
    assert_eq!(json("search 7k/8/8/8/8/8/8/KQ6 w - - 99 90 --depth 4", 0)["score_cp"], 0);
    assert_eq!(json("search 6k1/8/6K1/8/8/8/8/R7 w - - 99 90 --depth 4", 0)["mate"], 1);
    // By the laws, a position of the game is a draw the third time, and not the second.
    let after = |moves: &str| {
        json(&format!("search 7k/8/8/8/8/8/8/KQ6 w - - --moves '{moves}' --depth 4"), 0)
    };
    assert!(after("Qc1 Kg8 Qb1")["score_cp"].as_i64().unwrap() < -500);
    let third = after("Qc1 Kg8 Qb1 Kh8 Qc1 Kg8 Qb1");
    assert_eq!((&third["bestmove"], &third["score_cp"]), (&json!("g8h8"), &json!(0)));
}

/// In Lasker and Reichhelm's study, Black answers a king on a1 with ...Kb7 or ...Ka7, and loses on a8.
#[test]
fn search_does_not_walk_into_a_loss_because_it_has_been_there_once() {
    let position = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - --moves 'a1a2 a7a8 a2a1'";
    let found = json(&format!("search {position} --depth 30 --threads 1"), 0);
    assert_ne!(found["bestmove"], "a8a7", "{found}");
}

#[test]
#[ignore = "it takes long"]
fn search_mates_with_king_and_rook() {
    let mut moves = String::new();
    for _ in 0..100 {
        let found =
            json(&format!("search 8/8/8/4k3/8/8/8/R3K3 w - - --depth 7 --moves '{moves}'"), 0);
        let Some(best) = found["bestmove"].as_str() else {
            return assert_eq!(found["mate"], 0, "{moves}");
        };
        moves += &format!(" {best}");
    }
    panic!("no mate within fifty moves: {moves}");
}

#[test]
fn every_ending_is_announced() {
    for (start, moves, words, result) in [
        ("", "f3\ne5\ng4\nqh4", "Checkmate. Black wins.", "0-1"),
        ("7k/8/5K2/8/8/8/8/6Q1 w - -", "Qg6", "Stalemate", "1/2-1/2"),
        ("", &"Nf3\nNf6\nNg1\nNg8\n".repeat(2), "repetition", "1/2-1/2"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 90", "Ra2", "fifty-move", "1/2-1/2"),
        ("4k3/8/8/8/8/8/4r3/4KB2 w - -", "Kxe2", "insufficient", "1/2-1/2"),
        ("", "e4\nresign", "Black resigns", "1-0"),
    ] {
        let (end, said) = game(start, moves);
        assert!(
            end["result"] == result && said.contains(words) && said.contains("new game"),
            "{moves}: {said}"
        );
    }
}

#[test]
fn moves_are_forgiven_explained_and_taken_back() {
    let (end, said) = game(
        "",
        "E2E4\ne7 e5\nnf3\nKe6\nb8\nNc6\nundo\nundo\nredo\nperft 1\nexplain move Nc6\nhint\nflip\nwhat\n",
    );
    assert_eq!(end["moves"], json!(["e2e4", "e7e5", "g1f3"]));
    for words in [
        "Ke6 is illegal: a king moves",
        "Legal moves: Na6 Nc6",
        "Nodes searched: 29",
        "Try ",
        "h  g  f",
        "neither a move nor",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
    assert_eq!(game("8/P7/8/8/8/8/8/k3K3 w - -", "a8\nr\n").0["moves"], json!(["a7a8r"]));
    assert_eq!(
        game("", "setup\nclear Ke1 Rh1 Pa2\ndone\nke8 -a2 black\ndone\n").0["fen"],
        "4k3/8/8/8/8/8/8/4K2R b K - 0 1"
    );
    assert_eq!(game("--black easy", "e4\nundo\n").0["moves"], json!([]));
}

#[test]
fn saving_asks_before_it_destroys_and_loading_picks_a_game() {
    let (folder, _) = file("games.pgn", "1. d4 d5 *");
    let path = folder.path().join("games.pgn");
    let name = path.display();
    game("", &format!("e4\nsave {name}\n\n"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "1. d4 d5 *");
    game("960:0", &format!("e4\ne5\nsave {name}\nappend\n"));
    assert_eq!(game("", &format!("load {name}\n1\n")).0["moves"], json!(["d2d4", "d7d5"]));
    let stepped = game("", &format!("load {name} 2\nfirst\nnext\n")).0;
    assert_eq!(stepped["fen"], "bbqnnrkr/pppppppp/8/8/4P3/8/PPPP1PPP/BBQNNRKR b HFhf e3 0 1");
}

#[test]
fn a_new_game_is_saved_with_a_date_and_a_loaded_one_with_its_own() {
    let roster = "[Event \"London\"]\n[Site \"?\"]\n[Date \"1851.06.21\"]\n[Round \"?\"]\n[White \"Anderssen\"]\n";
    let (folder, _) = file("old", format!("{roster}\n1. e4 e5 2. f4 *"));
    let [old, copy, new] = ["old", "copy", "new"].map(|name| folder.path().join(name));
    let [old_name, copy_name, new_name] = [&old, &copy, &new].map(|path| path.display());
    game("", &format!("e4\nsave {new_name}\nload {old_name}\nsave {copy_name}\n"));
    assert!(std::fs::read_to_string(copy).unwrap().starts_with(roster));
    let new = std::fs::read_to_string(new).unwrap();
    let shape = new.replace(|sign: char| sign.is_ascii_digit(), "9");
    assert!(shape.contains("[Date \"9999.99.99\"]"), "{new}");
}

#[test]
fn a_loaded_game_keeps_its_result_until_it_is_changed() {
    let (folder, _) = file("old", "[White \"A\x1b[2J\u{202e}\"]\n\n1. e4 e5 1-0");
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    for (commands, result) in
        [("", "1-0"), ("prev\nnext", "1-0"), ("prev", "*"), ("Nf3", "*"), ("resign", "0-1")]
    {
        let input =
            format!("load {}\n{commands}\nsave {}\noverwrite\n", old.display(), new.display());
        assert_eq!(game("", &input).0["result"], result);
        let saved = std::fs::read_to_string(&new).unwrap();
        assert!(saved.matches(result).count() == 2 && saved.contains("\"A [2J \""), "{saved:?}");
    }
}

#[test]
#[ignore = "it takes long"]
fn a_seed_repeats_a_game_and_medium_beats_easy() {
    let play = |seed: u32| game(&format!("--white easy --black medium --seed {seed}"), "").0;
    let games = [1, 2, 3, 4].map(play);
    assert!(games[0] == play(1) && games[0] != games[1]);
    assert!(games.iter().filter(|end| end["result"] == "0-1").count() >= 3);
}
