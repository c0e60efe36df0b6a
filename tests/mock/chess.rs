//! How the mock plays, with the faults that are not in the catalogue.

use crate::Mock;
use perftwise::internals::{Board, Color, Kind, Laws, Move, Piece, Special, Square};
use perftwise::workshop::mistakes::Player;
use perftwise::{Position, Variant};
use std::hash::{DefaultHasher, Hash, Hasher};

impl Mock {
    pub fn set(&mut self, fen: &str) {
        let mut fields: Vec<String> = fen.split(' ').map(str::to_owned).collect();
        assert_eq!(
            fields.len(),
            if self.has("four-fields") { 4 } else { 6 },
            "the fields of a FEN"
        );
        if self.has("fen-refuses-en-passant") && fields[3] != "-" {
            return;
        }
        if self.has("fen-drops-en-passant") {
            fields[3] = "-".to_owned();
        }
        if self.has("fen-drops-rights") && fen != crate::START {
            fields[2] = "-".to_owned();
        }
        if self.has("fen-needs-both-rights") && !fields[2].contains("KQ") {
            fields[2] = "-".to_owned();
        }
        if self.has("fen-needs-one-right") {
            fields[2] = fields[2].replace("KQ", "Q");
        }
        // It takes the home of both kings from where White's stands.
        if self.has("fen-follows-white-king") {
            let upright: Position = fen.parse().unwrap();
            if Board::from(&upright).king(Color::White) != Square::new(4, 0) {
                fields[2] = "-".to_owned();
            }
        }
        let position: Position = fields.join(" ").parse().unwrap();
        let earlier = std::mem::replace(&mut self.board, Board::from(&position));
        (self.variant, self.clock) = (position.variant(), position.halfmove_clock());
        if self.has("fen-keeps-en-passant") {
            self.board.state.en_passant = self.board.state.en_passant.or(earlier.state.en_passant);
        }
        if self.has("fen-ignores-side") {
            self.board.state.turn = Color::White;
        }
        if self.has("fen-upside-down") {
            let (upright, flip) =
                (self.board.clone(), |on: Square| Square::new(on.file(), 7 - on.rank()));
            Square::all().for_each(|on| self.board[flip(on)] = upright[on]);
            let state = &mut self.board.state;
            (state.white_king, state.black_king) = (flip(state.white_king), flip(state.black_king));
            state.castling_rights = [None; 4];
        }
        let rook = Piece::new(Color::White, Kind::Rook);
        self.white_rooks =
            Square::all().filter(|&on| self.board[on] == rook && on.rank() == 7).collect();
        self.key = self.key_of(&self.board);
    }

    fn key_of(&self, board: &Board) -> u64 {
        let (mut hasher, state) = (DefaultHasher::new(), &board.state);
        let mut rooks: Vec<_> = state.castling_rights.iter().flatten().map(|it| it.rook).collect();
        rooks.sort();
        rooks.retain(|_| !self.has("key-lacks-rights"));
        (
            board.cells,
            rooks,
            state.en_passant,
            state.turn == Color::White || self.has("key-lacks-side"),
        )
            .hash(&mut hasher);
        hasher.finish()
    }

