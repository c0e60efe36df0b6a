//! From groups of faults to findings: what is no fault after all, what has one cause, and what may
//! only follow from something else.

use super::catalogue;
use super::coverage::{Coverage, Unchecked};
use super::fault::{Action, Fault, Field, Flaw, Role, Step};
use super::finding::Finding;
use super::groups::{Class, Group, Groups};
use super::line::List;
use crate::chess::Color;
use crate::debug::{MoveKind, Part, Parts, Wrong, is_about_check};
use crate::mistakes::{Aspect, Limit};
use crate::reasons::Rule;
use crate::text::order::Order;

/// With fewer nodes than this, what they share may be chance.
const MIN_NODES: u64 = 3;

/// The order in which to mend them: each may spoil what the later ones show.
const ORDER: [Part; 10] = {
    use Part::*;
    [FenReader, Make, Generator, LastPly, Loop, CheckFlag, PartialList, Validation, Key, Clock]
};

/// The groups that are faults, in the light of the whole trace.
pub fn findings(groups: Groups, coverage: &mut Coverage) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    // If boards go wrong before any move has a line, they may have done so wherever there is doubt.
    let unseen = groups
        .all
        .iter()
        .map(|it| it.parts)
        .find(|it| it.has(Part::Generator) && it.has(Part::Make));
    let listed_wrongly: Vec<_> = groups.all.iter().filter_map(special_surplus).collect();
    let doubles: Vec<_> =
        groups.all.iter().flat_map(|it| &it.samples).flat_map(listed_twice).collect();
    for mut group in groups.all {
        if let (Some(parts), Class::Board { .. }) = (unseen, group.class)
            && group.first().is_in_doubt
        {
            group.parts = parts;
        }
        // A generator that lists such moves where there are none may fill them in wrongly too.
        let is_double = group.first().culprit().is_some_and(|it| doubles.contains(&it.1));
        if group.parts.has(Part::Make)
            && (is_double || special(&group).is_some_and(|it| listed_wrongly.contains(&it)))
        {
            group.samples.iter_mut().for_each(|it| it.is_in_doubt = true);
        }
        if is_habit(&group, coverage) {
            continue;
        }
        match findings
            .iter_mut()
            .find(|it| it.parts == group.parts && are_alike(it.group.class, group.class))
        {
            Some(finding) => finding.group.absorb(group),
            None => findings.push(Finding::new(group)),
        }
    }
    for finding in &mut findings {
        // A generator seldom loses a whole list unless it is in check, and a perft loop may well stop at a node.
        let is_evasion = finding.group.samples.iter().all(|it| it.route.target().is_check());
        if matches!(finding.group.class, Class::NoMoves { .. }) && !is_evasion {
            finding.parts = Parts::only(&[Part::Generator, Part::Loop]);
        }
    }
    catalogue::name_mistakes(findings, coverage)
}

/// An engine keeps more than its FEN shows, and a log cannot be asked again. So the generator may only have
/// been misled by the moves before, unless a root has a wrong list too, or known mistakes give them all.
pub fn weigh_hidden_state(findings: &mut [Finding]) {
    let lists: Vec<_> = findings
        .iter_mut()
        .filter(|it| it.is_in(Part::Generator) && !it.fault().may_be_cut)
        .collect();
    let is_known = |finding: &Finding| finding.mistakes.iter().any(|it| !it.mistake.is_gross());
    if lists.iter().any(|it| it.group.has_root) || lists.iter().all(|it| is_known(it)) {
        return;
    }
    let may_skip = lists.iter().any(|it| !it.differences().missing.is_empty());
    for finding in lists {
        // A search also plays moves that come from its tables.
        let is_search = matches!(finding.fault().flaw, Flaw::Moves { is_search: true, .. });
        finding.parts = [Part::Generator, Part::Make, Part::Unmake]
            .into_iter()
            .chain(may_skip.then_some(Part::Loop))
            .chain(is_search.then_some(Part::Validation))
            .collect();
        finding.lacks_root = true;
        finding.mistakes.clear();
    }
}

fn special(group: &Group) -> Option<Limit> {
    group.shared?.limit(Aspect::Special)
}

