//! Finds the known mistake that gives some faults exactly, and spoils nothing that went right.

use super::coverage::Coverage;
use super::edge::is_own;
use super::fault::{Action, Fault, Field, Flaw, KeyFlaw, Role, Step};
use super::finding::Finding;
use super::line::List;
use super::node::Node;
use super::snapshot::Snapshot;
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::debug::{Differences, Part, Parts};
use crate::mailbox::{Board, Laws};
use crate::mistakes::{Bug, Mistake, Mistakes, Player, Stage};
use crate::text::order::Order;

/// What an engine with this bug gets wrong in a list.
fn wrong_moves(bug: Bug, position: &Position) -> Differences {
    let moves = Player::new(&bug.into()).moves(&Board::from(position), false);
    let texts: Vec<Uci> = moves.iter().map(|it| it.to_uci(position.variant())).collect();
    let legal = position.legal_moves();
    let listed = |is_wrong: fn(usize) -> bool| {
        let times = |mv: Move| texts.iter().filter(|&&text| text == mv.into()).count();
        legal.iter().copied().filter(|&mv| is_wrong(times(mv))).collect()
    };
    Differences {
        missing: listed(|times| times == 0),
        extra: texts
            .iter()
            .copied()
            .filter(|&text| legal.iter().all(|&mv| text != mv.into()))
            .collect(),
        duplicated: listed(|times| times > 1),
    }
}

/// The board that it leaves after a move, and the right one.
fn boards_after(bug: Bug, before: &Position, mv: Move) -> Option<[Board; 2]> {
    let board = Board::from(before);
    let is_meant = |it: &crate::mailbox::Move| it.to_uci(before.variant()) == mv.into();
    let mv = board.pseudo_legal_moves(&Laws).into_iter().find(is_meant)?;
    Some([Player::new(&bug.into()).after(&board, mv), board.after(mv, &Laws)])
}

/// Whether a bug gives this fault. Unless `is_exact`, it may do more harm at that node.
fn gives(bug: Bug, fault: &Fault, is_exact: bool) -> bool {
    let position = fault.route.target();
    match (&fault.flaw, bug.mistake.stage()) {
        (Flaw::Moves { list: List::Legal, differences, whole, .. }, Stage::Generation) => {
            let predicted = wrong_moves(bug, &position);
            let is_within = |whole: &Differences| predicted.without(whole).is_empty();
            differences.without(&predicted).is_empty()
                && (!is_exact || whole.as_ref().is_none_or(is_within))
        }
        (Flaw::NoMoves { .. }, Stage::Generation) => {
            wrong_moves(bug, &position).missing.len() == position.count_moves()
        }
        (
            Flaw::Board { action: Action::Make | Action::Left(_), shown, counter: None, .. },
            Stage::Make,
        ) => {
            let (before, step) = fault.route.last();
            let is_shown = |[board, _]: [Board; 2]| {
                let predicted = Snapshot::of_board(&board, before.variant());
                let state =
                    |it: &Snapshot| (it.placement, it.side_to_move, it.rights.rooks_after(&before));
                let is_dropped = shown.en_passant.is_none()
                    && position.with_legal_en_passant().en_passant().is_none();
                state(&predicted) == state(shown)
                    && (predicted.en_passant == shown.en_passant
                        || (is_dropped && predicted.en_passant == position.en_passant()))
            };
            step.mv().and_then(|mv| boards_after(bug, &before, mv)).is_some_and(is_shown)
        }
        (&Flaw::Total { depth, actual, .. }, Stage::Count) => {
            Mistakes::from(bug).count(&Board::from(&position), depth) == actual
        }
        _ => Some(bug.mistake) == by_its_look(fault),
    }
}

/// The mistakes that a single line shows for what they are.
fn by_its_look(fault: &Fault) -> Option<Mistake> {
    let lacks = |role| match role {
        Role::Rights => Some(Mistake::KeyLacksCastling),
        Role::NewEnPassant => Some(Mistake::KeyLacksEnPassant),
        _ => None,
    };
    match fault.flaw {
        Flaw::Key(_, KeyFlaw::Collides(_, _, role)) => lacks(role?),
        Flaw::Board { action, damage, .. } => match (action, damage.field) {
            (Action::Read { was_sent: true }, Field::MissingEnPassant) => {
                Some(Mistake::FenEnPassantLost)
            }
            (Action::Read { was_sent: false }, Field::ExtraRight) if !fault.is_in_doubt => {
                Some(Mistake::ImpossibleRights)
            }
            (Action::Left(_), Field::MissingRight) => Some(Mistake::RightsNotRestored),
            (Action::Undo(_), Field::MissingRight) => {
                let (before, step) = fault.culprit().filter(|it| it.1 != Step::Null)?;
                let ended = before.castling_rooks() - step.from(&before).castling_rooks();
                ended.intersects(damage.rights).then_some(Mistake::RightsNotRestored)
            }
            _ => None,
        },
        _ => None,
    }
}

