//! An engine for the tests: `mock-engine STYLE FAULT [DEPTH FEN [MOVES]]`.
//!
//! STYLE is how it talks. FAULT is an id of the catalogue, one of the faults below, or `none`.

use perftwise::internals::{Board, Kind, Move, Piece, Special, Square, Uci};
use perftwise::workshop::mistakes::{Mistake, Mistakes};
use perftwise::{Position, Variant};
use std::io::BufRead;
use std::time::{Duration, Instant};

struct Mock {
    style: String,
    fault: String,
    rules: Mistakes,
    board: Board,
    variant: Variant,
}

impl Mock {
    fn moves(&self, board: &mut Board) -> Vec<Move> {
        let mut moves = board.legal_moves(&self.rules);
        let is = |mv: &Move, kind| board[mv.from].kind() == Some(kind);
        match self.fault.as_str() {
            "short-bishops" => moves
                .retain(|mv| !is(mv, Kind::Bishop) || mv.from.file().abs_diff(mv.to.file()) < 5),
            "single-steps" => {
                moves.retain(|mv| !is(mv, Kind::Pawn) || mv.from.rank().abs_diff(mv.to.rank()) < 2)
            }
            "no-knight-promotion" => {
                moves.retain(|mv| mv.special != Special::Promotion(Kind::Knight))
            }
            "en-passant-twice" => moves
                .extend(moves.clone().into_iter().filter(|mv| mv.special == Special::EnPassant)),
            _ => {}
        }
        moves
    }

    fn after(&self, board: &Board, mv: Move) -> Board {
        let mut next = board.after(mv, &self.rules);
        match (self.fault.as_str(), mv.special) {
            ("rook-stays", Special::Castle(castling)) => {
                next[castling.rook] = std::mem::replace(&mut next[castling.rook_to()], Piece::NONE);
            }
            ("always-queen", Special::Promotion(_)) => {
                next[mv.to] = Piece::new(board.state.turn, Kind::Queen)
            }
            _ => {}
        }
        next
    }

    fn divide(&self, board: &mut Board, depth: u32) -> Vec<(Move, u64)> {
        let mut shares = Vec::new();
        for mv in self.moves(board) {
            if depth == 1 {
                shares.push((mv, 1));
                continue;
            }
            let mut next = self.after(board, mv);
            let rights = next.state.castling_rights;
            shares.push((mv, self.divide(&mut next, depth - 1).iter().map(|share| share.1).sum()));
            if self.fault == "rights-not-restored" {
                board.state.castling_rights = rights;
            }
        }
        shares
    }

    fn text(&self, mv: Move) -> Uci {
        let text = mv.to_uci(if self.fault == "king-takes-rook" {
            Variant::Chess960
        } else {
            self.variant
        });
        Uci { promotion: text.promotion.filter(|_| self.fault != "no-letters"), ..text }
    }

    fn set(&mut self, fen: &str) {
        assert_eq!(fen.split(' ').count(), 6, "a FEN has six fields");
        let position: Position = fen.parse().unwrap();
        (self.board, self.variant) = (Board::from(&position), position.variant());
    }