fn listed_twice(fault: &Fault) -> Vec<Step> {
    match &fault.flaw {
        Flaw::Moves { list: List::Legal, differences, .. } => {
            differences.duplicated.iter().copied().map(Step::Move).collect()
        }
        _ => Vec::new(),
    }
}

/// The special move that a sound board has been seen to get too many of.
fn special_surplus(group: &Group) -> Option<Limit> {
    let Class::Moves { list: List::Legal, wrong, rule, .. } = group.class else { return None };
    let is_surplus = wrong != Wrong::Missing && !rule.is_some_and(is_about_check);
    special(group).filter(|_| is_surplus && !group.first().is_in_doubt)
}

/// Whether this is only how the engine does things.
fn is_habit(group: &Group, coverage: &mut Coverage) -> bool {
    match group.class {
        Class::NoMoves { is_last_ply: true, is_root }
            if !coverage.makes_last_ply[usize::from(!is_root)] =>
        {
            coverage.clear(Unchecked::LastPly);
            true
        }
        Class::Moves { is_tactical, .. } => is_tactical && !coverage.habits.lists_tactical_checks,
        _ => false,
    }
}

/// Whether two classes are best told as one finding.
fn are_alike(one: Class, other: Class) -> bool {
    let is_plain = |kind| matches!(kind, Some(MoveKind::Quiet | MoveKind::DoublePush));
    match (one, other) {
        (Class::NoMoves { .. }, Class::NoMoves { .. }) => true,
        (
            Class::Board { event, kind, .. },
            Class::Board { event: theirs, kind: their_kind, .. },
        ) => event == theirs && is_plain(kind) && is_plain(their_kind),
        (
            Class::Moves { list, wrong, rule, .. },
            Class::Moves { list: theirs, wrong: their_wrong, rule: their_rule, .. },
        ) => (list, wrong, rule) == (theirs, their_wrong, their_rule) && list != List::Legal,
        _ => false,
    }
}

/// The findings that do not follow from others, in the order in which to mend them, and how many
/// faults the others have.
pub fn first_causes(mut findings: Vec<Finding>, coverage: &Coverage) -> (Vec<Finding>, u64) {
    let rank = |it: &Finding| {
        // Either of make and unmake may spoil what the other shows, so the earlier line decides.
        let is_unmake = |part| part == Part::Make && it.parts.has(Part::Unmake);
        let place = ORDER.iter().position(|&part| it.parts.has(part) || is_unmake(part));
        // A root whose counters are misread spoils nothing else.
        let is_harmless =
            matches!(it.group.class, Class::Board { field: Field::Clock | Field::MoveNumber, .. });
        let key = match it.group.class {
            Class::KeyUpdate(role) => 3 * u8::from(role.is_none()),
            Class::KeyNotRestored => 1,
            Class::KeyCollides(Some(_)) => 2,
            Class::KeyDiffers => 4,
            Class::KeyCollides(None) => 5,
            _ => 0,
        };
        (
            is_harmless,
            !is_harmless && place >= ORDER.iter().position(|&it| it == Part::CheckFlag),
            it.stages().len() > 1,
            it.is_in_doubt(),
            place,
            key,
            it.line(),
        )
    };
    findings.order_by_key(rank);
    // What the FEN does not show can spoil any list, even one that is as wrong for a FEN. If an unmake
    // may have left it, it can spoil all else too.
    let is_hidden = |it: &Finding| !it.recounts.is_empty() && !it.parts.has(Part::Generator);
    let hidden: Vec<_> = findings.iter().filter(|it| is_hidden(it)).map(|it| it.parts).collect();
    let is_loop = hidden.contains(&Parts::only(&[Part::Loop]));
    let spoils_all = !is_loop && hidden.iter().any(|it| it.has(Part::Unmake));
    let is_doubted = |it: &mut Finding| match it.fault().flaw {
        Flaw::Board { .. } if it.group.changes_counts() => false,
        _ if it.is_in(Part::Generator) => !hidden.is_empty(),
        _ => spoils_all && !(is_hidden(it) && it.parts.has_any(&[Part::Make, Part::Unmake])),
    };
    let doubted = findings.extract_if(.., is_doubted);
    let (mut causes, mut unexplained) = (Vec::<Finding>::new(), doubted.map(|it| it.times()).sum());
    for finding in findings {
        if let Some(same) = causes.iter_mut().find(|it| it.includes(&finding)) {
            same.group.absorb(finding.group);
        } else if causes.iter().any(|it| it.may_cause(&finding)) {
            unexplained += finding.times();
        } else {
            causes.push(finding);
        }
    }
    for cause in &mut causes {
        cause.limits = limits(cause, coverage);
        // The line of a move shows all else that make reads, but not the old en-passant square.
        if cause.is_in(Part::Make) && cause.is_about_en_passant() && !coverage.has(Unchecked::Undo)
        {
            cause.parts = Parts::only(&[Part::Make, Part::Unmake]);
        }
    }
    (causes, unexplained)
}

