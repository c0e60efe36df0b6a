//! `suite --list`

use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use crate::cli::json::AsText;
use crate::cli::table::{Align, cells, table};
use crate::suite::{Limits, Suite};
use crate::text::Bundled;
use crate::text::number::grouped;
use serde::Serialize;

#[derive(Serialize)]
pub struct Listing<'a> {
    suites: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    form: &'static str,
    positions: usize,
    checks: usize,
    nodes: AsText<u128>,
}

impl<'a> Listing<'a> {
    pub fn new(suites: &'a [Suite], limits: Limits) -> Listing<'a> {
        let listed = |suite: &'a Suite| {
            let checks = || {
                suite.cases.iter().flat_map(|case| &case.checks).filter(|check| limits.allow(check))
            };
            Listed {
                name: &suite.name,
                form: suite.form.name(),
                positions: suite.cases.len(),
                checks: checks().count(),
                nodes: AsText(checks().map(|check| check.nodes).fold(0, u128::saturating_add)),
            }
        };
        Listing { suites: suites.iter().map(listed).collect() }
    }
}

impl Report for Listing<'_> {
    fn print(&self, console: &Console) -> Result {
        let row = |&Listed { name, positions, nodes, .. }: &Listed<'_>| {
            let bundled = Bundled::ALL.iter().find(|bundled| bundled.name == name);
            let summary = bundled.map_or("", |bundled| bundled.summary);
            cells([name, &positions.to_string(), &grouped(nodes.0), summary])
        };
        let columns = [
            ("suite", Align::Left),
            ("positions", Align::Right),
            ("nodes", Align::Right),
            ("", Align::Left),
        ];
        console.print(table(&columns, &self.suites.iter().map(row).collect::<Vec<_>>()))
    }
}
