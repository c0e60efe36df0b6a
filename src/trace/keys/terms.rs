//! Works out which term of a Zobrist key is missing or stale, without knowing the engine's numbers.
//!
//! Each move gives an equation: the XOR of the terms that it changes is the XOR of the two keys.
//! Those of a sound engine fit together. If they do not, we look for a term that must be left out
//! of some kind of move to make them fit.
//!
//! ```text
//! g1f3         N@g1 ^ N@f3 ^ side           = key before ^ key after
//! f3xe5        N@f3 ^ N@e5 ^ side ^ p@e5    = ...        fits only without p@e5: the victim stays in
//! ```

use super::equations::{Equations, Fit, MAX_UNKNOWNS};
use super::journal::{Visit, route};
use crate::chess::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
use crate::debug::{MoveKind, Part};
use crate::text::order::Order;
use crate::trace::fault::{Fault, Flaw, KeyFlaw, Role, Step};
use foldhash::HashMap;
use hashbrown::HashTable;
use std::cmp::Reverse;

/// More different equations than this, and more roots, would tell nothing new.
const MAX_EQUATIONS: usize = 20_000;
const MAX_ROOTS: usize = 2_000;
/// How many omissions are looked for.
const MAX_OMISSIONS: usize = 3;
/// With fewer equations that follow from the others, a fit is no proof that the keys are XORs.
const MIN_CONFIRMED: usize = 20;
/// An omission that leaves one contradiction in so many is taken to be right.
const FEW: usize = 20;

/// An en-passant square, with whether a pawn stands ready and whether it may take. Engines differ
/// in when it counts, so each case is a term of its own.
type EnPassant = Option<(Square, bool, bool)>;

/// Something that has a random number. Many engines have one for each whole set of rights.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    Piece(Piece, Square),
    Rights(Bitboard),
    EnPassant(EnPassant),
    Side,
    /// Whatever every key has in it.
    Constant,
}

#[inline(always)]
fn en_passant(position: &Position) -> EnPassant {
    let square = position.en_passant()?;
    let is_ready = position.en_passant_fact().is_some();
    Some((square, is_ready, is_ready && position.repetition_key() == position.key()))
}

/// All that decides which terms a step changes, and by how much it has changed the key.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Change {
    step: Step,
    us: Color,
    victim: Option<PieceKind>,
    rights: [Bitboard; 2],
    en_passant: [EnPassant; 2],
}

struct Equation {
    change: Change,
    kind: Option<MoveKind>,
    terms: Vec<(Option<Role>, usize)>,
    value: u64,
    /// Where it first showed, and how often.
    first: Fault,
    times: u64,
}

/// Some steps that an engine tends to have code of their own for.
#[derive(Clone, Copy, PartialEq)]
enum Steps {
    /// Those that are no root.
    All,
    Moves,
    Captures,
    /// Those that are not en passant.
    PlainCaptures,
    Kind(MoveKind),
    /// Castling, and whether on the kingside.
    Wing(bool),
    By(PieceKind),
    Null,
    Roots,
}

/// A guess: these steps leave this term out. With no role, they are wrong in some other way.
#[derive(Clone, Copy)]
struct Omission {
    role: Option<Role>,
    steps: Steps,
    side: Option<Color>,
}

impl Omission {
    fn all(roles: &[Option<Role>]) -> Vec<Omission> {
        use MoveKind::*;
        let kinds = [Quiet, DoublePush, Capture, Promotion, Castling, EnPassant].map(Steps::Kind);
        let others = [
            Steps::Wing(true),
            Steps::Wing(false),
            Steps::By(PieceKind::King),
            Steps::By(PieceKind::Rook),
            Steps::Null,
            Steps::Roots,
        ];
        let all = [
            &[Steps::Captures, Steps::PlainCaptures][..],
            &kinds,
            &[Steps::All, Steps::Moves],
            &others,
        ]
        .concat();
        let sides = [None, Some(Color::White), Some(Color::Black)];
        let of = |role| {
            all.iter().flat_map(move |&steps| sides.map(|side| Omission { role, steps, side }))
        };
        roles.iter().copied().flat_map(of).collect()
    }

