//! What a path leads to, and so how it may be written.

use super::atomic;
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Equal for all the ways to reach one plain file: by any spelling or link, or as a standard stream.
#[derive(PartialEq)]
pub struct Identity(Handle);

impl Identity {
    /// Only a plain file can be lost, and to open a pipe is to wait for it.
    pub fn of(path: &Path) -> Option<Identity> {
        path.is_file().then(|| Identity::plain(Handle::from_path(path)))?
    }

    pub fn of_stdin() -> Option<Identity> {
        Identity::plain(Handle::stdin())
    }

    pub fn of_stdout() -> Option<Identity> {
        Identity::plain(Handle::stdout())
    }

    fn plain(handle: io::Result<Handle>) -> Option<Identity> {
        handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file())).map(Identity)
    }
}

pub enum Target {
    /// Replaced as a whole. Through a symbolic link, this is the file that it points to.
    File(PathBuf),
    /// A device, a pipe or something that the shell has opened. It is only added to.
    Stream(PathBuf),
    /// The file that one of these goes to. Opened again, it would be written over from its start.
    Stdout,
    Stderr,
}

impl Target {
    pub fn of(path: &Path) -> Target {
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let first = std::path::absolute(path).unwrap_or(path.to_owned());
        let mut links: Vec<_> =
            std::iter::successors(Some(first), follow).take(MAX_LINKS).collect();
        match Identity::of(path) {
            file @ Some(_) if file == Identity::of_stdout() => Target::Stdout,
            file @ Some(_) if file == Identity::plain(Handle::stderr()) => Target::Stderr,
            _ if links.iter().any(|link| is_stream(link)) => Target::Stream(path.to_owned()),
            _ => Target::File(links.pop().expect("the path itself")),
        }
    }

    /// Finds out now whether it can be written, so that long work does not end in a refusal.
    pub fn try_place(&self) -> io::Result<()> {
        match self {
            Target::File(path) if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Target::File(path) => atomic::try_place(path),
            _ => Ok(()),
        }
    }

    /// A file gets all of it or none.
    pub fn write(&self, content: &[u8]) -> io::Result<()> {
        match self {
            Target::File(path) => atomic::write(path, content),
            _ => self.open().and_then(|mut it| it.write_all(content).and_then(|()| it.flush())),
        }
    }

    /// For what is written bit by bit.
    pub fn open(&self) -> io::Result<Box<dyn Write + Send>> {
        Ok(match self {
            Target::File(path) => Box::new(File::create(path)?),
            Target::Stream(path) => Box::new(OpenOptions::new().append(true).open(path)?),
            Target::Stdout => Box::new(io::stdout()),
            Target::Stderr => Box::new(io::stderr()),
        })
    }
}

fn is_stream(path: &Path) -> bool {
    let folder = path.parent().and_then(|it| it.canonicalize().ok()).unwrap_or_default();
    let is_descriptor =
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"));
    // Made absolute on Windows, `NUL` is `\\.\NUL`.
    let is_device = path.as_os_str().as_encoded_bytes().starts_with(br"\\.\");
    is_descriptor || is_device || (path.exists() && !path.is_file() && !path.is_dir())
}
