//! The names that flags take for the types of the layers below, which know nothing of clap.

use crate::engine::Dialect;
use crate::perft::Method;
use crate::suite::Form;
use crate::teach::course::Lesson;
use crate::teach::train::Drill;
use clap::ValueEnum;
use clap::builder::PossibleValue;

/// `$title` gives a value's name and its line of help.
macro_rules! values {
    ($type:ty, $title:expr) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [$type] {
                &<$type>::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                let (name, help) = $title(*self);
                Some(PossibleValue::new(name).help(help))
            }
        }
    };
}

values!(Dialect, Dialect::title);
values!(Drill, Drill::title);
values!(Lesson, Lesson::title);
values!(Form, |form: Form| (form.name(), form.example()));
values!(Method, |method| match method {
    Method::Mailbox => ("mailbox", "0x88 board: make, test for check, unmake"),
    Method::Make => ("make", "bitboards: every leaf is made and unmade"),
    Method::Bulk => ("bulk", "the last ply is counted, not made"),
    Method::Fastest => ("fastest", "vector kernels"),
});