    fn affects(self, Equation { change, kind, terms, .. }: &Equation) -> bool {
        let is_among = match self.steps {
            Steps::All => change.step != Step::Root,
            Steps::Moves => kind.is_some(),
            Steps::Captures => change.victim.is_some(),
            Steps::PlainCaptures => change.victim.is_some() && *kind != Some(MoveKind::EnPassant),
            Steps::Kind(it) => *kind == Some(it),
            Steps::Wing(is_kingside) => change
                .step
                .mv()
                .and_then(Move::castling)
                .is_some_and(|it| it.is_kingside() == is_kingside),
            Steps::By(piece) => change.step.mv().map(Move::piece) == Some(piece),
            Steps::Null => change.step == Step::Null,
            Steps::Roots => change.step == Step::Root,
        };
        is_among
            && self.side.is_none_or(|it| it == change.us)
            && (self.role.is_none() || terms.iter().any(|it| it.0 == self.role))
    }

    /// What follows "in".
    fn words(self) -> String {
        let steps = match self.steps {
            Steps::All | Steps::Moves => "a move",
            Steps::Captures | Steps::PlainCaptures | Steps::Kind(MoveKind::Capture) => "a capture",
            Steps::Kind(MoveKind::Quiet) => "a quiet move",
            Steps::Kind(MoveKind::DoublePush) => "a double push",
            Steps::Kind(MoveKind::Promotion) => "a promotion",
            Steps::Kind(MoveKind::Castling) => "castling",
            Steps::Kind(MoveKind::EnPassant) => "an en-passant capture",
            Steps::Wing(true) => "kingside castling",
            Steps::Wing(false) => "queenside castling",
            Steps::By(PieceKind::King) => "a king's move",
            Steps::By(_) => "a rook's move",
            Steps::Null => "a null move",
            Steps::Roots => "a key that is worked out from a FEN",
        };
        match (self.side, self.steps) {
            (None, _) => steps.to_owned(),
            (Some(side), Steps::Roots) => format!("{steps} with {side} to move"),
            (Some(side), _) => format!("{steps} by {side}"),
        }
    }
}

#[derive(Default)]
pub struct Terms {
    unknowns: HashMap<Term, usize>,
    equations: Vec<Equation>,
    /// Those of the steps, by their values, which are as good as a hash.
    places: HashTable<(u64, Change, usize)>,
    roots: usize,
    /// The steps that changed a key just as an earlier one did.
    repeats: usize,
}

impl Terms {
    /// Notes the step to a node. `earlier` is the key of the one above it.
    #[inline]
    pub fn add(&mut self, above: &[Visit], node: &Visit, earlier: u64, key: u64) {
        let (after, step) = (&node.position, node.entry.step.unwrap_or(Step::Root));
        let before = above.last().map_or(after, |it| &it.position);
        let change = Change {
            step,
            us: before.side_to_move(),
            victim: step.mv().and_then(|mv| before.captured_by(mv)),
            rights: [before.castling_rooks(), after.castling_rooks()],
            en_passant: [en_passant(before), en_passant(after)],
        };
        let (value, is_root) = (earlier ^ key, step == Step::Root);
        // Most moves leave the rights as they are, whatever those are.
        let is_kept = !is_root && change.rights[0] == change.rights[1];
        let change = if is_kept { Change { rights: Default::default(), ..change } } else { change };
        if let Some(&(.., at)) =
            self.places.find(spread(value), |it| it.0 == value && it.1 == change)
        {
            self.equations[at].times += 1;
            self.repeats += 1;
        } else if self.equations.len() < MAX_EQUATIONS && !(is_root && self.roots >= MAX_ROOTS) {
            let terms = if is_root { terms_of_root(after) } else { terms_of_step(change) };
            let number = |(role, term)| {
                let next = self.unknowns.len();
                Some((role, *self.unknowns.entry(term).or_insert(next)))
                    .filter(|it| it.1 < MAX_UNKNOWNS)
            };
            let Some(terms) = terms.into_iter().map(number).collect() else { return };
            let flaw = Flaw::Key(key, KeyFlaw::NotRestored(None, earlier));
            let first = Fault::new(node.entry.line, route(above, node), Part::Key, flaw);
            let kind = step.mv().map(|mv| MoveKind::of(before, mv));
            if !is_root {
                self.places.insert_unique(
                    spread(value),
                    (value, change, self.equations.len()),
                    |it| spread(it.0),
                );
            }
            self.equations.push(Equation { change, kind, terms, value, first, times: 1 });
            self.roots += usize::from(is_root);
        }
    }

