//! The shape that `docs/architecture.md` describes, read off the source.

use std::collections::BTreeMap;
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
pub fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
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

/// The modules beside it that a file or a folder names, by `super::` or by their whole path.
fn siblings_used_by(module: &Path) -> Vec<PathBuf> {
    let folder = module.parent().unwrap();
    let names: Vec<_> = folder.iter().skip(1).map(|it| it.to_str().unwrap()).collect();
    let whole_path = format!("crate::{}::", names.join("::"));
    let is_own = |path: &Path| path.with_extension("") == module || path.starts_with(module);
    let mut used = Vec::new();
    for (path, code) in sources(folder).into_iter().filter(|it| is_own(&it.0)) {
        let levels =
            path.iter().count() - folder.iter().count() - usize::from(path.ends_with("mod.rs"));
        for rest in
            [&whole_path, &"super::".repeat(levels)].iter().flat_map(|it| code.split(*it).skip(1))
        {
            let list = rest.strip_prefix('{').and_then(|it| it.split(';').next());
            let items = list.map_or(vec![rest], |list| list.split(',').collect());
            let first_word = |item: &str| {
                words_after(&format!("@{}", item.trim()), "@").next().map(|it| folder.join(it))
            };
            used.extend(items.into_iter().filter_map(first_word));
        }
    }
    used.retain(|it| {
        it.parent() == Some(folder)
            && it != module
            && (it.is_dir() || it.with_extension("rs").is_file())
    });
    used
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let module_of = |path: PathBuf| {
        if path.ends_with("mod.rs") {
            path.parent().unwrap().to_owned()
        } else {
            path.with_extension("")
        }
    };
    let modules = sources(Path::new("src"))
        .into_iter()
        .map(|it| module_of(it.0))
        .filter(|it| it.iter().count() > 2);
    let mut left: BTreeMap<_, _> = modules.map(|it| (it.clone(), siblings_used_by(&it))).collect();
    assert!(left[Path::new("src/perft/kernel")].contains(&"src/perft/stats".into()));
    // What uses nothing that is left is in no circle.
    while let Some(free) = left.iter().find(|it| it.1.iter().all(|used| !left.contains_key(used))) {
        left.remove(&free.0.clone());
    }
    assert!(left.is_empty(), "{left:#?}");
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
