//! Gathers the faults of a trace that are of one kind, and keeps what they have in common.

use super::fault::{Action, Fault, Field, Flaw, KeyFlaw, Role, Step};
use super::line::List;
use super::lists::is_tactical;
use crate::chess::text::Uci;
use crate::chess::{File, PieceKind, Position, Square};
use crate::debug::{MoveKind, Parts, Wrong, looks_like_castling, special, why};
use crate::mailbox::{self, Board, Castling, Kind, Special};
use crate::mistakes::Context;
use crate::reasons::Rule;
use crate::text::order::Order;

/// So many faults of a group are kept, and beyond that each that tells something new.
const MAX_SAMPLES: usize = 8;

/// What the faults of one group share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Board {
        /// 0 for a root, 1 for a move, 2 for a null move, and 2 more for taking either back.
        event: u8,
        field: Field,
        /// For wrong pieces, the kind of move.
        kind: Option<MoveKind>,
    },
    Moves {
        list: List,
        wrong: Wrong,
        /// For a legal move and a field of a line, only the rule of a special move.
        rule: Option<Rule>,
        /// For a rule that is about a piece's own pattern.
        mover: Option<PieceKind>,
        /// For the list of checks, which may be meant to have quiet moves only.
        is_tactical: bool,
    },
    NoMoves {
        is_last_ply: bool,
        is_root: bool,
    },
    /// With whether the king is in check.
    CheckFlag(bool),
    NullMoveInCheck,
    KeyUpdate(Option<Role>),
    KeyNotRestored,
    KeyDiffers,
    KeyCollides(Option<Role>),
    TooDeep,
    Total,
}

pub struct Group {
    pub class: Class,
    pub parts: Parts,
    pub times: u64,
    /// The earliest that is not in doubt comes first.
    pub samples: Vec<Fault>,
    /// What holds for the move of each fault, if they have one.
    pub shared: Option<Context>,
    /// At how many nodes it showed.
    pub nodes: u64,
    /// Whether one of them is a root, where no move has been made yet.
    pub has_root: bool,
    last_node: u64,
}

impl Group {
    pub fn first(&self) -> &Fault {
        &self.samples[0]
    }

    /// Whether such faults would make a count wrong. A last ply with no moves may only be counted in bulk.
    pub fn changes_counts(&self) -> bool {
        match self.class {
            Class::Board { field, .. } => !matches!(field, Field::Clock | Field::MoveNumber),
            Class::Moves { list, .. } => list == List::Legal,
            Class::NoMoves { is_last_ply, .. } => !is_last_ply,
            class => class == Class::TooDeep,
        }
    }

    pub fn absorb(&mut self, other: Group) {
        (self.times, self.nodes) = (self.times + other.times, self.nodes + other.nodes);
        self.shared = self.shared.zip(other.shared).map(|(ours, theirs)| ours & theirs);
        self.has_root |= other.has_root;
        self.samples.extend(other.samples);
        self.samples.order_by_key(Fault::rank);
    }
}

#[derive(Default)]
pub struct Groups {
    pub all: Vec<Group>,
    /// The list in which the log ends, so that what it lacks may only be cut off.
    pub open_list: Option<List>,
    /// The line of the present tree on which pieces were first left wrong. What no FEN shows may be
    /// wrong from there on, however right the board looks.
    pub spoilt_at: Option<u64>,
}

impl Groups {
    pub fn add(&mut self, fault: Fault) {
        self.add_many(fault, 1);
    }

    /// A wrong list may have moves of several groups.
    pub fn add_many(&mut self, mut fault: Fault, times: u64) {
        fault.is_in_doubt |= self.spoilt_at.is_some_and(|line| line < fault.line);
        let Flaw::Moves { list, differences, whole, is_search } = &fault.flaw else {
            fault.may_be_cut =
                self.open_list == Some(List::Legal) && matches!(fault.flaw, Flaw::NoMoves { .. });
            let (class, subject) = classify(&fault);
            let context = subject
                .as_ref()
                .and_then(|(position, step)| Some(context(position, step.mv()?.into())));
            return self.put(class, context, subject.map_or(0, |it| it.0.key()), fault, times);
        };
        let position = fault.route.target();
        let mut classes: Vec<_> =
            differences.each().map(|it| (class_of_move(*list, &position, it), it)).collect();
        while let Some(&(class, _)) = classes.first() {
            let own: Vec<_> = classes.extract_if(.., |it| it.0 == class).map(|it| it.1).collect();
            let contexts = own.iter().map(|it| context(&position, it.1));
            let (differences, whole) =
                (differences.filtered(|it| own.contains(&it)), whole.clone());
            let flaw = Flaw::Moves { list: *list, differences, whole, is_search: *is_search };
            let may_be_cut = self.open_list == Some(*list) && own[0].0 == Wrong::Missing;
            let is_in_doubt = fault.is_in_doubt || may_be_cut;
            let part = Fault { flaw, route: fault.route.clone(), is_in_doubt, may_be_cut, ..fault };
            self.put(class, contexts.reduce(|a, b| a & b), position.key(), part, times);
        }
    }

