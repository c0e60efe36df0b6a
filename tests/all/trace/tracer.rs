//! An engine that prints its trace, on cozy-chess, with a switch for each convention and each bug.

use cozy_chess::{Board, Color, Move, Piece, Square};
use perftwise::internals::Random;
use std::hash::{DefaultHasher, Hash, Hasher};

pub struct Tracer {
    switches: Vec<String>,
    random: Random,
    pub lines: Vec<String>,
}

/// A position, with what the engine keeps up to date move by move.
#[derive(Clone)]
struct State {
    board: Board,
    key: u64,
    clock: u32,
    number: u32,
    check: bool,
}

fn term(fact: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    fact.hash(&mut hasher);
    hasher.finish()
}

fn legal(board: &Board) -> Vec<Move> {
    let mut all = Vec::new();
    board.generate_moves(|moves| {
        all.extend(moves);
        false
    });
    all
}

fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

fn is_castling(board: &Board, mv: Move) -> bool {
    board.color_on(mv.to) == Some(board.side_to_move())
}

fn is_en_passant(board: &Board, mv: Move) -> bool {
    board.piece_on(mv.from) == Some(Piece::Pawn)
        && mv.from.file() != mv.to.file()
        && board.piece_on(mv.to).is_none()
}

fn is_capture(board: &Board, mv: Move) -> bool {
    board.color_on(mv.to) == Some(!board.side_to_move()) || is_en_passant(board, mv)
}

fn may_take_en_passant(board: &Board) -> bool {
    board.en_passant().is_some() && legal(board).into_iter().any(|mv| is_en_passant(board, mv))
}

impl Tracer {
    pub fn new(switches: &str, seed: u64) -> Tracer {
        let switches = switches.split_whitespace().map(str::to_owned).collect();
        Tracer { switches, random: Random::new(seed), lines: Vec::new() }
    }

