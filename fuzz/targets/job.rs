//! Job files, with a checksum that is right, so that the fuzzer gets past it. And saved benchmarks.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::Variant;
use perftwise::internals::{Manifest, Receipt, SavedBench, Unit, seal};

fuzz_target!(|text: &str| {
    let _ = (Receipt::read(text.as_bytes()), SavedBench::read(text.as_bytes()));
    let _ = Unit::read(seal("unit", text).text.as_bytes(), Variant::Chess960);
    if let Ok((manifest, _)) = Manifest::read(seal("job", text).text.as_bytes()) {
        assert_eq!(
            Manifest::read(manifest.seal().text.as_bytes()).unwrap().0.units,
            manifest.units
        );
    }
    if let Ok(receipt) = Receipt::read(seal("result", text).text.as_bytes()) {
        assert_eq!(Receipt::read(receipt.seal().text.as_bytes()).unwrap().nodes, receipt.nodes);
    }
});
