//! Runs the commands that the docs show, and compares the output.

use std::path::Path;

#[test]
fn the_docs_show_what_the_commands_print() {
    // Some commands name `perftwise` as their engine.
    let folder = Path::new(env!("CARGO_BIN_EXE_perftwise")).parent().unwrap();
    let cases = trycmd::TestCases::new();
    cases.env("PATH", folder.to_str().unwrap()).env("NO_COLOR", "1");
    cases.case("README.md").case("docs/*.md").case("docs/guide/*.md");
    if !crate::sweep::is_whole() {
        // Its `diagnose` counts five million nodes under every mistake.
        cases.skip("docs/debugging.md");
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    let folders = [".", "docs", "docs/guide", "perft-suites"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut links = 0;
    for page in folders
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
    {
        for rest in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            assert!(
                target.is_empty() || page.with_file_name(target).exists(),
                "{} links to {target}",
                page.display()
            );
            links += 1;
        }
    }
    assert!(links > 30);
}
