//! Where an engine's time goes, found by perft alone.
//!
//! `roots` makes positions that pull the kinds apart, `trees` times the engine on them, and `work`
//! counts what they hold. This file fits a cost to each item of work, and adds those up by kind.

mod roots;
mod trees;
mod work;

pub use work::Kind;

use super::record::Row;
use super::regression::Regression;
use super::statistics::geometric_mean;
use super::study::Subject;
use super::timer::BenchError;
use crate::chess::Position;
use crate::count::Monitor;
use crate::perft::perft;
use crate::text::order::Order;
use serde::Serialize;
use work::{Item, QUIET, Table, Work};

/// Sound engines of one method differ by up to this factor, so less is no finding.
const TOLERANCE: f64 = 1.6;
/// In all the trees of the benchmark, as we walk them to find what share a kind has there.
const MAX_CALLS: u128 = 2_000_000;

#[derive(Serialize)]
pub struct Costs {
    /// The dearest first.
    #[serde(rename = "profile")]
    pub kinds: Vec<Cost>,
    /// What a quiet position costs, with its moves.
    pub quiet_seconds: f64,
    pub quiet_moves: f64,
}

/// What a position of one kind costs.
#[derive(Serialize)]
pub struct Cost {
    pub kind: Kind,
    /// Over a position with as many pieces and moves that is not of this kind.
    pub cost: f64,
    /// The 95% interval is the cost less and plus this.
    pub noise: f64,
    pub usual: f64,
    /// The cost over the usual one.
    pub excess: f64,
    /// Whether the whole interval is above what sound engines show.
    pub beyond_noise: bool,
    /// The part of the time that this kind adds, on the positions of the benchmark.
    pub share: f64,
}

impl Kind {
    /// The median cost in the engines that `docs/bench.md` names.
    fn usual(self, bulk: Option<bool>) -> f64 {
        let (in_bulk, made) = match self {
            Kind::Sliders => (1.2, 1.05),
            Kind::Captures => (1.1, 1.05),
            // Of those that try every move. With only the evasions to make, it is 0.3.
            Kind::Checks => (1.1, 0.95),
            Kind::Pins => (1.1, 1.0),
            Kind::Promotions => (1.0, 1.0),
            Kind::Castling => (1.2, 1.1),
            Kind::EnPassant => (1.45, 1.15),
        };
        bulk.map_or(f64::max(in_bulk, made), |bulk| if bulk { in_bulk } else { made })
    }
}