    /// Like Stockfish, it stops without a word at a move that it does not accept.
    pub fn play<'a>(&mut self, texts: impl Iterator<Item = &'a str>) {
        for text in texts {
            assert!(!self.has("lacks-make"), "not implemented");
            let mut tried = self.board.clone();
            let moves = self.moves(&mut tried, false);
            if self.traits.iter().any(|it| it.starts_with("trial-")) {
                self.board = tried;
            }
            let variant =
                if self.has("king-takes-rook") { Variant::Chess960 } else { self.variant };
            let is_deaf = |mv: &Move| {
                self.has("reads-no-castling") && matches!(mv.special, Special::Castle(_))
                    || self.has("reads-no-promotion") && matches!(mv.special, Special::Promotion(_))
                    || self.has("reads-no-knight-capture")
                        && self.board[mv.from].kind() == Some(Kind::Knight)
                        && self.board[mv.to] != Piece::NONE
            };
            let Some(mut mv) =
                moves.into_iter().find(|mv| mv.to_uci(variant).to_string() == text && !is_deaf(mv))
            else {
                return;
            };
            if mv.special == Special::EnPassant && self.has("reads-en-passant-as-plain") {
                mv.special = Special::No;
            }
            let is_pawn = self.board[mv.from].kind() == Some(Kind::Pawn);
            let resets = self.board[mv.to].belongs_to(self.board.state.turn.other())
                || (is_pawn && !self.has("clock-ignores-pawns"));
            self.clock = if resets { 0 } else { self.clock + 1 };
            let next = self.after(&self.board, mv);
            let forgets = mv.special == Special::EnPassant && self.has("key-keeps-pawn");
            self.key ^= self.key_of(&self.board) ^ self.key_of(&next) ^ u64::from(forgets);
            self.board = next;
        }
    }

    pub fn moves(&self, board: &mut Board, is_pseudo_legal: bool) -> Vec<Move> {
        let (us, kings) = (board.state.turn, [Color::White, Color::Black]);
        let has_king = |color| board[board.king(color)] == Piece::new(color, Kind::King);
        assert!(!self.has("needs-kings") || kings.into_iter().all(has_king), "no king");
        let mut moves = if is_pseudo_legal || self.has("lacks-legality") {
            board.pseudo_legal_moves(&Laws)
        } else {
            Player::new(&self.rules).moves(board, false)
        };
        let is = |mv: &Move, kind| board[mv.from].kind() == Some(kind);
        let reach = |mv: &Move| {
            (mv.to.file() as i8 - mv.from.file() as i8, mv.to.rank() as i8 - mv.from.rank() as i8)
        };
        for name in &self.traits {
            match name.as_str() {
                _ if name.starts_with("lacks-") => {
                    moves.retain(|&mv| lesson(board, mv) != &name[6..])
                }
                "short-bishops" => {
                    moves.retain(|mv| !is(mv, Kind::Bishop) || reach(mv).0.abs() < 5)
                }
                "single-steps" => moves.retain(|mv| !is(mv, Kind::Pawn) || reach(mv).1.abs() < 2),
                "no-knight-promotion" => {
                    moves.retain(|mv| mv.special != Special::Promotion(Kind::Knight))
                }
                "takes-the-wrong-side" => {
                    let mut turned = board.clone();
                    (turned.state.turn, turned.state.en_passant) = (us.other(), None);
                    moves = turned.pseudo_legal_moves(&Laws);
                    moves.retain(|mv| board[mv.to].kind() != Some(Kind::King));
                }
                // The test for a promotion is true of every move.
                "every-move-four-times" => moves = moves.repeat(4),
                // It tests castling by making it, and so Black's king stands in check.
                "castles-with-white-rook" => moves
                    .retain(|mv| us == Color::White || !matches!(mv.special, Special::Castle(_))),
                // Make leaves the king's square as it was, so the test for check looks there.
                "king-square-stays" => {
                    moves = board.pseudo_legal_moves(&Laws);
                    moves.retain(|&mv| {
                        !self.after(board, mv).is_attacked(board.king(us), us.other())
                    });
                }
                // Two files to the right and two ranks up, in place of one file.
                "knight-offset" => {
                    moves.retain(|mv| !is(mv, Kind::Knight) || reach(mv) != (1, 2));
                    let knights =
                        Square::all().filter(|&on| board[on] == Piece::new(us, Kind::Knight));
                    let jump = |from: Square| {
                        Some(Move { from, to: from.step(34)?, special: Special::No })
                    };
                    let is_fine = |mv: &Move| {
                        !board[mv.to].belongs_to(us)
                            && !board.after(*mv, &Laws).is_attacked(board.king(us), us.other())
                    };
                    moves.extend(knights.filter_map(jump).filter(is_fine));
                }
                // It looks through a knight that shields a square from a rook.
                "sees-through-knights" => {
                    let mut open = board.clone();
                    let is_knight =
                        |on: &Square| board[*on] == Piece::new(us.other(), Kind::Knight);
                    Square::all().filter(is_knight).for_each(|on| open[on] = Piece::NONE);
                    let is_rook = |on: Square| board[on].kind() == Some(Kind::Rook);
                    moves.retain(|mv| {
                        !is(mv, Kind::King)
                            || !open.after(*mv, &Laws).any_attacker(mv.to, us.other(), is_rook)
                    });
                }
                // One entry of the table for a rook on g5: with a piece on d5, it stops short of g8.
                "bad-magic" if board[Square::new(3, 4)] != Piece::NONE => moves.retain(|mv| {
                    !is(mv, Kind::Rook)
                        || (mv.from, mv.to) != (Square::new(6, 4), Square::new(6, 7))
                }),
                // A knight two squares straight above the king seems to give check.
                "phantom-check"
                    if board
                        .king(us)
                        .step(32)
                        .is_some_and(|on| board[on] == Piece::new(us.other(), Kind::Knight)) =>
                {
                    moves.retain(|mv| is(mv, Kind::King));
                }
                _ => {}
            }
        }
        for mv in moves.clone() {
            match mv.special {
                // Castling is tried before the rook moves, and unmake does not put the rook back.
                Special::Castle(castling) if self.has("trial-loses-rook") => {
                    board[castling.rook] = Piece::NONE;
                    moves.retain(|it| it.from != castling.rook);
                }
                // Make has taken nothing, and a sound unmake puts that in the pawn's place.
                Special::EnPassant if self.has("trial-erases-victim") => {
                    board[Square::new(mv.to.file(), mv.from.rank())] = Piece::NONE;
                }
                _ => {}
            }
        }
        moves
    }

    fn after(&self, board: &Board, mv: Move) -> Board {
        let (mut next, us) = (Player::new(&self.rules).after(board, mv), board.state.turn);
        match mv.special {
            Special::Castle(castling) if self.has("rook-stays") => {
                next[castling.rook] = std::mem::replace(&mut next[castling.rook_to()], Piece::NONE);
            }
            _ if self.has("king-square-stays")
                || (self.has("king-square-stale") && matches!(mv.special, Special::Castle(_))) =>
            {
                let state = &mut next.state;
                (state.white_king, state.black_king) =
                    (board.state.white_king, board.state.black_king);
            }
            Special::Promotion(_) if self.has("always-queen") => {
                next[mv.to] = Piece::new(us, Kind::Queen)
            }
            Special::Promotion(kind) if self.has("always-white") => {
                next[mv.to] = Piece::new(Color::White, kind)
            }
            // It looks for a captured rook in the corners of the wrong side.
            _ if self.has("wrong-corner") && board[mv.to].kind() == Some(Kind::Rook) => {
                let opposite = Square::new(mv.to.file(), 7 - mv.to.rank());
                next.state.castling_rights =
                    next.state.castling_rights.map(|right| right.filter(|it| it.rook != opposite));
            }
            // Its FEN reader ties a right to a white rook in the far corner too.
            _ if self.has("fen-ties-any-rook") && self.white_rooks.contains(&mv.from) => {
                let home = Square::new(mv.from.file(), 0);
                next.state.castling_rights =
                    next.state.castling_rights.map(|right| right.filter(|it| it.rook != home));
            }
            _ => {}
        }
        next
    }

    /// It counts on the board that it is given, which a bad unmake leaves changed.
    pub fn divide(&self, board: &mut Board, depth: u32, is_root: bool) -> Vec<(Move, u64)> {
        let is_pseudo_legal = if is_root {
            self.has("root-tests-nothing")
        } else {
            depth == 1 && self.has("last-ply-lacks-pins")
        };
        let mut moves = self.moves(board, is_pseudo_legal);
        if is_pseudo_legal && !is_root {
            let legal = self.moves(board, false);
            let us = board.state.turn;
            moves.retain(|mv| {
                legal.contains(mv)
                    || (mv.from != board.king(us) && !board.is_attacked(board.king(us), us.other()))
            });
        }
        // Below the root, it has `break` in place of `continue` after an illegal move.
        if self.has("stops-at-illegal-move") && !is_root {
            let tried = board.pseudo_legal_moves(&Laws).into_iter();
            moves = tried.take_while(|it| moves.contains(it)).collect();
        }
        let mut shares = Vec::new();
        for mv in moves {
            if depth == 1 {
                // Below the root it counts in bulk, so only the root reaches depth 0.
                let is_lost = is_root && self.has("depth-zero-counts-nothing");
                shares.push((mv, u64::from(!is_lost) + u64::from(self.has("leaf-counts-two"))));
                continue;
            }
            let mut next = self.after(board, mv);
            // In a tree, its unmake soon puts each king's square right again.
            if self.has("king-square-stays") {
                let king = |color| {
                    Square::all()
                        .find(|&on| next[on] == Piece::new(color, Kind::King))
                        .unwrap_or(next.king(color))
                };
                (next.state.white_king, next.state.black_king) =
                    (king(Color::White), king(Color::Black));
            }
            let rights = next.state.castling_rights;
            shares.push((
                mv,
                self.divide(&mut next, depth - 1, false).iter().map(|share| share.1).sum(),
            ));
            if self.has("rights-not-restored") {
                board.state.castling_rights = rights;
            }
            if self.has("victim-not-restored") && mv.special == Special::EnPassant {
                board[Square::new(mv.to.file(), mv.from.rank())] = Piece::NONE;
            }
            // No rule explains this one, and no second query can.
            let is_haunted = board[Square::new(7, 4)].kind() == Some(Kind::Rook)
                || board[Square::new(1, 0)].kind() == Some(Kind::King);
            if self.has("haunted") && is_root && depth == 4 && is_haunted {
                shares.last_mut().unwrap().1 += 1;
            }
        }
        shares
    }
}

/// The lesson of the course in which such a move is written.
fn lesson(board: &Board, mv: Move) -> &'static str {
    match (mv.special, board[mv.from].kind()) {
        (Special::Castle(_), _) => "castling",
        (Special::EnPassant, _) => "en-passant",
        (Special::Promotion(_), _) => "promotion",
        (_, Some(Kind::Pawn)) => "pawns",
        (_, Some(Kind::Knight)) => "knight",
        (_, Some(Kind::King)) => "king",
        _ => "sliders",
    }
}
