//! Which program the first word of a command means.

use super::Cause;
use std::path::Path;

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

/// What runs a file with this extension.
const INTERPRETERS: [(&str, &str); 11] = [
    ("py", PYTHON),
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

/// The words to run. A file in the current folder comes before a program on the PATH, as nobody
/// means to test another engine of the same name, and a script gets its interpreter.
pub fn resolve(words: &[String]) -> Result<Vec<String>, Cause> {
    let with_suffix = format!("{}{}", words[0], std::env::consts::EXE_SUFFIX);
    let Some(file) = [&words[0], &with_suffix].into_iter().map(Path::new).find(|it| it.is_file())
    else {
        return Ok(words.to_vec());
    };
    let is_bare = file.components().count() == 1;
    let path = if is_bare { Path::new(".").join(file) } else { file.to_owned() };
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let interpreter = INTERPRETERS.iter().find(|it| it.0 == extension).map(|it| it.1);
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
