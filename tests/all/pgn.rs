//! `pgn` and `book`.

use crate::common::{file, json, run, run_with_input};
use serde_json::json;

const RUY: &str = "[Event \"A \\\"quoted\\\" one\"]\n[White \"Lopez\"]\n[WhiteElo \"2500\"]\n[BlackElo \"2400\"]\n\n\
    1.e4 {a (comment\n[%clk 1:00] } e5 $1 (1... c5 (1... e6 ; not 1-0\n) 2. c3) 2. Nf3!? Nc6 3. Bb5 +/- a6 4. 0-0 1-0";
const AFTER_RUY: &str = "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 1 4";
const DRAWN: &str = "[Event \"B\"]\n[Black \"Someone\"]\n\n1. d4 d5 1/2-1/2";
const LOST: &str = "[Event \"C\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4#";

#[test]
fn games_are_read_as_programs_write_them() {
    for text in [
        RUY.to_owned(),
        format!("\u{feff}{}", RUY.replace('\n', "\r\n")),
        RUY.replace('\n', "\r"),
        RUY.replace("0 1-0", "0"),
    ] {
        let read = run_with_input("pgn positions - --final -q", &text);
        assert_eq!((read.out.trim(), read.err.as_str()), (AFTER_RUY, ""), "{text:?}");
    }
    let chess960 = "[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/5KR1 w K - 0 1\"]\n1. O-O *";
    assert_eq!(
        run_with_input("pgn positions -", chess960).out,
        "4k3/8/8/8/8/8/8/5KR1 w G - 0 1\n4k3/8/8/8/8/8/8/5RK1 b - - 1 1\n"
    );
    let (_folder, latin) = file("latin.pgn", b"[White \"R\xe9ti\"]\n1. Nf3 *");
    assert_eq!(json(&format!("pgn filter {latin} --player RÉTI"), 0)["chosen"], 1);
}

#[test]
fn a_bad_game_is_reported_and_the_rest_kept() {
    for (bad, cause) in [
        ("1. e4 e5 2. Ke3 Nc6 1-0", ":3: move 2, `Ke3`"),
        ("1. e4 { never closed", "never closed"),
        ("1. e4\n\n{ never closed", "never closed"),
        ("1. e4 ( 1. d4", "never closed"),
        ("[Variant \"Atomic\"]\n1. e4 *", "atomic"),
        ("[FEN \"8/8\"]\n*", "FEN tag"),
        ("1. e4 0000 2. 0000 d5 1-0", "`0000`: a null move"),
        ("1. e4 @@@@ 2. d4", "null move"),
        ("1. e4 e5 2.\u{2013}\u{2013} d5", "null move"),
        ("1. e4 e5 2. ♘ f3", "`♘`"),
        ("1. e4 [diagram] e5 1-0", "`[diagram]` is not a tag"),
        ("1. e4 e5\n1. d4 d5", "start again"),
        ("2. Nf3 Nc6", "starts at move 2"),
        ("1. e4 1-0 e5 2. Nf3", "after the result"),
    ] {
        let read =
            run_with_input("pgn filter -", &format!("[Event \"bad\"]\n\n{bad}\n\n{DRAWN}\n"));
        assert!(
            read.status == 2 && read.err.contains(cause) && read.out == format!("{DRAWN}\n\n"),
            "{bad}: {read:?}"
        );
    }
}

#[test]
fn a_tag_over_two_lines_leaves_no_half_of_its_game() {
    for tags in ["[Event \"a\nb\"]\n[Site \"c\"]", "[Event \"a\"]\n[Site \"b\nc\"]\n[White \"d\"]"]
    {
        let read = run_with_input("pgn filter -", &format!("{tags}\n\n1. e4 *\n\n{DRAWN}"));
        assert_eq!((read.status, read.out), (2, format!("{DRAWN}\n\n")), "{tags}");
    }
}

#[test]
fn moves_may_look_as_they_do_in_print() {
    for moves in [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.O-O*",
        "1.\u{a0}e4\u{a0}e5 2.\u{202f}♘f3 ♞c6 [#] 3. ♗b5± 3…a6$1$14 4. O–O+- 1–0",
    ] {
        assert_eq!(
            run_with_input("pgn positions - --final", moves).out.trim(),
            AFTER_RUY,
            "{moves}"
        );
    }
    let (_folder, latin) = file("latin.pgn", b"1.\xa0f3\xa0e5 2.g4 Qh4#0-1");
    assert_eq!(json(&format!("pgn filter {latin} --result 0-1 --min-plies 4"), 0)["chosen"], 1);
}