impl Finding {
    /// Whether each of its faults came after the board had been wrong, and no mistake explains them.
    fn is_in_doubt(&self) -> bool {
        let is_inferred = matches!(self.fault().flaw, Flaw::Board { action: Action::Left(_), .. });
        self.fault().may_be_cut
            || (self.fault().is_in_doubt && (self.mistakes.is_empty() || is_inferred))
    }

    /// Whether the other finding is this one's fault again, in another kind of move or position.
    fn includes(&self, other: &Finding) -> bool {
        let is_unnamed = self.mistakes.is_empty() && other.mistakes.is_empty();
        let is_same = match (self.group.class, other.group.class) {
            (
                Class::Board { event, kind: Some(MoveKind::Quiet), .. },
                Class::Board { event: theirs, kind: Some(_), .. },
            ) => event == theirs,
            (
                Class::Board { event, field, kind: None },
                Class::Board { event: theirs, field: their_field, kind: None },
            ) => {
                let is_one_field = field == their_field
                    || (event > 2 && field.is_en_passant() && their_field.is_en_passant());
                event.div_ceil(2) == theirs.div_ceil(2) && is_one_field
            }
            // A move that its piece lacks is lacking too where it would answer a check.
            (
                Class::Moves { list: List::Legal, wrong, rule, mover, .. },
                Class::Moves {
                    list: List::Legal,
                    wrong: theirs,
                    rule: their_rule,
                    mover: their_mover,
                    ..
                },
            ) => {
                let movers =
                    [self, other].map(|it| it.group.shared.and_then(|it| it.limit(Aspect::Mover)));
                let is_own_pattern = mover.is_some() || their_mover.is_some();
                let is_one_piece =
                    movers[0].is_some_and(|it| it != Limit::NotKing) && movers[0] == movers[1];
                wrong == theirs
                    && (rule == their_rule
                        || (wrong != Wrong::Extra && is_own_pattern && is_one_piece))
            }
            (
                Class::Moves { list, wrong: Wrong::Missing, rule, .. },
                Class::Moves { list: theirs, wrong: Wrong::Missing, rule: their_rule, .. },
            ) => list == theirs && (rule.is_none() || their_rule.is_none()),
            (
                Class::Moves { list, wrong, .. },
                Class::Moves { list: theirs, wrong: their_wrong, .. },
            ) => {
                let is_one_kind =
                    special(&self.group).is_some() && special(&self.group) == special(&other.group);
                (list, wrong) == (theirs, their_wrong) && (wrong == Wrong::Twice || is_one_kind)
            }
            _ => false,
        };
        let is_same_part =
            self.parts == other.parts || (self.is_in(Part::Clock) && other.parts.has(Part::Clock));
        is_unnamed && is_same && is_same_part
    }