/// `row` is the engine's result on the `positions` of its benchmark.
pub fn profile(
    subject: &mut Subject<'_>,
    row: &Row,
    positions: &[Position],
    monitor: &Monitor,
) -> Result<Costs, BenchError> {
    monitor.begin(trees::STEPS);
    let trees = trees::timed(subject, row.nodes_per_second, monitor)?;
    let fit = |table: Table| {
        let work = |it: &trees::Tree| Work::with_table(&it.root, it.depth, table.clone());
        let works: Vec<_> = trees.iter().map(work).collect();
        let timings: Vec<_> =
            works.iter().zip(&trees).map(|it| (it.0.amounts, it.1.seconds)).collect();
        (Regression::of(&timings), works)
    };
    // Many a table leaves out the last call, which is the only one that it could save in these trees.
    let merged = subject.may_remember.then(|| fit(Some(Default::default())));
    let plain = fit(None);
    let (fit, works) = merged.filter(|it| it.0.misfit < plain.0.misfit).unwrap_or(plain);

    let family = |kind| {
        let members = works.iter().zip(&trees).filter(|it| it.1.family == Some(kind));
        Work::for_each_call(members.map(|it| it.0))
    };
    let quiet = family(None);
    let quiet_seconds = fit.seconds(&quiet.only(QUIET)).max(1e-12);
    // Two plies less give much the same mix of work, and take us far less time.
    let work = |(position, &depth): (&Position, &u32)| {
        let is_small =
            |&depth: &u32| perft(position, depth - 1) * positions.len() as u128 <= MAX_CALLS;
        let depths = (2 - depth % 2..=depth).step_by(2);
        Work::of_tree(position, depths.take_while(is_small).last().unwrap_or(1))
    };
    let benchmark: Vec<_> = positions.iter().zip(&row.depths).map(work).collect();
    let seconds = |work: &Work, items| fit.seconds(&work.only(items)).max(0.0);
    let kinds_seconds =
        |work: &Work| Kind::ALL.map(|it| seconds(work, it.items())).iter().sum::<f64>();
    let cost = |kind: Kind| {
        let rich = family(Some(kind));
        let (added, quiet) = (rich.only(kind.items()), fit.seconds(&rich.only(QUIET)));
        // The slow path of one kind costs a little more or less beside another, which must not look
        // like a second one. So the base is all else that these positions cost.
        let others = kinds_seconds(&rich) - seconds(&rich, kind.items());
        let base = (quiet.max(quiet_seconds / 4.0) + others) * rich.calls_of(kind);
        let (cost, noise) = ((1.0 + fit.seconds(&added) / base).max(0.0), fit.noise(&added) / base);
        let rest = |work: &Work| {
            let all = seconds(work, QUIET) + kinds_seconds(work);
            (1.0 - seconds(work, kind.items()) / all.max(1e-12)).max(1e-6)
        };
        let usual = kind.usual(subject.technique.bulk);
        Cost {
            kind,
            cost,
            noise,
            usual,
            excess: cost / usual,
            beyond_noise: cost - noise > TOLERANCE * usual,
            share: 1.0 - geometric_mean(&benchmark.iter().map(rest).collect::<Vec<_>>()),
        }
    };
    let mut kinds = Vec::from(Kind::ALL.map(cost));
    kinds.order_by(|a, b| b.excess.total_cmp(&a.excess));
    Ok(Costs { kinds, quiet_seconds, quiet_moves: quiet[Item::Moves] })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::simulated::{CALL_SECONDS, Memory, Simulated, studied};
    use crate::chess::PieceKind;

    fn costs(memory: Memory, slow_path: fn(&Position) -> f64) -> Costs {
        let mut subject =
            studied(Simulated { memory, slow_path, leaf: 0.0, ..Simulated::default() }).unwrap();
        let row = Row { nodes_per_second: 25.0 / CALL_SECONDS, depths: vec![4], ..Row::default() };
        profile(&mut subject, &row, &[Position::named("kiwipete").unwrap()], &Monitor::default())
            .unwrap()
    }

    fn findings(costs: &Costs) -> Vec<Kind> {
        costs.kinds.iter().filter(|it| it.beyond_noise).map(|it| it.kind).collect()
    }

    #[test]
    fn a_sound_engine_has_its_own_cost_and_no_finding() {
        let costs = costs(Memory::Process, |_| 0.0);
        assert!((costs.quiet_seconds / CALL_SECONDS - 1.0).abs() < 0.03);
        assert!(costs.kinds.iter().all(|it| (it.cost - 1.0).abs() < 0.15 && !it.beyond_noise));
    }

    #[test]
    fn a_slow_path_is_found_with_its_cost() {
        let costs = costs(Memory::None, |it| if it.is_check() { 5.0 } else { 0.0 });
        assert_eq!(findings(&costs), [Kind::Checks]);
        assert!((costs.kinds[0].cost - 6.0).abs() < 0.3, "{}", costs.kinds[0].cost);
        // Of Kiwipete's 99,950 positions up to ply 3, 996 are in check.
        assert!((costs.kinds[0].share - 4980.0 / (99_950.0 + 4980.0)).abs() < 0.01);
    }

    /// It is dearest where there are two rooks, and so wherever castling is allowed.
    #[test]
    fn a_very_slow_path_that_fits_no_item_makes_no_second_finding() {
        let rooks = |it: &Position| {
            20.0 * it.pieces(it.side_to_move(), PieceKind::Rook).len().pow(2) as f64
        };
        assert_eq!(findings(&costs(Memory::None, rooks)), [Kind::Sliders]);
    }
}