    fn has(&self, switch: &str) -> bool {
        self.switches.iter().any(|it| it == switch)
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| format!("{line}\n")).collect()
    }

    pub fn perft(mut self, fen: &str, depth: usize) -> Tracer {
        let root = self.root(fen);
        self.print(0, "root", &root, &format!(" depth={depth}"));
        self.walk(root, 0, depth, false);
        self
    }

    /// It deepens, leaves moves out and makes null moves.
    pub fn search(mut self, fen: &str, depth: usize) -> Tracer {
        let root = self.root(fen);
        self.print(0, "root", &root, "");
        (1..=depth).fold(root, |root, depth| self.walk(root, 0, depth, true));
        self
    }

    fn root(&self, fen: &str) -> State {
        let board = Board::from_fen(fen, false).or(Board::from_fen(fen, true)).unwrap();
        let (clock, number) = (board.halfmove_clock().into(), board.fullmove_number().into());
        State {
            key: self.key_of(&board),
            clock,
            number,
            check: !board.checkers().is_empty(),
            board,
        }
    }

    fn walk(&mut self, mut state: State, ply: usize, depth: usize, is_search: bool) -> State {
        let mut moves: Vec<_> = legal(&state.board).into_iter().map(Some).collect();
        let is_special = |mv| is_capture(&state.board, mv) || is_castling(&state.board, mv);
        if is_search {
            moves.retain(|it| self.random.one_in(if it.is_some_and(is_special) { 2 } else { 6 }));
            moves.extend((!state.check && self.random.one_in(2)).then_some(None));
        }
        let is_last = ply + usize::from(self.has("bulk")) >= depth;
        for mv in moves.into_iter().filter(|_| !is_last) {
            let next = self.make(&state, mv);
            let text = mv.map_or("null".to_owned(), |mv| self.name(&state.board, mv));
            self.print(ply + 1, &text, &next, "");
            let next = self.walk(next, ply + 1, depth, is_search);
            if self.has("undo-keeps-clock") {
                state.clock = next.clock;
            } else if self.has("undo-keeps-any-key")
                || (self.has("undo-keeps-key") && mv.is_some_and(|it| it.promotion.is_some()))
            {
                state.key = next.key;
            } else if self.has("undo-by-xor") {
                state.key = next.key ^ self.key_of(&next.board) ^ self.key_of(&state.board);
            }
            if self.has("undo") {
                self.print(ply, "undo", &state, "");
            }
            // An illegal move is made and taken back, and has no line.
            if self.has("undo-by-xor") && self.random.one_in(1000) {
                state.key ^= self.en_passant_term(&state.board);
            }
        }
        state
    }

    fn rights_term(&self, board: &Board) -> u64 {
        term(Color::ALL.map(|it| *board.castle_rights(it)))
    }

    fn en_passant_term(&self, board: &Board) -> u64 {
        let counts = self.has("key-has-any-en-passant") || may_take_en_passant(board);
        board.en_passant().filter(|_| counts).map_or(0, term)
    }

    fn key_of(&self, board: &Board) -> u64 {
        let pieces = board
            .occupied()
            .into_iter()
            .map(|on| term((on, board.piece_on(on), board.color_on(on))));
        let side =
            if self.has("key-lacks-side") { 0 } else { term((board.side_to_move(), "side")) };
        pieces
            .fold(side ^ self.rights_term(board) ^ self.en_passant_term(board), |key, it| key ^ it)
    }

    fn make(&self, state: &State, mv: Option<Move>) -> State {
        let (old, us) = (&state.board, state.board.side_to_move());
        let board = mv.map_or_else(|| old.null_move().unwrap(), |mv| after(old, mv));
        let piece = |on: Square, kind: Piece, color: Color| term((on, Some(kind), Some(color)));
        let (captures, is_pawn) = match mv {
            Some(mv) => (is_capture(old, mv), old.piece_on(mv.from) == Some(Piece::Pawn)),
            None => (false, false),
        };
        // What a bug leaves out of the update is the same as putting it in twice.
        let slip = match mv {
            None if self.has("null-keeps-en-passant-term") => self.en_passant_term(old),
            None if self.has("null-keeps-side-term") => term((us, "side")) ^ term((!us, "side")),
            Some(_) if self.has("keeps-en-passant-term") => self.en_passant_term(old),
            Some(_) if self.has("keeps-rights-term") => {
                self.rights_term(old) ^ self.rights_term(&board)
            }
            Some(mv) if self.has("keeps-victim-term") && captures => {
                old.piece_on(mv.to).map_or(0, |victim| piece(mv.to, victim, !us))
            }
            Some(mv)
                if is_castling(old, mv)
                    && (self.has("keeps-rook-term")
                        || (self.has("keeps-a8-term") && mv.to == Square::A8)) =>
            {
                let rooks = old.pieces(Piece::Rook) ^ board.pieces(Piece::Rook);
                rooks.into_iter().fold(0, |slip, on| slip ^ piece(on, Piece::Rook, us))
            }
            Some(mv) if self.has("spoils-one-move") && mv.to_string() == "e1d1" => term(mv.to),
            Some(Move { to, promotion: Some(kind), .. }) if self.has("keeps-pawn-term") => {
                piece(to, kind, us) ^ piece(to, Piece::Pawn, us)
            }
            _ => 0,
        };
        let resets = is_pawn || (captures && !self.has("capture-keeps-clock"));
        let is_reset = resets || (mv.is_none() && self.has("null-resets-clock"));
        let counts = us == Color::Black && !(mv.is_none() && self.has("null-resets-clock"));
        let is_direct = mv.is_some_and(|it| board.checkers().has(it.to));
        State {
            key: state.key ^ self.key_of(old) ^ self.key_of(&board) ^ slip,
            clock: if is_reset { 0 } else { state.clock + 1 },
            number: state.number + u32::from(counts || self.has("number-each-ply")),
            check: !board.checkers().is_empty() && (is_direct || !self.has("misses-discovered")),
            board,
        }
    }

    /// cozy-chess castles by taking the rook.
    fn name(&self, board: &Board, mv: Move) -> String {
        let text = mv.to_string();
        match is_castling(board, mv) && mv.from.file() == cozy_chess::File::E && !self.has("e1h1") {
            true => {
                format!("{}{}{}", mv.from, if mv.to > mv.from { 'g' } else { 'c' }, mv.to.rank())
            }
            false => text,
        }
    }

    fn lists(&self, board: &Board) -> String {
        let list = |name: &str, keep: &dyn Fn(Move) -> bool| {
            let texts: Vec<_> = legal(board)
                .into_iter()
                .filter(|&mv| keep(mv))
                .map(|mv| self.name(board, mv))
                .collect();
            format!(" {name}={}", texts.join(","))
        };
        let is_minor = |mv: Move| mv.promotion.is_some_and(|it| it != Piece::Queen);
        let is_tactical = |mv: Move| {
            (is_capture(board, mv)
                || (mv.promotion.is_some() && !self.has("tactical-lacks-pushes")))
                && !(is_minor(mv) && self.has("minor-promotions-are-quiet"))
        };
        let is_listed_capture = |mv| {
            is_capture(board, mv)
                && !(is_en_passant(board, mv) && self.has("captures-lack-en-passant"))
        };
        let is_check = |mv| {
            let is_left_out = is_tactical(mv) && self.has("quiet-checks")
                || is_castling(board, mv) && self.has("checks-lack-castling");
            !(is_left_out || after(board, mv).checkers().is_empty())
        };
        let is_accepted = |mv: Move| {
            !(is_castling(board, mv) && self.has("refuses-castling"))
                && (mv.to.file() == cozy_chess::File::A || !self.has("refuses-most"))
        };
        let stray = if self.has("accepts-anything") { ",h4a5" } else { "" };
        let partial = [
            list("captures", &is_listed_capture),
            list("tactical", &is_tactical),
            list("quiets", &|mv| !is_tactical(mv)),
        ];
        partial.concat() + &list("checks", &is_check) + &list("accepted", &is_accepted) + stray
    }

    fn print(&mut self, ply: usize, event: &str, state: &State, last: &str) {
        let fen = if self.has("shredder") {
            format!("{:#}", state.board)
        } else {
            state.board.to_string()
        };
        let mut fields: Vec<_> = fen.split(' ').take(4).collect();
        if self.has("drops-en-passant") && !may_take_en_passant(&state.board) {
            fields[3] = "-";
        }
        let mut line = format!("trace {ply} {event} {}", fields.join(" "));
        if !self.has("no-counters") {
            line += &format!(" {} {}", state.clock, state.number);
        }
        if self.has("key") {
            let key = if self.has("key-is-no-xor") { term(state.key) } else { state.key };
            line += &format!(" key={:x}", if self.has("short-key") { key >> 32 } else { key });
        }
        if self.has("fields") && event != "undo" {
            line += &format!(" check={}{}", u8::from(state.check), self.lists(&state.board));
        }
        line += last;
        if self.has("logger") {
            self.lines.push("info string stack trace follows".to_owned());
            line = format!("12:00:01 TRACE 77 --- engine::trace \x1b[2m{line}\x1b[0m");
        }
        self.lines.push(line);
    }
}
