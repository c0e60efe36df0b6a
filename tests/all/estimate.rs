//! The estimator, against published counts.

use crate::sweep;
use perftwise::Position;
use perftwise::internals::{Estimator, Monitor, STANDARD_SIX};

fn interval(roots: &[Position], depth: u32, seed: u64, threads: usize) -> [u128; 3] {
    let estimate = Estimator::new(roots, depth, seed).draw(0, threads, &Monitor::default());
    estimate.unwrap().digits().map(|digits| digits.parse().unwrap())
}

/// The counts are from the Chess Programming Wiki, OEIS A048987 and OEIS A157851.
#[test]
fn the_interval_holds_the_count_about_19_times_in_20() {
    let named = |index: usize| vec![STANDARD_SIX[index].1.parse().unwrap()];
    let cases: [(Vec<Position>, u32, u128); 5] = [
        (named(0), 15, 2_015_099_950_053_364_471_960),
        (named(1), 6, 8_031_647_685),
        (named(2), 8, 3_009_794_393),
        (named(3), 6, 706_045_033),
        ((0..960).filter_map(Position::chess960).collect(), 8, 75_006_431_287_937),
    ];
    let (runs, mut misses) = (sweep::cases(800), 0);
    for (seed, (roots, depth, nodes)) in (0..).zip(cases.iter().cycle().take(runs)) {
        let [low, _, high] = interval(roots, *depth, seed, 2);
        assert!(high - low < nodes / 5, "{low} to {high} for {nodes}");
        misses += usize::from(!(low..=high).contains(nodes));
    }
    // Three standard deviations, either way.
    let (expected, slack) = (0.05 * runs as f64, 3.0 * (0.05 * 0.95 * runs as f64).sqrt());
    assert!((misses as f64 - expected).abs() < slack, "{misses} of {runs}");
}

#[test]
fn a_small_tree_is_counted_and_a_seed_gives_the_same_on_any_threads() {
    let start = [Position::start()];
    for (depth, nodes) in [(0, 1), (1, 20), (2, 400), (3, 8902)] {
        assert_eq!(interval(&start, depth, 1, 1), [nodes; 3]);
    }
    let mated = ["rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3".parse().unwrap()];
    assert_eq!(interval(&mated, 9, 1, 1), [0; 3]);
    assert_eq!(interval(&start, 9, 7, 1), interval(&start, 9, 7, 3));
    assert_ne!(interval(&start, 9, 7, 1), interval(&start, 9, 8, 1));
}