    /// The equations of an engine that makes these omissions.
    fn solve(&self, omissions: &[Omission]) -> Equations {
        let mut equations = Equations::new();
        for equation in &self.equations {
            let is_omitted =
                |role| omissions.iter().any(|it| it.role == role && it.affects(equation));
            if !is_omitted(None) {
                let kept = equation.terms.iter().filter(|it| it.0.is_none() || !is_omitted(it.0));
                equations.add(kept.map(|it| it.1), equation.value);
            }
        }
        equations
    }

    /// Each guess at one more omission with its fit, the best first.
    fn ranked(&self, known: &[Omission], roles: &[Option<Role>]) -> Vec<(Fit, Omission)> {
        let mut seen = Vec::new();
        let mut try_out = |guess: Omission| {
            let all = 0..self.equations.len();
            let affected: Vec<_> = all.filter(|&at| guess.affects(&self.equations[at])).collect();
            let claim = (guess.role, affected);
            (!claim.1.is_empty() && !seen.contains(&claim)).then(|| {
                let size = claim.1.len();
                seen.push(claim);
                (self.solve(&[known, &[guess]].concat()).fit, size, guess)
            })
        };
        let mut guesses: Vec<_> =
            Omission::all(roles).into_iter().filter_map(&mut try_out).collect();
        guesses.order_by_key(|(fit, size, _)| (fit.conflicts, Reverse(fit.confirmed), *size));
        guesses.into_iter().map(|(fit, _, guess)| (fit, guess)).collect()
    }

    /// The faults that make the equations fit, each with how often it showed. Unless some key
    /// `is_wrong` for sure, the engine may only have keys of another kind, and more proof is needed.
    pub fn explain(&self, is_wrong: bool) -> Vec<(Fault, u64)> {
        use Role::*;
        let mut fit = self.solve(&[]).fit;
        if fit.conflicts == 0 || (!is_wrong && self.repeats + fit.confirmed < MIN_CONFIRMED) {
            return Vec::new();
        }
        let roles =
            [Side, Rights, OldEnPassant, NewEnPassant, Victim, CastlingRook, Promoted, From, To];
        let (mut known, mut alike, conflicts) = (Vec::new(), Vec::new(), fit.conflicts);
        while fit.conflicts > 0 && known.len() < MAX_OMISSIONS {
            let guesses = self.ranked(&known, &roles.map(Some));
            let Some(&(best, guess)) = guesses.first().filter(|it| it.0.conflicts < fit.conflicts)
            else {
                break;
            };
            let mut ties: Vec<_> =
                guesses.iter().filter(|it| it.0 == best).filter_map(|it| it.1.role).collect();
            ties.order_by_key(|&role| (Some(role) != guess.role, role as u8));
            ties.dedup();
            fit = best;
            known.push(guess);
            alike.push(ties);
        }
        // Several omissions can be made to fit a few equations by chance.
        let needed = if is_wrong && known.len() == 1 { 1 } else { MIN_CONFIRMED };
        // A move that is only tried has no line, and may leave a wrong key behind too.
        let allowed = if is_wrong && known.len() == 1 { conflicts / FEW } else { 0 };
        if fit.conflicts > allowed || fit.confirmed < needed {
            let guesses = if is_wrong { self.ranked(&[], &[None]) } else { Vec::new() };
            let fits =
                |it: &&(Fit, Omission)| it.0.conflicts == 0 && it.0.confirmed >= MIN_CONFIRMED;
            let Some(&(_, guess)) = guesses.first().filter(fits) else { return Vec::new() };
            (known, alike) = (vec![guess], vec![Vec::new()]);
        }
        let solution = self.solve(&known);
        known
            .into_iter()
            .zip(alike)
            .filter_map(|(guess, roles)| self.fault(guess, roles, &solution))
            .collect()
    }

