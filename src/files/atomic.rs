//! Writing a file whole or not at all.
//!
//! The content goes to a draft in the same folder, which then takes the file's name in one step.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Once this returns, the file survives a power cut. Until then, any old one is untouched.
pub fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    let draft = draft(path, content)?;
    if let Ok(old) = path.metadata() {
        // Not every file system has permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.persist(path)?;
    sync_folder(folder_of(path));
    Ok(())
}

/// Finds out now whether the place can be written and has room, so that long work does not end in
/// a refusal.
pub fn try_place(path: &Path) -> io::Result<()> {
    draft(path, b"\n").map(drop)
}

/// Makes the names in a folder durable. Windows and some network file systems have no way to ask.
pub fn sync_folder(folder: &Path) {
    let _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
}

fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    // Opened in the ordinary way, so that it gets the ordinary permissions.
    let open = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new().prefix(".draft-").make_in(folder_of(path), open)?;
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
