//! The shape that `docs/architecture.md` describes, read off the source.

use std::fs;
use std::path::{Path, PathBuf};

/// A folder of `src/`, and the feature that it needs.
struct Layer {
    name: String,
    feature: Option<String>,
}

/// In the order of `lib.rs`.
fn layers() -> Vec<Layer> {
    let (mut layers, mut feature) = (Vec::new(), None);
    for line in fs::read_to_string("src/lib.rs").unwrap().lines() {
        if let Some(name) = line.strip_prefix("mod ") {
            layers.push(Layer { name: name.replace(';', ""), feature: feature.take() });
        }
        feature = line.strip_prefix("#[cfg(feature = \"").map(|rest| rest.replace("\")]", ""));
    }
    let folders = fs::read_dir("src").unwrap().filter(|it| it.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count());
    layers
}

/// Each file in and below a folder, without its comments and its tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            found.push((path, code.collect::<Vec<_>>().join("\n")));
        }
    }
    assert!(!found.is_empty(), "{}", folder.display());
    found
}

impl Layer {
    fn sources(&self) -> Vec<(PathBuf, String)> {
        sources(&Path::new("src").join(&self.name))
    }
}

/// The word after each `prefix`.
fn words_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let is_end = |sign: char| !sign.is_alphanumeric() && sign != '_';
    code.split(prefix).skip(1).filter_map(move |rest| rest.split(is_end).next())
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let layers = layers();
    for (index, layer) in layers.iter().enumerate() {
        for (path, code) in layer.sources() {
            for used in words_after(&code, "crate::") {
                let is_later = layers[index + 1..].iter().any(|later| later.name == used);
                assert!(!is_later, "{} uses {used}", path.display());
            }
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let files = sources(Path::new("src"));
    let imports = |from: &Path, to: &Path| {
        let code = files.iter().find(|file| file.0 == from).map_or("", |file| &file.1);
        words_after(code, "super::").any(|name| from.with_file_name(format!("{name}.rs")) == to)
    };
    for (path, code) in &files {
        for name in words_after(code, "super::") {
            let sibling = path.with_file_name(format!("{name}.rs"));
            assert!(!imports(&sibling, path), "{} and {name}", path.display());
        }
    }
}

/// All of these compile for WebAssembly, and fail only when they are called.
#[test]
fn below_the_tool_there_is_no_terminal_process_file_or_clock() {
    let pure = layers().into_iter().filter(|layer| layer.feature.as_deref() != Some("cli"));
    for (path, code) in pure.flat_map(|layer| layer.sources()) {
        for module in words_after(&code, "std::") {
            // An empty name is a list in braces, which would hide them.
            let is_impure =
                ["", "env", "fs", "io", "net", "os", "path", "process", "time"].contains(&module);
            assert!(!is_impure, "{} uses std::{module}", path.display());
        }
        assert!(!code.contains("print!") && !code.contains("println!"), "{}", path.display());
    }
}

#[test]
fn only_the_command_line_speaks_of_flags() {
    let lower = layers().into_iter().filter(|layer| layer.name != "cli");
    // These write the command lines of other programs: Slurm, and the user's engine.
    let is_ours =
        |path: &Path| !["slurm.rs", "dialect.rs", "help.rs"].iter().any(|it| path.ends_with(it));
    for (path, code) in lower.flat_map(|it| it.sources()).filter(|it| is_ours(&it.0)) {
        let flag = words_after(&code, "--").find(|word| word.starts_with(char::is_lowercase));
        assert_eq!(flag, None, "{}", path.display());
    }
}