#[test]
fn games_stay_apart_and_whole_whatever_they_lack() {
    let games = [
        "[White \"A\"]\n[Black \"B\"]",
        "[Round \"2\"]\n[White \"C\"]",
        "[White \"E\"]\n\n[Event \"D\"]\n\n[ECO \"F\"]\n\n[ECO \"G\"]\n\n1. e4\n\n1... e5",
        "1. d4 — d5 0 - 1",
        "1. c4 *\n-----",
        "{Before}\n1. c4",
        "1. e4 e5 1-0 {On time}\n; and a line",
        "% escaped\n[White \"H\"]\n\n1. Nf3 [#] Nf6 *",
    ];
    for (first, second) in games.iter().flat_map(|first| games.map(|second| (first, second))) {
        // Tags above moves are one game.
        if first.ends_with(']') && !second.contains('[') {
            continue;
        }
        for end in ["\n", "\r\n"] {
            let [first, second] = [first, second].map(|game| game.replace('\n', end));
            let (_folder, path) = file("games.pgn", format!("{first}{end}{end}{second}{end}"));
            assert_eq!(json(&format!("pgn filter {path}"), 0)["games"], json!([first, second]));
        }
    }
    assert_eq!(
        run_with_input("pgn positions - --final", "e4 e5\n\nd4 d5\n").out.lines().count(),
        2
    );
    let broken = "[White \"A\"]\n[Black \"B\"]\n\n[Round \"2\"]\n[Site \"C\n[White \"D\"]\n";
    assert_eq!(run_with_input("pgn filter -", broken).out, "[White \"A\"]\n[Black \"B\"]\n\n");
    assert_eq!(run_with_input("pgn filter -", &format!("[Date]\n{broken}")).out, "");
    let run_on = "[White \"A\"]\n\n[Round \"1\"]\n[Round \"2\"]\n[White \"B\"]\n1. e4 *";
    let run_on = run_with_input("pgn filter -", run_on);
    assert_eq!((run_on.status, &*run_on.out), (2, "[White \"A\"]\n\n"));
    assert!(run_on.err.contains("`Round` comes again"));
    let last = "1. e4 1-0\n\n{The end}";
    assert_eq!(run_with_input("pgn filter -", last).out.trim_end(), last);
    let unclosed = run_with_input("pgn filter -", &format!("1. e4 1-0\n\n{{never\n{DRAWN}"));
    assert_eq!((unclosed.status, unclosed.out), (2, format!("1. e4 1-0\n\n{DRAWN}\n\n")));
}

#[test]
fn a_line_that_starts_with_a_percent_sign_is_a_comment_however_it_is_indented() {
    let after_e4_e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq";
    for indent in ["", "  ", "\t", "\u{a0}", "\u{feff}"] {
        let game = format!("{indent}% d4 d5\n1. e4\n{indent}% c5\ne5 *");
        let copy = run_with_input("pgn filter -", &game).out;
        for text in [game, copy] {
            let last = run_with_input("pgn positions - --final", &text);
            assert_eq!((last.status, last.out.lines().count()), (0, 1), "{text:?}");
            assert!(last.out.starts_with(after_e4_e5), "{text:?}");
        }
    }
}

/// The first bytes are from the specifications of those formats.
#[test]
fn a_packed_file_is_named() {
    for (start, name) in
        [(&b"\x1f\x8b\x08\0"[..], "gzip"), (b"\x28\xb5\x2f\xfd", "zstd"), (b"BZh91AY", "bzip2")]
    {
        let (_folder, path) = file("packed", start);
        for command in ["pgn filter", "suite"] {
            assert!(json(&format!("{command} {path}"), 2)["error"].to_string().contains(name));
        }
    }
}

#[test]
fn filters_write_the_chosen_games_unchanged() {
    let all = [RUY, LOST, DRAWN].join("\n\n");
    for (flags, game) in [
        ("--player lopez", RUY),
        ("--min-elo 2400", RUY),
        ("--result 0-1", LOST),
        ("--min-plies 5", RUY),
        ("--max-plies 2", DRAWN),
    ] {
        assert_eq!(
            run_with_input(&format!("pgn filter - {flags}"), &all).out,
            format!("{game}\n\n"),
            "{flags}"
        );
    }
    assert_eq!(run_with_input("pgn filter - --min-elo 2401", &all).out, "");
    let suite = run_with_input("pgn positions - --perft 2", DRAWN).out;
    assert!(
        suite.starts_with(
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 ;D1 20 ;D2 400\n"
        ) && suite.lines().count() == 3
    );
}

