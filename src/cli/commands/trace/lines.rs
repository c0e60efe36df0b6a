//! Cuts a log of any size into lines.

use crate::cli::input;
use crate::count::lock;
use crate::files::encoding::without_utf16;
use crate::trace::Reader;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const CHUNK_BYTES: usize = 1 << 16;
/// A line with every list of the richest position has some 10,000.
const MAX_LINE_BYTES: usize = 1 << 20;
const POLL: Duration = Duration::from_millis(50);

/// A thread of its own does the work, so that `stop` is heard while the engine is silent.
pub fn read(path: &Path, stop: &Arc<AtomicBool>) -> io::Result<Reader> {
    let (reader, (sender, outcome)) = (Arc::new(Mutex::new(Reader::default())), channel());
    let (path, shared, flag) = (path.to_owned(), Arc::clone(&reader), Arc::clone(stop));
    std::thread::Builder::new().spawn(move || sender.send(feed(&path, &shared, &flag)))?;
    while !stop.load(SeqCst) {
        match outcome.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => continue,
            outcome => outcome.map_err(io::Error::other)??,
        }
        break;
    }
    Ok(std::mem::take(&mut *lock(&reader)))
}

fn feed(path: &Path, reader: &Mutex<Reader>, stop: &AtomicBool) -> io::Result<()> {
    let (mut input, mut buffer) = (without_utf16(input::open(path)?)?, vec![0; CHUNK_BYTES]);
    // The start of a line that goes on in the next chunk, and the byte before the present one.
    let (mut begun, mut last) = (Vec::new(), 0);
    while !stop.load(SeqCst) {
        let chunk = match input.read(&mut buffer) {
            Ok(0) => break,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            length => &buffer[..length?],
        };
        let (mut reader, mut start) = (lock(reader), 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', chunk) {
            let before = end.checked_sub(1).map_or(last, |at| chunk[at]);
            if !begun.is_empty() {
                begun.extend_from_slice(&chunk[start..end]);
                reader.read(&std::mem::take(&mut begun));
            } else if start < end || [before, chunk[end]] != *b"\r\n" {
                reader.read(&chunk[start..end]);
            }
            start = end + 1;
        }
        begun.extend_from_slice(&chunk[start..]);
        last = chunk[chunk.len() - 1];
        if begun.len() > MAX_LINE_BYTES {
            let message = format!("a line is longer than the limit of {MAX_LINE_BYTES} bytes");
            return Err(io::Error::other(message));
        }
    }
    lock(reader).read_rest(&begun);
    Ok(())
}
