//! Job files, with a checksum that is right, so that the fuzzer gets past it. And saved benchmarks.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::Position;
use perftwise::internals::{Cone, Gathers, Manifest, SavedBench, Task, Unit, UnitResult, frame};

fuzz_target!(|text: &str| {
    let _ = (UnitResult::read(text.as_bytes()), SavedBench::read(text.as_bytes()));
    let root = Position::chess960(0).unwrap();
    let task = Task { roots: vec![root.clone()], depth: 9, gathers: Gathers::default() };
    let _ = Unit::read(frame("unit", 1, text).text.as_bytes(), &task);
    if let Ok((Unit::Slices(slices), _)) = Unit::read(frame("unit", 3, text).text.as_bytes(), &task)
    {
        for (_, slice) in slices {
            let cone = Cone::new(&slice);
            assert!(cone.admits(&root, 6) || !cone.admits(&root, 4));
        }
    }
    if let Ok((manifest, _)) = Manifest::read(frame("job", 2, text).text.as_bytes()) {
        assert_eq!(
            Manifest::read(manifest.frame().text.as_bytes()).unwrap().0.units,
            manifest.units
        );
    }
    if let Ok(result) = UnitResult::read(frame("result", 2, text).text.as_bytes()) {
        assert_eq!(UnitResult::read(result.frame().text.as_bytes()).unwrap().count, result.count);
    }
});