    /// Whether the other finding may be the work of this one's fault.
    fn may_cause(&self, other: &Finding) -> bool {
        use Class::*;
        let spoils_boards = (self.parts.has_any(&[Part::Make, Part::Unmake])
            || matches!(self.fault().flaw, Flaw::Board { action: Action::List, .. }))
            && !matches!(self.group.class, Board { field: Field::Clock | Field::MoveNumber, .. });

        let changes_counts =
            self.group.changes_counts() || matches!(self.group.class, NoMoves { .. } | Total);
        match (self.group.class, other.group.class) {
            // A counter that is off because an earlier one was.
            (Board { field, .. }, Board { field: theirs, .. })
                if other.is_in_doubt() && field == theirs =>
            {
                true
            }
            (_, Board { field: Field::Clock | Field::MoveNumber, .. }) if !spoils_boards => false,
            _ if other.stages().len() > 1 || other.is_in_doubt() || other.group.class == Total => {
                changes_counts
            }

            // What the FEN does not show can spoil any list.
            (Moves { list: List::Legal, .. }, Moves { .. } | CheckFlag(_))
                if !self.is_in(Part::Generator) =>
            {
                true
            }
            // Many engines decide whether a move is legal by making it.
            (Board { kind: Some(kind), .. }, Moves { rule: Some(rule), .. }) => {
                let is_its_rule = matches!(
                    (kind, rule),
                    (MoveKind::EnPassant, Rule::EnPassant | Rule::EnPassantPin)
                        | (MoveKind::Castling, Rule::Castling | Rule::CastlingIntoCheck)
                        | (MoveKind::Promotion, Rule::Promotion)
                );
                spoils_boards && other.mistakes.is_empty() && (is_its_rule || is_about_check(rule))
                    || spoils_boards
                        && kind == MoveKind::EnPassant
                        && special(&other.group) == Some(Limit::EnPassant)
            }
            // The partial generators share most of their code with the whole one.
            (Moves { list: List::Legal, wrong, .. }, Moves { list, wrong: theirs, .. }) => {
                let rule = |it: &Finding, fault: &Fault| match &fault.flaw {
                    Flaw::Moves { differences, .. } => {
                        crate::debug::describe(&fault.route.target(), differences).1
                    }
                    _ => it.rule(),
                };
                let is_shared =
                    |it| self.group.samples.iter().any(|own| rule(self, own) == rule(other, it));
                list != List::Legal && wrong == theirs && other.group.samples.iter().any(is_shared)
            }
            // With no line for an undo, nothing shows since when the board has been wrong.
            (Board { .. }, _) if self.parts.has(Part::Unmake) && self.fault().is_in_doubt => {
                spoils_boards && other.parts.has_any(&[Part::Key, Part::Clock])
            }
            (CheckFlag(_), NullMoveInCheck) => true,
            (KeyUpdate(role), KeyCollides(Some(theirs))) => {
                role.map(|it| if it == Role::OldEnPassant { Role::NewEnPassant } else { it })
                    == Some(theirs)
            }
            (KeyUpdate(_), KeyNotRestored) | (KeyNotRestored, KeyUpdate(None) | KeyCollides(_)) => {
                true
            }
            (_, KeyDiffers | KeyCollides(None)) => self.is_in(Part::Key),
            _ => false,
        }
    }
}

/// What the moves of a finding have in common.
fn limits(finding: &Finding, coverage: &Coverage) -> Vec<Limit> {
    let (Some(shared), nodes) = (finding.group.shared, finding.group.nodes) else {
        return Vec::new();
    };
    let special = shared.limit(Aspect::Special);
    let other_side =
        if shared.limit(Aspect::Side) == Some(Limit::White) { Color::Black } else { Color::White };
    let kind = finding
        .fault()
        .culprit()
        .and_then(|(before, step)| Some(MoveKind::of(&before, step.mv()?)));
    let had_chance =
        kind.map_or(coverage.lists[other_side.index()] > 0, |it| coverage.has_made(other_side, it));
    let is_telling = |&(aspect, limit): &(Aspect, Limit)| match aspect {
        Aspect::Special => true,
        Aspect::Side => had_chance && (nodes >= MIN_NODES || special.is_some()),
        Aspect::Wing => special == Some(Limit::Castling) && nodes > 1,
        _ if nodes < MIN_NODES => false,
        Aspect::Mover => special.is_none() && limit != Limit::NotKing,
        Aspect::Capture => special.is_none_or(|it| it == Limit::Promotes),
        _ => true,
    };
    use Aspect::*;
    let shared = [Special, Promotion, Mover, Capture, Wing, Side, Check]
        .map(|it| Some((it, shared.limit(it)?)));
    shared.into_iter().flatten().filter(is_telling).map(|it| it.1).collect()
}
