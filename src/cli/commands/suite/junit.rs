//! The results as JUnit XML, which CI systems show as tests.

use super::causes::place;
use super::report::{Checked, Part};
use crate::cli::style::defused;
use crate::suite::Outcome;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;

pub fn document(report: &Checked<'_>) -> Vec<u8> {
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
    let mut write = || {
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let root = writer.create_element("testsuites").with_attributes([
            ("name", "perftwise"),
            ("time", &format!("{:.3}", report.summary.seconds)),
        ]);
        root.write_inner_content(|writer| {
            report.suites.iter().try_for_each(|part| suite(writer, report, part))
        })
        .map(drop)
    };
    write().expect("writing to memory cannot fail");
    writer.into_inner()
}

fn suite(writer: &mut Writer<Vec<u8>>, report: &Checked<'_>, part: &Part<'_>) -> io::Result<()> {
    let Part { suite, entries, score, .. } = part;
    let counts = [
        ("tests", entries.len() + score.unreadable),
        ("failures", score.failed),
        ("errors", score.errors + score.unreadable),
        ("skipped", score.skipped),
    ];
    let counts = counts.map(|(name, count)| (name, count.to_string()));
    let element = writer.create_element("testsuite").with_attribute(("name", &*clean(&suite.name)));
    element
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|writer| {
            for entry in *entries {
                let details = report.details(entry).render(false);
                let problem = match &entry.outcome {
                    Outcome::Passed => None,
                    Outcome::Failed { check, actual } => Some((
                        "failure",
                        format!(
                            "depth {}: expected {}, counted {actual}",
                            check.depth, check.nodes
                        ),
                    )),
                    Outcome::Error { .. } => {
                        Some(("error", details.lines().next().unwrap_or_default().to_owned()))
                    }
                    Outcome::Skipped(_) => Some(("skipped", details.clone())),
                };
                case(writer, &suite.name, &place(entry), problem, &details)?;
            }
            suite.unreadable.iter().try_for_each(|line| {
                case(
                    writer,
                    &suite.name,
                    &format!("{}:{}", suite.name, line.line),
                    Some(("error", line.message.clone())),
                    "",
                )
            })
        })?;
    Ok(())
}

fn case(
    writer: &mut Writer<Vec<u8>>,
    suite: &str,
    name: &str,
    problem: Option<(&str, String)>,
    details: &str,
) -> io::Result<()> {
    let element = writer
        .create_element("testcase")
        .with_attributes([("classname", &*clean(suite)), ("name", &*clean(name))]);
    let Some((tag, message)) = problem else { return element.write_empty().map(drop) };
    let inner = |writer: &mut Writer<Vec<u8>>| {
        let element = writer.create_element(tag).with_attribute(("message", &*clean(&message)));
        element.write_text_content(BytesText::new(&clean(details))).map(drop)
    };
    element.write_inner_content(inner).map(drop)
}

/// The writer escapes markup. This removes the characters that XML cannot hold at all.
fn clean(text: &str) -> String {
    defused(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
