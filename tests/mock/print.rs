//! How the mock prints.

use crate::Mock;
use perftwise::internals::{Board, Color, Laws, Move, Piece, Special, Square, Uci};
use perftwise::{Setup, Variant};
use std::io::Write;
use std::time::Duration;

impl Mock {
    pub fn say(&mut self, text: &str) {
        self.buffer += text;
        self.buffer += if self.has("crlf") { "\r\n" } else { "\n" };
        if !self.has("buffered") {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        let _ = std::io::stdout().write_all(std::mem::take(&mut self.buffer).as_bytes());
        let _ = std::io::stdout().flush();
    }

    fn letter(&self, on: Square) -> Option<char> {
        let letter = b"?PNBRQK"[self.board[on].kind()? as usize] as char;
        Some(if self.board[on].belongs_to(Color::White) {
            letter
        } else {
            letter.to_ascii_lowercase()
        })
    }

    pub fn draw(&mut self) {
        for rank in (0..8).rev() {
            let cell = |file| format!(" {} |", self.letter(Square::new(file, rank)).unwrap_or(' '));
            self.say(&format!("{} |{}", rank + 1, (0..8).map(cell).collect::<String>()));
        }
    }

    fn setup(&self) -> Setup {
        let (mut setup, state) = (Setup::default(), self.board.state);
        Square::all().for_each(|on| {
            setup.set(on.into(), self.letter(on).and_then(perftwise::Piece::from_char))
        });
        setup.side_to_move = perftwise::Color::ALL[usize::from(state.turn == Color::Black)];
        setup.castling_rooks =
            state.castling_rights.iter().flatten().map(|it| it.rook.into()).collect();
        (setup.en_passant, setup.variant) = (state.en_passant.map(Into::into), self.variant);
        setup.halfmove_clock = self.clock;
        setup
    }

    pub fn show(&mut self) {
        self.draw();
        let fen = self.setup().validate().map(|position| position.to_string()).unwrap_or_default();
        self.say(&format!("Fen: {fen}\nKey: {:016X}", self.key));
    }

    fn text(&self, mv: Move) -> String {
        let variant = if self.has("king-takes-rook") { Variant::Chess960 } else { self.variant };
        let mut text = mv.to_uci(variant);
        if self.has("no-letters") || self.has("summed-promotions") {
            text.promotion = None;
        }
        if self.has("prints-victim") && mv.special == Special::EnPassant {
            text = Uci { to: Square::new(mv.to.file(), mv.from.rank()).into(), ..text };
        }
        let position = self.setup().validate().ok().filter(|_| self.has("san"));
        let san =
            position.and_then(|position| Some(position.san(mv.to_uci(variant).find(&position)?)));
        match mv.special {
            Special::Castle(_) if self.has("castling-in-words") => "castles".to_owned(),
            _ if self.has("long-algebraic") => {
                let (piece, text) =
                    (self.letter(mv.from).unwrap().to_ascii_uppercase(), text.to_string());
                format!("{piece}{}-{}", &text[..2], &text[2..])
            }
            _ => san.unwrap_or(text.to_string()),
        }
    }

    fn lines(&self, shares: &[(Move, u64)], root: &Board, depth: u32) -> Vec<String> {
        let mut counts: Vec<(String, u64)> = Vec::new();
        for &(mv, nodes) in shares {
            match counts
                .last_mut()
                .filter(|last| self.has("summed-promotions") && last.0 == self.text(mv))
            {
                Some(last) if matches!(mv.special, Special::Promotion(_)) => last.1 += nodes,
                _ => counts.push((self.text(mv), nodes)),
            }
        }
        if self.has("illegal-with-zero") {
            let is_illegal =
                |mv: &Move| shares.iter().all(|share| share.0 != *mv) && root[mv.to] == Piece::NONE;
            counts.extend(
                root.pseudo_legal_moves(&Laws)
                    .into_iter()
                    .filter(is_illegal)
                    .map(|mv| (self.text(mv), 0)),
            );
        }
        counts.retain(|share| {
            (share.1 > 0 || !self.has("no-zeros")) && (depth > 1 || !self.has("no-lines-at-1"))
        });
        let castlings = shares.iter().filter(|it| matches!(it.0.special, Special::Castle(_)));
        let castlings: Vec<_> = castlings.map(|it| self.text(it.0)).collect();
        let mut sum = 0;
        let line = |(number, (text, nodes)): (usize, (String, u64))| {
            sum += nodes;
            let nodes = if self.has("running-sums") { sum } else { nodes };
            let nodes = if depth == 1 && self.has("zeros-at-1") { 0 } else { nodes };
            let is_broken = self.has("breaks-after-castling") && castlings.contains(&text);
            let text = if is_broken { text + "\n" } else { text };
            match self.style.as_str() {
                _ if self.has("currmove") => {
                    format!("info currmove {text} currmovenumber {number} nodes {nodes}")
                }
                _ if self.has("depth-on-line") => {
                    format!("{text} ....Perft {}: {nodes}", depth - 1)
                }
                _ if self.has("numbered") => format!("{number:2}. {text}\t{nodes}\t0.01 s"),
                _ if self.has("coloured") => {
                    format!("\x1b[1m{text}\x1b[0m -> \x1b[32m{nodes}\x1b[0m")
                }
                "divide" => format!("{text} - {nodes}"),
                "moves-only" | "script" => format!("{text} {nodes}"),
                _ => format!("{text}: {nodes}"),
            }
        };
        (1..).zip(counts).map(line).collect()
    }

    /// As on a generator's first day.
    pub fn print_list(&self) {
        self.misbehave();
        let moves = self.moves(&mut self.board.clone(), false);
        println!("{:?}", moves.iter().map(|&mv| self.text(mv)).collect::<Vec<_>>());
    }

    pub fn print_count(&mut self, depth: u32) {
        let (root, mut board) = (self.board.clone(), self.board.clone());
        let shares = self.divide(&mut board, depth, true);
        let mut lines = self.lines(&shares, &root, depth);
        let mut total: u64 = shares.iter().map(|share| share.1).sum();
        if self.has("counts-on-its-board") {
            self.board = board;
        }
        if self.has("total-doubled") {
            total *= 2;
        } else if self.has("total-of-last-move") {
            total = shares.last().map_or(0, |share| share.1);
        } else if self.has("total-never-added") {
            total = 0;
        }
        if self.has("first-line-lost") && !lines.is_empty() {
            lines.remove(0);
        }
        if self.has("keeps-counter") {
            self.counter += total;
            total = self.counter;
        }
        if self.has("total-in-16-bits") {
            total %= 1 << 16;
        }
        let grouped = total.to_string().into_bytes();
        let grouped: Vec<_> = grouped.rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let grouped = grouped.join(",");
        let (has_lines, ending) = match self.style.as_str() {
            _ if self.has("total-like-lines") => (true, format!("Perft {depth}: {total}")),
            "go-perft" | "threaded" | "console" => (true, format!("\nNodes searched: {total}\n")),
            "divide" => (true, format!("Moves: {}\nTotal: {grouped}\nTime: 12 ms", lines.len())),
            "moves-only" => (true, String::new()),
            "xboard" => (false, format!("Raw nodes for depth {depth}: {total}\nTime : 0.01")),
            "script" => (true, format!("\n{total}")),
            _ => (false, total.to_string()),
        };
        lines.retain(|_| has_lines);
        let ending = if self.has("no-total") { String::new() } else { ending };
        let ending = if self.has("other-numbers") {
            let time = 100 + std::time::UNIX_EPOCH.elapsed().unwrap().subsec_micros();
            format!("Root moves: {}\nTime: {time}\n{} nps\n{ending}", shares.len(), 7 * time)
        } else if self.has("visited-nodes") {
            format!("Visited nodes: {}\n{ending}", total + shares.len() as u64 + 1)
        } else if self.has("bare-number") {
            format!("512\n{ending}")
        } else {
            ending
        };
        // These pauses are longer than the silence that ends a whole answer.
        let pause = || std::thread::sleep(Duration::from_millis(300));
        if self.style == "threaded" {
            std::thread::spawn(move || {
                for text in [lines.join("\n"), ending] {
                    pause();
                    println!("{text}");
                }
            });
            return;
        }
        lines.insert(if self.has("total-first") { 0 } else { lines.len() }, ending);
        if self.style == "divide" {
            lines.insert(0, "info string counting 3 things".to_owned());
        }
        // The probe's small counts are over before the mark comes.
        if self.has("overtaken") && total > 1000 {
            self.pending = lines.join("\n") + "\n";
        } else if self.has("stderr") {
            eprintln!("{}", lines.join("\n"))
        } else {
            self.say(&lines.join("\n"))
        }
        if self.style == "timed" {
            pause();
            self.say("200");
        } else if ["divide", "xboard"].contains(&&*self.style) {
            self.buffer += "mock> ";
        }
    }
}