    /// Like Stockfish, it stops without a word at a move that it does not accept.
    fn play<'a>(&mut self, texts: impl Iterator<Item = &'a str>) {
        for text in texts {
            let moves = self.moves(&mut self.board.clone());
            let Some(&mv) = moves.iter().find(|&&mv| self.text(mv).to_string() == text) else {
                return;
            };
            self.board = self.after(&self.board, mv);
        }
    }

    /// The probe has no queens, so these strike only later.
    fn misbehave(&self) {
        if Square::all().any(|square| self.board[square].kind() == Some(Kind::Queen)) {
            match self.fault.as_str() {
                "crash" => panic!("a \x1b[31mqueen"),
                "hang" => std::thread::sleep(Duration::from_secs(600)),
                "flood" => (0..1_000_000).for_each(|_| println!("thinking")),
                "gibberish" => std::process::exit(0),
                _ => {}
            }
        }
    }

    fn draw(&self) {
        let squares: Vec<_> = Square::all().collect();
        for (index, rank) in squares.chunks(8).enumerate().rev() {
            let cell = |&square| if self.board[square] == Piece::NONE { "   |" } else { " P |" };
            println!("{} |{}", index + 1, rank.iter().map(cell).collect::<String>());
        }
    }

    fn perft(&self, depth: &str) {
        let (depth, start): (u32, _) = (depth.parse().unwrap(), Instant::now());
        assert!(depth > 0);
        self.misbehave();
        let shares = self.divide(&mut self.board.clone(), depth);
        let total: u64 = shares.iter().map(|share| share.1).sum();
        let lines = |separator| {
            shares.iter().for_each(|&(mv, nodes)| println!("{}{separator}{nodes}", self.text(mv)))
        };
        match self.style.as_str() {
            "go-perft" | "slow" => {
                if self.style == "slow" {
                    std::thread::sleep(
                        Duration::from_secs_f64(total as f64 / 200_000.0)
                            .saturating_sub(start.elapsed()),
                    );
                }
                lines(": ");
                println!("\nNodes searched: {total}\n");
            }
            "divide" => {
                println!("info string counting 3 things");
                lines(" - ");
                let grouped = if total < 1000 {
                    total.to_string()
                } else {
                    format!("{},{:03}", total / 1000, total % 1000)
                };
                print!("Moves: {}\nTotal: {grouped}\nTime: 12 ms\nmock> ", shares.len());
            }
            "moves-only" => lines(" "),
            "timed" => {
                println!("{total}");
                std::thread::sleep(Duration::from_millis(200));
                println!("200");
            }
            "total" | "template" | "drawing" => println!("{total}"),
            "threaded" => {
                let text: Vec<_> = shares
                    .iter()
                    .map(|&(mv, nodes)| format!("{}: {nodes}", self.text(mv)))
                    .collect();
                let has_total = self.fault != "no-total";
                std::thread::spawn(move || {
                    // The pauses are longer than the silence that ends a whole answer.
                    let pause = || std::thread::sleep(Duration::from_millis(200));
                    pause();
                    println!("{}", text.join("\n"));
                    if has_total {
                        pause();
                        println!("Nodes searched: {total}");
                    }
                });
            }
            "xboard" => print!("Raw nodes for depth {depth}: {total}\nTime : 0.01\nMock: "),
            _ => {
                lines(" ");
                println!("\n{total}");
            }
        }
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [style, fault, query @ ..] = &arguments[..] else {
        panic!("usage: mock-engine STYLE FAULT")
    };
    let rules = fault.split(',').filter_map(Mistake::from_id).collect();
    let board = Board::from(&Position::start());
    let mut mock = Mock {
        style: style.clone(),
        fault: fault.clone(),
        rules,
        board,
        variant: Variant::Standard,
    };
    if style == "script" || style == "template" {
        mock.set(&query[1]);
        mock.play(query.get(2).into_iter().flat_map(|moves| moves.split(' ')));
        return mock.perft(&query[0]);
    }
    println!("Mock 1.0, with 64 MB");
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        match (style.as_str(), line.split_once(' ').unwrap_or((&line, ""))) {
            (_, ("quit", _)) => return,
            ("xboard" | "drawing", ("setboard", fen)) => mock.set(fen),
            ("xboard" | "drawing" | "total" | "moves-only", ("perft", depth))
            | ("divide", ("divide", depth)) => mock.perft(depth),
            ("drawing", ("go" | "divide", _)) => println!("Illegal move: {line}"),
            ("xboard" | "drawing", (word, _)) => mock.play([word].into_iter()),
            ("go-perft" | "slow" | "timed", ("uci", _)) => {
                println!("id name Mock\noption name UCI_Chess960 type check\nuciok")
            }
            (
                "go-perft" | "slow" | "threaded" | "timed" | "total" | "moves-only",
                ("isready", _),
            ) => {
                println!("readyok")
            }
            ("go-perft" | "slow" | "threaded" | "timed", ("go", rest)) => {
                mock.perft(rest.trim_start_matches("perft "))
            }
            (_, ("position", rest)) => {
                let (fen, moves) = rest
                    .trim_start_matches("fen ")
                    .split_once(" moves ")
                    .unwrap_or((&rest[4..], ""));
                mock.set(fen);
                mock.play(moves.split(' '));
            }
            _ => println!("Unknown command: {line}"),
        }
        if style == "drawing" {
            mock.draw();
        }
    }
}