fn spoils_nothing(bug: Bug, coverage: &Coverage) -> bool {
    match bug.mistake.stage() {
        Stage::Generation => coverage.right_lists.iter().all(|it| wrong_moves(bug, it).is_empty()),
        Stage::Make => coverage.right_moves.iter().all(|(before, mv)| {
            // An engine that drops an idle en-passant square has not shown whether it had set it.
            let is_idle = bug.mistake == Mistake::EnPassantNotSet
                && before.after(*mv).with_legal_en_passant().en_passant().is_none();
            is_idle || boards_after(bug, before, *mv).is_none_or(|[left, right]| left == right)
        }),
        _ => true,
    }
}

fn gives_all(bug: Bug, finding: &Finding, is_exact: bool) -> bool {
    finding.group.samples.iter().all(|fault| gives(bug, fault, is_exact))
}

/// The widest form of each mistake that fits. A limit needs a node to bear it out.
fn candidates(finding: &Finding, coverage: &Coverage) -> Vec<Bug> {
    let is_search = matches!(finding.fault().flaw, Flaw::Moves { is_search: true, .. });
    let is_lone_total = matches!(finding.fault().flaw, Flaw::Total { .. }) && finding.times() < 2;
    // The damage may have been there before the move, and only look like a mistake in making it.
    let is_unseen = finding.parts.has(Part::Generator)
        && match finding.fault().flaw {
            Flaw::Board { damage, .. } => {
                is_own(damage, &finding.route().last().0, &finding.route().target())
            }
            _ => false,
        };
    let mistakes = Mistake::ALL.iter().filter(|&&it| {
        !is_search && !is_lone_total && !is_unseen && gives_all(it.into(), finding, false)
    });
    let widest = |&mistake: &Mistake| {
        let reaches = mistake.reaches().into_iter().take(finding.group.nodes as usize).flatten();
        let mut bugs = reaches.map(|reach| Bug { mistake, reach });
        bugs.find(|&bug| gives_all(bug, finding, true) && spoils_nothing(bug, coverage))
    };
    mistakes.filter_map(widest).collect()
}

/// Names the mistakes, and joins the findings that one mistake gives.
pub fn name_mistakes(mut findings: Vec<Finding>, coverage: &Coverage) -> Vec<Finding> {
    findings.order_by_key(Finding::line);
    // Where a move is seen to leave damage behind, damage that only looks like a mistake proves none.
    let has_left = findings
        .iter()
        .any(|it| matches!(it.fault().flaw, Flaw::Board { action: Action::Left(_), .. }));
    let is_proof = |bug: &Bug, it: &Finding| {
        !(has_left && it.fault().is_in_doubt && bug.mistake.stage() == Stage::Make)
    };
    let of = |finding| {
        candidates(finding, coverage).into_iter().filter(move |bug| is_proof(bug, finding))
    };
    let bugs: Vec<Bug> = findings.iter().flat_map(of).collect();
    let mut named = Vec::new();
    loop {
        let share = |bug: Bug| findings.iter().filter(|it| gives_all(bug, it, true)).count();
        let is_vague = |bug: Bug| bug.mistake.is_gross() || bug.mistake == Mistake::PseudoLegal;
        let shares = bugs.iter().map(|&bug| (share(bug), bug)).filter(|it| it.0 > 0);
        let best = shares
            .min_by_key(|&(share, bug)| (usize::MAX - share, bug.limits(), is_vague(bug), bug));
        let Some((_, bug)) = best else { break };
        let mut given = findings.extract_if(.., |it| gives_all(bug, it, true));
        let mut finding = given.next().expect("it gives at least one");
        given.for_each(|other| finding.group.absorb(other.group));
        finding.mistakes = vec![bug];
        if bug.mistake.stage() == Stage::Make {
            finding.parts = Parts::only(&[Part::Make]);
            for fault in &mut finding.group.samples {
                if let Flaw::Board { action, .. } = &mut fault.flaw {
                    *action = Action::Make;
                }
            }
        } else if let Some(part) = finding.parts.iter().find(|it| it.stage() == bug.mistake.stage())
        {
            finding.parts = Parts::only(&[part]);
        }
        named.push(finding);
    }
    named.extend(findings);
    named
}

/// Whether a mistake that is not gross leaves out just the moves that this node lacks.
pub fn gives_list(node: &Node) -> bool {
    let differences = if node.is_open { node.differences() } else { return false };
    let mut mistakes = Mistake::subtle().filter(|it| it.stage() == Stage::Generation);
    mistakes.any(|it| wrong_moves(it.into(), &node.position).missing == differences.missing)
}
