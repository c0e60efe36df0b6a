//! `suite --list`

use crate::check::suite::{Bundled, Limits, Suite};
use crate::cli::console::Console;
use crate::cli::failure::Result;
use crate::cli::table::{Align, table};
use crate::number::grouped;
use serde_json::json;

pub fn run(suites: &[Suite], limits: Limits, console: &Console) -> Result {
    let (mut rows, mut objects) = (Vec::new(), Vec::new());
    for suite in suites {
        let checks =
            || suite.cases.iter().flat_map(|case| &case.checks).filter(|check| limits.allow(check));
        let nodes = checks().map(|check| check.nodes).fold(0, u128::saturating_add);
        let summary = Bundled::ALL
            .iter()
            .find(|bundled| bundled.name == suite.name)
            .map_or("", |bundled| bundled.summary);
        let (name, positions) = (&suite.name, suite.cases.len());
        rows.push(vec![name.clone(), positions.to_string(), grouped(nodes), summary.to_owned()]);
        objects.push(json!({ "name": name, "form": suite.form.name(), "positions": positions, "checks": checks().count(), "nodes": nodes.to_string() }));
    }
    let columns = [
        ("suite", Align::Left),
        ("positions", Align::Right),
        ("nodes", Align::Right),
        ("", Align::Left),
    ];
    console.print(table(&columns, &rows))?;
    console.json(|| json!({ "suites": objects }))
}
