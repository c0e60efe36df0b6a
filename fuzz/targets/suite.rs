//! Any bytes are read as a suite in every form, and the messages stay short.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::{Form, Suite, text_of};

fuzz_target!(|bytes: &[u8]| {
    for form in [None, Some(Form::ALL[bytes.len() % Form::ALL.len()])] {
        let suite = Suite::read("fuzz", &text_of(bytes).unwrap_or_default(), form, None);
        assert!(
            suite.unreadable.iter().all(|remark| remark.line > 0 && remark.message.len() <= 300)
        );
    }
});
