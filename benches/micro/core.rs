//! The building blocks, one at a time: `cargo bench`. `ratios.py` has the headline figures.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use perftwise::internals::{
    Board, Counter, Kernel, Laws, Method, Monitor, Random, STANDARD_SIX, Settings,
};
use perftwise::{Bitboard, Position, Square, attacks};
use std::hint::black_box;

fn positions() -> [Position; 6] {
    STANDARD_SIX.map(|(_, fen)| fen.parse().unwrap())
}

fn sliding_attacks(criterion: &mut Criterion) {
    let mut random = Random::new(1);
    let cases: Vec<_> = (0..1024)
        .map(|index| (Square::ALL[index % 64], Bitboard::from_bits(random.bits() & random.bits())))
        .collect();
    let mut group = criterion.benchmark_group("attacks");
    group.throughput(Throughput::Elements(cases.len() as u64));
    let mut bench = |name, look_up: fn(Square, Bitboard) -> Bitboard| {
        let all = || {
            black_box(&cases)
                .iter()
                .fold(Bitboard::EMPTY, |all, &(from, blockers)| all ^ look_up(from, blockers))
        };
        group.bench_function(name, |bencher| bencher.iter(all));
    };
    bench("bishop", attacks::bishop);
    bench("rook", attacks::rook);
}

fn generation(criterion: &mut Criterion) {
    let positions = positions();
    let mut boards = positions.each_ref().map(Board::from);
    let mut group = criterion.benchmark_group("generate");
    group.throughput(Throughput::Elements(6));
    group.bench_function("count", |bencher| {
        bencher.iter(|| black_box(&positions).each_ref().map(Position::count_moves))
    });
    group.bench_function("list", |bencher| {
        bencher.iter(|| {
            black_box(&positions)
                .each_ref()
                .map(|position| black_box(&position.legal_moves()).len())
        });
    });
    group.bench_function("0x88", |bencher| {
        bencher.iter(|| boards.each_mut().map(|board| board.legal_moves(&Laws)))
    });
}

fn make_and_unmake(criterion: &mut Criterion) {
    let [_, mut kiwipete, ..] = positions();
    let moves = kiwipete.legal_moves();
    let mut group = criterion.benchmark_group("make");
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("kiwipete", |bencher| {
        bencher.iter(|| {
            for &mv in black_box(&moves) {
                let undo = kiwipete.make(mv);
                black_box(&mut kiwipete).unmake(undo);
            }
        });
    });
}

fn perft(criterion: &mut Criterion) {
    let [_, kiwipete, ..] = positions();
    let mut group = criterion.benchmark_group("perft 4 kiwipete");
    group.throughput(Throughput::Elements(4_085_603)).sample_size(20);
    let slow = [Method::Mailbox, Method::Make, Method::Bulk].map(|method| (method, Kernel::Scalar));
    for (method, kernel) in
        slow.into_iter().chain(Kernel::available().map(|kernel| (Method::Fastest, kernel)))
    {
        let counter: Counter =
            Counter::new(Settings { method, kernel, ..Settings::default() }).unwrap();
        group.bench_function(format!("{method} {}", kernel.name()), |bencher| {
            bencher.iter(|| {
                assert_eq!(counter.count(&kiwipete, 4, &Monitor::default()), Ok(4_085_603))
            });
        });
    }
}

criterion_group!(benches, sliding_attacks, generation, make_and_unmake, perft);
criterion_main!(benches);
