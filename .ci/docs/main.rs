//! Runs the commands that the docs show with the release binary, and compares the output.
//! It is a package of its own, so that `cargo test` does not have to compile trycmd.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

fn main() -> std::io::Result<()> {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let folder = std::path::absolute("target/release")?;
    let program = folder.join(format!("perftwise{EXE_SUFFIX}"));
    // trycmd skips the commands of a program that it cannot find, and then passes.
    assert!(program.is_file(), "run `cargo build --release` first");

    let cases = trycmd::TestCases::new();
    cases.register_bin("perftwise", program);
    // Some commands name `perftwise` as their engine.
    cases.env("PATH", folder.to_string_lossy()).env("NO_COLOR", "1");
    cases.case("README.md").case("docs/*.md").case("docs/guide/*.md").run();
    Ok(())
}
