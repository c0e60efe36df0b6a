//! The results as JUnit XML, which CI systems show as tests.

use super::causes::place;
use super::report::{Checked, Part};
use crate::cli::console::Console;
use crate::cli::failure::{Failure, Result};
use crate::cli::files::Destination;
use crate::cli::kind::Kind;
use crate::cli::style::defused;
use crate::suite::CaseResult;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;
use std::path::Path;

/// The file for the report. However the run ends, no earlier report is left in it to pass for this one.
pub struct Junit(Destination);

struct TestSuite<'a> {
    name: &'a str,
    cases: Vec<TestCase>,
}

struct TestCase {
    name: String,
    seconds: f64,
    /// `failure`, `error` or `skipped`, and its message.
    problem: Option<(&'static str, String)>,
    details: String,
}

impl Junit {
    pub fn begin(path: &Path, console: &Console) -> Result<Junit> {
        let junit = Junit(console.files.destination(path, &Kind::REPORT)?);
        if junit.0.is_file() {
            junit.write(0.0, &[of_the_run(&["the run did not finish".to_owned()])])?;
            console.files.protect(path);
        }
        Ok(junit)
    }

    pub fn abort(&self, failure: &Failure) -> Result {
        let Failure::Error { message, .. } = failure else { return Ok(()) };
        self.write(0.0, &[of_the_run(&[message.render(false)])])
    }

    /// `errors` are those that belong to no line of a suite.
    pub fn finish(&self, report: &Checked<'_>, errors: &[String]) -> Result {
        let mut suites: Vec<_> = report.suites.iter().map(|part| of_part(report, part)).collect();
        suites.extend((!errors.is_empty()).then(|| of_the_run(errors)));
        self.write(report.summary.seconds, &suites)
    }

    fn write(&self, seconds: f64, suites: &[TestSuite<'_>]) -> Result {
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
        let mut write = || {
            writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
            let attributes = [("name", "perftwise"), ("time", &time(seconds))];
            let root = writer.create_element("testsuites").with_attributes(attributes);
            root.write_inner_content(|writer| suites.iter().try_for_each(|it| it.write(writer)))
                .map(drop)
        };
        write().expect("writing to memory cannot fail");
        writer.get_mut().push(b'\n');
        self.0.write(writer.get_ref())
    }
}

fn error(name: String, text: &str) -> TestCase {
    let problem = Some(("error", text.lines().next().unwrap_or_default().to_owned()));
    TestCase { name, seconds: 0.0, problem, details: text.to_owned() }
}

fn of_the_run(errors: &[String]) -> TestSuite<'static> {
    let cases = errors.iter().map(|text| error("the run".to_owned(), text)).collect();
    TestSuite { name: "perftwise", cases }
}

fn of_part<'a>(report: &Checked<'_>, &Part { suite, entries, .. }: &Part<'a>) -> TestSuite<'a> {
    let positions = entries.iter().map(|entry| {
        let details = report.details(entry).render(false);
        let problem = match &entry.outcome {
            CaseResult::Passed => None,
            CaseResult::Failed(mismatch) => Some(("failure", super::report::describe(mismatch))),
            CaseResult::Error { .. } => error(String::new(), &details).problem,
            CaseResult::Skipped(_) => Some(("skipped", details.clone())),
        };
        TestCase { name: place(entry), seconds: entry.seconds, problem, details }
    });
    let unreadable = suite.unreadable.iter();
    let lines = unreadable.map(|it| error(format!("{}:{}", suite.name, it.line), &it.message));
    TestSuite { name: &suite.name, cases: positions.chain(lines).collect() }
}

impl TestSuite<'_> {
    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let count = |tag: &str| {
            let problems = self.cases.iter().filter_map(|case| case.problem.as_ref());
            problems.filter(|problem| problem.0 == tag).count().to_string()
        };
        let name = clean(self.name);
        let element = writer.create_element("testsuite").with_attributes([
            ("name", &*name),
            ("tests", &self.cases.len().to_string()),
            ("failures", &count("failure")),
            ("errors", &count("error")),
            ("skipped", &count("skipped")),
            ("time", &time(self.cases.iter().map(|case| case.seconds).sum())),
        ]);
        let cases = |writer: &mut _| self.cases.iter().try_for_each(|it| it.write(&name, writer));
        element.write_inner_content(cases).map(drop)
    }
}

impl TestCase {
    fn write(&self, suite: &str, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let element = writer.create_element("testcase").with_attributes([
            ("classname", suite),
            ("name", &clean(&self.name)),
            ("time", &time(self.seconds)),
        ]);
        let Some((tag, message)) = &self.problem else { return element.write_empty().map(drop) };
        let inner = |writer: &mut Writer<Vec<u8>>| {
            let element = writer.create_element(*tag).with_attribute(("message", &*clean(message)));
            element.write_text_content(BytesText::new(&clean(&self.details))).map(drop)
        };
        element.write_inner_content(inner).map(drop)
    }
}

/// Jenkins's schema allows three decimals. A sum of nothing is -0.
fn time(seconds: f64) -> String {
    format!("{:.3}", seconds.abs())
}

/// The writer escapes markup. This removes the characters that XML cannot hold at all.
fn clean(text: &str) -> String {
    defused(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