    fn put(&mut self, class: Class, context: Option<Context>, node: u64, fault: Fault, times: u64) {
        let (parts, has_root) = (fault.parts, fault.route.steps.is_empty() && !fault.may_be_cut);
        let Some(group) = self.all.iter_mut().find(|it| (it.class, it.parts) == (class, parts))
        else {
            let samples = vec![fault];
            return self.all.push(Group {
                class,
                parts,
                times,
                samples,
                shared: context,
                nodes: 1,
                has_root,
                last_node: node,
            });
        };
        let shared = group.shared.zip(context).map(|(ours, theirs)| ours & theirs);
        let is_earliest = fault.rank() < group.first().rank();
        let tells_more = shared != group.shared
            || (fault.is_after_first_move
                && !group.samples.iter().any(|it| it.is_after_first_move));
        if is_earliest || group.samples.len() < MAX_SAMPLES || tells_more {
            group.samples.insert(if is_earliest { 0 } else { group.samples.len() }, fault);
            group.samples.truncate(8 * MAX_SAMPLES);
        }
        group.has_root |= has_root;
        group.nodes += u64::from(node != group.last_node);
        (group.times, group.shared, group.last_node) = (group.times + times, shared, node);
    }
}

impl Fault {
    fn rank(&self) -> (bool, usize, u64) {
        // The shorter the way to a wrong key, the fewer moves can be to blame.
        let way = if let Flaw::Key(_, KeyFlaw::Differs(..)) = self.flaw {
            self.route.steps.len()
        } else {
            0
        };
        (self.is_in_doubt, way, self.line)
    }

    /// The step that it is about, and the position before that.
    pub(super) fn culprit(&self) -> Option<(Position, Step)> {
        match self.flaw {
            Flaw::Board { action: Action::Undo(step), .. }
            | Flaw::Key(_, KeyFlaw::NotRestored(step, _)) => Some((self.route.target(), step?)),
            Flaw::Board { action: Action::Left(step), .. } => Some((self.route.last().0, step)),
            Flaw::Board { action: Action::List, .. } => None,
            Flaw::Board { .. } | Flaw::CheckFlag => Some(self.route.last()),
            _ => None,
        }
    }
}

fn classify(fault: &Fault) -> (Class, Option<(Position, Step)>) {
    let culprit = fault.culprit();
    let class = match &fault.flaw {
        Flaw::Board { action, damage, .. } => {
            let step = culprit.as_ref().map(|it| it.1);
            let event = match action {
                Action::Read { .. } | Action::List => 0,
                Action::Make => 1 + u8::from(step == Some(Step::Null)),
                Action::Undo(_) | Action::Left(_) => 3 + u8::from(step == Some(Step::Null)),
            };
            let kind =
                culprit.as_ref().and_then(|(before, step)| Some(MoveKind::of(before, step.mv()?)));
            Class::Board {
                event,
                field: damage.field,
                kind: kind.filter(|_| damage.field == Field::Pieces),
            }
        }
        &Flaw::NoMoves { is_last_ply } => {
            Class::NoMoves { is_last_ply, is_root: fault.route.steps.is_empty() }
        }
        Flaw::CheckFlag => Class::CheckFlag(fault.route.target().is_check()),
        Flaw::NullMoveInCheck => Class::NullMoveInCheck,
        Flaw::Key(_, KeyFlaw::Update { roles, .. }) => Class::KeyUpdate(roles.first().copied()),
        Flaw::Key(_, KeyFlaw::NotRestored(..)) => Class::KeyNotRestored,
        Flaw::Key(_, KeyFlaw::Differs(..)) => Class::KeyDiffers,
        Flaw::Key(_, KeyFlaw::Collides(_, _, role)) => Class::KeyCollides(*role),
        Flaw::TooDeep(_) => Class::TooDeep,
        Flaw::Total { .. } | Flaw::Moves { .. } => Class::Total,
    };
    (class, culprit)
}

fn class_of_move(list: List, position: &Position, (wrong, text): (Wrong, Uci)) -> Class {
    let rule = match text.find(position).filter(|_| list != List::Legal) {
        Some(mv) => special(mv),
        None => why(position, (wrong, text)).map(|it| it.rule),
    };
    let is_pattern = rule == Some(Rule::Movement);
    let is_missing_check = list == List::Checks && wrong == Wrong::Missing;
    Class::Moves {
        list,
        wrong,
        rule,
        mover: position.piece_at(text.from).map(|it| it.kind).filter(|_| is_pattern),
        is_tactical: is_missing_check
            && text.find(position).is_some_and(|mv| is_tactical(position, mv)),
    }
}

/// What holds for a move, which need not be legal.
fn context(position: &Position, text @ Uci { from, to, promotion }: Uci) -> Context {
    let mover = position.piece_at(from);
    let is_pawn = mover.is_some_and(|it| it.kind == PieceKind::Pawn);
    let takes_own_rook =
        position.castling_rooks().contains(to) && from == position.king(position.side_to_move());
    let rook = Square::new(if to > from { File::H } else { File::A }, from.rank());
    let special = match promotion {
        Some(kind) => Special::Promotion(Kind::ALL[kind.index()]),
        _ if looks_like_castling(position, text)
            || (takes_own_rook && from.rank() == to.rank()) =>
        {
            Special::Castle(Castling { king: from.into(), rook: rook.into() })
        }
        _ if is_pawn && position.en_passant() == Some(to) => Special::EnPassant,
        _ if is_pawn && from.index().abs_diff(to.index()) == 16 => Special::DoublePush,
        _ => Special::No,
    };
    let wing = if matches!(special, Special::Castle(_)) { rook } else { from };
    let mv = mailbox::Move { from: from.into(), to: to.into(), special };
    Context::of(&Board::from(position), mv, wing.into())
        .with(crate::mistakes::Limit::InCheck, position.is_check())
}