#[test]
fn a_book_is_weighted_by_results_and_laid_out_as_polyglot_says() {
    let (_games, games) = file("games.pgn", [RUY, LOST, DRAWN].join("\n\n"));
    let (folder, book) = file("book.bin", "");
    json(&format!("book build {games} --output {book}"), 0);
    let moves =
        |played: &str| json(&format!("book probe {book} --moves '{played}'"), 0)["moves"].clone();
    assert_eq!(
        moves(""),
        json!([{"move": "e2e4", "san": "e4", "weight": 2}, {"move": "d2d4", "san": "d4", "weight": 1}])
    );
    assert_eq!(moves("e4 e5 Nf3 Nc6 Bb5 a6")[0]["move"], "e1g1");
    // The published key of the start position, then e2 (12) to e4 (28), then the weight.
    let entry = 0x463b_9618_1691_fc9c_031c_0002_0000_0000_u128.to_be_bytes();
    assert!(
        std::fs::read(folder.path().join("book.bin"))
            .unwrap()
            .chunks(16)
            .any(|written| written == entry)
    );

    assert_eq!(run(&format!("book probe {games}")).status, 2);
    assert_eq!(run(&format!("book build {games} --output {games}")).status, 2);
    assert_eq!(run(&format!("book build {games} --player nobody --output {book}")).status, 2);
    assert_eq!(moves("").as_array().unwrap().len(), 2);
}

#[test]
fn a_book_with_keys_out_of_order_gives_all_its_moves() {
    // The published key of the start position with e2e4 and d2d4, and another key with g1f3.
    let [e4, d4, other] = [
        0x463b_9618_1691_fc9c_031c_0005,
        0x463b_9618_1691_fc9c_02db_0001,
        0xffff_0000_0000_0001_0195_0001,
    ]
    .map(|entry: u128| (entry << 32).to_be_bytes());
    for entries in [[e4, other, d4], [other, e4, d4]] {
        let (_folder, book) = file("book.bin", entries.concat());
        let moves = json(&format!("book probe {book}"), 0)["moves"].clone();
        assert_eq!([&moves[0]["weight"], &moves[1]["move"]], [&json!(5), &json!("d2d4")]);
    }
    let (_folder, text) = file("text", &RUY[..64]);
    assert!(json(&format!("book probe {text}"), 2)["error"].to_string().contains("Polyglot"));
}

#[test]
fn a_variant_tag_may_call_chess_by_any_of_its_names() {
    let status =
        |name| run_with_input("pgn positions -", &format!("[Variant \"{name}\"]\n1. e4 *")).status;
    for name in [
        "Regular",
        " Standard  ",
        "Standard chess",
        "From Position",
        "?",
        "Chess 960",
        "fischerandom",
    ] {
        assert_eq!(status(name), 0, "{name}");
    }
    for name in ["Atomic960", "Antichess", "Suicide chess", "King of the Hill", "3-check"] {
        assert_eq!(status(name), 2, "{name}");
    }
}

#[test]
fn names_are_read_in_any_encoding_even_in_files_that_were_joined() {
    let game = |name: &[u8]| [b"[White \"", name, b"\"]\n1. e4 e5 *\n\n"].concat();
    let utf16 = |mark: &str| -> Vec<u8> {
        let text = format!("{mark}[White \"Ljubojević\"]\n1. ♘f3 *");
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    for (bytes, player, games) in [
        ([game(b"H\xfcbner"), game("Hübner".as_bytes())].concat(), "hübner", 2),
        (game(b"\xc6gir \xde\xf3r St\xe5hlberg"), "ægir", 1),
        (game(b"\xca\xe0\xf0\xef\xee\xe2, \xc0\xed\xe0\xf2\xee\xeb\xe8\xe9"), "Карпов", 1),
        (utf16("\u{feff}"), "ljubojević", 1),
        (utf16(""), "ljubojević", 1),
    ] {
        let (_folder, path) = file("games.pgn", bytes);
        assert_eq!(
            json(&format!("pgn filter {path} --player {player}"), 0)["chosen"],
            games,
            "{player}"
        );
    }
}