    /// Of the steps that a guess is about, those are to blame that contradict the others. A term that
    /// is always left out has no value to contradict.
    fn fault(
        &self,
        guess: Omission,
        roles: Vec<Role>,
        solution: &Equations,
    ) -> Option<(Fault, u64)> {
        let mut blamed: Vec<_> = self.equations.iter().filter(|it| guess.affects(it)).collect();
        let is_wrong =
            |it: &&Equation| solution.contradict(it.terms.iter().map(|term| term.1), it.value);
        if guess.role.is_none() || blamed.iter().any(is_wrong) {
            blamed.retain(is_wrong);
        }
        let mut fault = blamed.first()?.first.clone();
        if let Flaw::Key(_, flaw) = &mut fault.flaw {
            *flaw =
                KeyFlaw::Update { roles, steps: guess.words(), equations: solution.fit.confirmed };
        }
        Some((fault, blamed.iter().map(|it| it.times).sum()))
    }
}

/// So that a short key has high bits too.
#[inline(always)]
fn spread(value: u64) -> u64 {
    value ^ value << 32
}

fn terms_of_root(position: &Position) -> Vec<(Option<Role>, Term)> {
    let piece = |on| Some((None, Term::Piece(position.piece_at(on)?, on)));
    let mut terms: Vec<_> = position.occupied().into_iter().filter_map(piece).collect();
    // The empty set of rights belongs to the constant, so that a root without rights omits nothing.
    terms.extend([(None, Term::Constant)]);
    terms.extend(rights(Bitboard::EMPTY, position.castling_rooks()));
    let skipped = en_passant(position).map(|it| Term::EnPassant(Some(it)));
    terms.extend(skipped.map(|it| (Some(Role::NewEnPassant), it)));
    terms.extend(
        (position.side_to_move() == Color::Black).then_some((Some(Role::Side), Term::Side)),
    );
    terms
}

fn rights(old: Bitboard, new: Bitboard) -> impl Iterator<Item = (Option<Role>, Term)> {
    [old, new]
        .into_iter()
        .filter(move |_| old != new)
        .map(|it| (Some(Role::Rights), Term::Rights(it)))
}

fn terms_of_step(
    Change { step, us, victim, rights: [old, new], en_passant }: Change,
) -> Vec<(Option<Role>, Term)> {
    let mut terms = vec![(Role::Side, Term::Side)];
    let skipped = [Role::OldEnPassant, Role::NewEnPassant].into_iter().zip(en_passant);
    terms.extend(skipped.filter(|it| it.1.is_some()).map(|(role, it)| (role, Term::EnPassant(it))));
    if let Step::Move(mv) = step {
        let own = |kind: PieceKind, on| Term::Piece(kind.of(us), on);
        terms.extend([(Role::From, own(mv.piece, mv.from)), (Role::To, own(mv.piece, mv.to()))]);
        // The pawn arrives, and is then exchanged for its piece.
        let exchange = mv.promotion().into_iter().flat_map(|kind| [PieceKind::Pawn, kind]);
        terms.extend(exchange.map(|kind| (Role::Promoted, own(kind, mv.to()))));
        let rook = mv.castling_rook().into_iter().flat_map(|(from, to)| [from, to]);
        terms.extend(rook.map(|on| (Role::CastlingRook, own(PieceKind::Rook, on))));
        terms.extend(
            victim.map(|kind| (Role::Victim, Term::Piece(kind.of(!us), mv.capture_square()))),
        );
    }
    terms.into_iter().map(|(role, term)| (Some(role), term)).chain(rights(old, new)).collect()
}
