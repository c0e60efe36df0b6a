//! Which program the first word of a command means.

use super::Cause;
use super::shell::Shell;
use std::path::{Path, PathBuf};

/// The first of these that is on the PATH runs a `.py`. Many installs on Windows lack `py`.
const PYTHONS: &[&str] =
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

/// What runs a file with another extension.
const INTERPRETERS: [(&str, &str); 10] = [
    ("js", "node"),
    ("mjs", "node"),
    ("cjs", "node"),
    ("jar", "java -jar"),
    ("java", "java"),
    ("dll", "dotnet"),
    ("sh", "sh"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("lua", "lua"),
];

const COMPILED: [&str; 8] = ["c", "cc", "cpp", "cxx", "cs", "go", "rs", "zig"];

/// What may be left off a program's name. On Windows `gradlew.bat` is meant, and not `gradlew`.
const SUFFIXES: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat", ""] } else { &[""] };

/// The words of a command, or `None` if a quote is not closed. If it starts with the path of a
/// file, that is taken as it stands, so blanks and apostrophes in it need no second pair of quotes.
pub fn words_of(command: &str) -> Option<Vec<String>> {
    let mut ends = [command.len()].into_iter().chain(command.match_indices(' ').map(|it| it.0));
    let end = ends.find(|&end| program_file(Path::new(&command[..end])).is_some());
    let (program, arguments) = command.split_at(end.unwrap_or(0));
    Some(end.map(|_| program.to_owned()).into_iter().chain(Shell::HERE.split(arguments)?).collect())
}

fn program_file(name: &Path) -> Option<PathBuf> {
    let with = |suffix: &&str| PathBuf::from(format!("{}{suffix}", name.display()));
    SUFFIXES.iter().map(with).find(|file| file.is_file())
}

fn on_path(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path).find_map(|folder| program_file(&folder.join(name)))
}

/// Windows looks on the PATH only for an `.exe`, but `npx` and `mvn` are batch files.
fn batch_file_on_path(name: &str) -> Option<PathBuf> {
    let file = on_path(name)?;
    (cfg!(windows) && file.extension().is_some_and(|it| it == "cmd" || it == "bat")).then_some(file)
}

/// The words to run. A file in the current folder comes before a program on the PATH, as nobody
/// means to test another engine of the same name, and a script gets its interpreter.
pub fn resolve(words: &[String]) -> Result<Vec<String>, Cause> {
    let file = program_file(Path::new(&words[0])).or_else(|| batch_file_on_path(&words[0]));
    let Some(file) = file.as_deref() else { return Ok(words.to_vec()) };
    let is_bare = file.components().count() == 1;
    let path = if is_bare { Path::new(".").join(file) } else { file.to_owned() };
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let interpreter = match &*extension {
        "py" => PYTHONS.iter().find(|name| on_path(name).is_some()).or(PYTHONS.first()).copied(),
        _ => INTERPRETERS.iter().find(|it| it.0 == extension).map(|it| it.1),
    };
    let before = match interpreter {
        _ if COMPILED.contains(&&*extension) => return Err(Cause::Source(words[0].clone())),
        // Its first line may name a better one, such as that of a virtual environment.
        Some(_) if is_executable(file) && has_shebang(file) => "",
        Some(interpreter) => interpreter,
        None if cfg!(unix) && !is_executable(file) => {
            return Err(Cause::NotExecutable(words[0].clone()));
        }
        None => "",
    };
    let program = before.split_whitespace().map(str::to_owned).chain([path.display().to_string()]);
    Ok(program.chain(words[1..].iter().cloned()).collect())
}

/// A first line that was saved on Windows names a program that does not exist.
fn has_shebang(file: &Path) -> bool {
    let first_line = |text: &str| text.split('\n').next().map(str::to_owned);
    let line = std::fs::read_to_string(file).ok().and_then(|text| first_line(&text));
    line.is_some_and(|line| line.starts_with("#!") && !line.ends_with('\r'))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|it| it.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_file: &Path) -> bool {
    false
}
