//! Where an engine's time goes, found by perft alone.
//!
//! `roots` makes positions that pull the kinds apart, and `work` counts what their trees hold. This
//! file times the engine on them, fits a cost to each item of work, and adds those up by kind.

mod roots;
mod work;

pub use work::Kind;

use super::regression::{Regression, Timing};
use super::study::Subject;
use super::timer::BenchError;
use crate::chess::Position;
use crate::chess::random::Random;
use crate::count::Monitor;
use crate::perft::perft;
use serde::Serialize;
use work::{ITEMS, Item, QUIET, Work};

/// For each kind, and as many that are quiet.
const TREES: usize = 24;
/// Each tree is timed again and again, and its shortest time is kept, until one of these is reached.
const MAX_ROUNDS: usize = 12;
const MAX_SECONDS: f64 = 20.0;
/// We walk each tree too, to count its work.
const MAX_CALLS: u128 = 300_000;

/// Sound engines of one method differ by up to this factor, so less is no finding.
pub const TOLERANCE: f64 = 1.4;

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
    /// Over a quiet position with as many pieces and moves.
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
            Kind::Sliders => (1.0, 1.0),
            Kind::Captures => (1.0, 1.0),
            Kind::Checks => (1.0, 1.0),
            Kind::Pins => (1.0, 1.0),
            Kind::Promotions => (1.0, 1.0),
            Kind::Castling => (1.0, 1.0),
            Kind::EnPassant => (1.0, 1.0),
        };
        bulk.map_or(f64::max(in_bulk, made), |bulk| if bulk { in_bulk } else { made })
    }
}

struct Tree {
    family: Option<Kind>,
    root: Position,
    depth: u32,
    work: Work,
    seconds: Option<f64>,
}

/// `rate` is the engine's nodes a second on the `positions` of its benchmark.
pub fn profile(
    subject: &mut Subject<'_>,
    rate: f64,
    positions: &[Position],
    monitor: &Monitor,
) -> Result<Costs, BenchError> {
    monitor.begin(1000);
    let mut trees = plant(subject, rate)?;
    time(subject, &mut trees, monitor)?;
    let timing = |tree: &Tree| Some((tree.work.amounts, tree.seconds?));
    let fit = Regression::of(&trees.iter().filter_map(timing).collect::<Vec<Timing<ITEMS>>>());
    if let Some(p) = std::env::var_os("PWDUMP") { std::fs::write(p, trees.iter().filter(|t| t.seconds.is_some()).map(|t| format!("{:?}|{}|{}|{}|{}|{:?}\n", t.family, t.root, t.depth, t.seconds.unwrap(), fit.seconds(&t.work.amounts), t.work.amounts)).collect::<String>()).unwrap(); }
    let family = |kind| {
        let is_member = |it: &&Tree| it.family == kind && it.depth > subject.timer.least_depth();
        Work::for_each_call(trees.iter().filter(is_member).map(|it| &it.work))
    };
    let quiet = family(None);
    let quiet_seconds = fit.seconds(&quiet.only(QUIET)).max(1e-12);
    let ordinary: Vec<_> =
        positions.iter().map(|it| Work::of_tree(it, 3 + u32::from(positions.len() < 10))).collect();
    let cost = |kind: Kind| {
        let rich = family(Some(kind));
        let (added, base) = (rich.only(kind.items()), fit.seconds(&rich.only(QUIET)));
        let base = base.max(quiet_seconds / 4.0) * rich.calls_of(kind);
        let (cost, noise) = ((1.0 + fit.seconds(&added) / base).max(0.0), fit.noise(&added) / base);
        let share = |work: &Work| {
            let of = |items| fit.seconds(&work.only(items)).max(0.0);
            let all = of(QUIET) + Kind::ALL.map(|it| of(it.items())).iter().sum::<f64>();
            of(kind.items()) / all.max(1e-12)
        };
        if std::env::var_os("PWDEBUG").is_some() { eprintln!("{kind:?} dens {:.2} moves {:.0} amounts {:?} costs {:?}", rich.calls_of(kind), rich[Item::Moves], kind.items().iter().map(|&i| (rich[i]*100.).round()/100.).collect::<Vec<_>>(), kind.items().iter().map(|&i| (fit.seconds(&rich.only(&[i]))/base*100.).round()/100.).collect::<Vec<_>>()); }
        let usual = kind.usual(subject.technique.bulk);
        Cost {
            kind,
            cost,
            noise,
            usual,
            excess: cost / usual,
            beyond_noise: cost - noise > TOLERANCE * usual,
            share: ordinary.iter().map(share).sum::<f64>() / ordinary.len() as f64,
        }
    };
    let mut kinds = Vec::from(Kind::ALL.map(cost));
    kinds.sort_by(|a, b| b.excess.total_cmp(&a.excess));
    Ok(Costs { kinds, quiet_seconds, quiet_moves: quiet[Item::Moves] })
}

/// The families take turns, so that a drift of the machine falls on all alike.
fn plant(subject: &mut Subject<'_>, rate: f64) -> Result<Vec<Tree>, BenchError> {
    let (random, least) = (&mut Random::new(0), subject.timer.least_depth());
    let overhead = subject.timer.overhead(&Position::start())?;
    let longest =
        (MAX_SECONDS / (8 * TREES) as f64).min(0.01_f64.max(100.0 * overhead)).max(3.0 * overhead);
    // No two lines meet within two plies, so at depth 3 a table saves nothing.
    let deepest = if subject.may_remember { 3 } else { 6 };
    let mut trees = Vec::new();
    for _ in 0..TREES {
        for family in Kind::ALL.map(Some).into_iter().chain([None]) {
            let root = roots::rich_in(family, random);
            let is_quick = |&depth: &u32| {
                perft(&root, depth - 1) <= MAX_CALLS && perft(&root, depth) as f64 / rate <= longest
            };
            let depth = (least + 2..=deepest).take_while(is_quick).last().unwrap_or(least + 1);
            // Some counts with next to no work tell what a query costs.
            for depth in [depth].into_iter().chain(random.one_in(6).then_some(least)) {
                let work = Work::of_tree(&root, depth);
                trees.push(Tree { family, root: root.clone(), depth, work, seconds: None });
            }
        }
    }
    Ok(trees)
}

fn time(
    subject: &mut Subject<'_>,
    trees: &mut [Tree],
    monitor: &Monitor,
) -> Result<(), BenchError> {
    let (mut spent, count) = (0.0, trees.len());
    for round in 0..MAX_ROUNDS {
        if round == 0 || subject.may_remember {
            subject.renew()?;
            spent += subject.warm_up_seconds;
        }
        for (index, Tree { root, depth, work, seconds, .. }) in trees.iter_mut().enumerate() {
            let turn = round * count + index;
            // With under half of the trees, there would be too few for the items.
            if spent > MAX_SECONDS && turn > count / 2 {
                return Ok(());
            }
            let taken = subject.timer.time(root, *depth, work.leaves)?;
            *seconds = Some(seconds.map_or(taken, |it| it.min(taken)));
            spent += taken;
            let done = (turn as f64 / (MAX_ROUNDS * count) as f64).max(spent / MAX_SECONDS);
            monitor.advance(((1000.0 * done) as u64).saturating_sub(monitor.progress().0));
        }
    }
    Ok(())
}
