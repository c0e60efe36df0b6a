//! Compares two public APIs, given as rustdoc's JSON: the release's, and then the present one.

use std::collections::BTreeSet;
use std::error::Error;
use std::process::ExitCode;

/// Each public item, field, variant and trait implementation, with its whole signature.
fn items(json: &str) -> Result<BTreeSet<String>, public_api::Error> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    Ok(api.items().map(ToString::to_string).collect())
}

/// Whether a new item is a variant, or a field of one, that a user's `match` does not expect.
fn breaks_a_match(item: &str, released: &BTreeSet<String>) -> bool {
    let exhaustive = released.iter().filter(|line| !line.contains("#[non_exhaustive]"));
    let mut enums = exhaustive.filter_map(|line| Some(line.split_once("pub enum ")?.1));
    enums.any(|name| item.contains(&format!("pub {name}::")))
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let [_, released, present] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: perftwise-api RELEASED.json PRESENT.json".into());
    };
    let (released, present) = (items(released)?, items(present)?);
    let lost = released.difference(&present).map(|item| format!("gone or changed: {item}"));
    let added = present.difference(&released).filter(|item| breaks_a_match(item, &released));
    let breaks: Vec<_> = lost.chain(added.map(|item| format!("new variant: {item}"))).collect();
    for line in &breaks {
        println!("{line}");
    }
    println!("{} items released, {} now, {} breaks", released.len(), present.len(), breaks.len());
    Ok(if breaks.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
