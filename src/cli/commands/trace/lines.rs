//! Cuts a log of any size into lines. One thread reads them, and the other judges them.

use crate::cli::input;
use crate::files::encoding::without_utf16;
use crate::trace::{Batch, Reader};
use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

const CHUNK_BYTES: usize = 1 << 16;
const MAX_BATCHES: usize = 8;
/// A line with every list of the richest position has some 10,000.
const MAX_LINE_BYTES: usize = 1 << 20;
/// How soon `stop` is heard while the engine is silent.
const POLL: Duration = Duration::from_millis(50);

pub fn read(path: &Path, stop: &AtomicBool) -> io::Result<Reader> {
    let ((sender, batches), path) = (sync_channel(MAX_BATCHES), path.to_owned());
    let work = std::thread::Builder::new().spawn(move || cut(&path, &sender))?;
    let mut reader = Reader::default();
    while !stop.load(SeqCst) {
        match batches.recv_timeout(POLL) {
            Ok(batch) => reader.read_batch(&batch),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                reader.read_rest(&work.join().expect("reading does not panic")?);
                break;
            }
        }
    }
    Ok(reader)
}

/// Returns what follows the last line end.
fn cut(path: &Path, sender: &SyncSender<Batch>) -> io::Result<Vec<u8>> {
    let (mut input, mut buffer) = (without_utf16(input::open(path)?)?, vec![0; CHUNK_BYTES]);
    // The start of a line that goes on in the next chunk, and the byte before the present one.
    let (mut begun, mut last) = (Vec::new(), 0);
    loop {
        let chunk = match input.read(&mut buffer) {
            Ok(0) => return Ok(begun),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            length => &buffer[..length?],
        };
        let (mut batch, mut start) = (Batch::for_bytes(chunk.len()), 0);
        let mut latest = Cow::default();
        for end in memchr::memchr2_iter(b'\n', b'\r', chunk) {
            let before = end.checked_sub(1).map_or(last, |at| chunk[at]);
            if !begun.is_empty() {
                begun.extend_from_slice(&chunk[start..end]);
                latest = Cow::Owned(std::mem::take(&mut begun));
                batch.push(&latest);
            } else if start < end || [before, chunk[end]] != *b"\r\n" {
                latest = Cow::Borrowed(&chunk[start..end]);
                batch.push(&latest);
            }
            start = end + 1;
        }
        batch.end_with(&latest);
        begun.extend_from_slice(&chunk[start..]);
        last = chunk[chunk.len() - 1];
        if begun.len() > MAX_LINE_BYTES {
            let message = format!("a line is longer than the limit of {MAX_LINE_BYTES} bytes");
            return Err(io::Error::other(message));
        }
        sender.send(batch).map_err(|_| io::ErrorKind::Interrupted)?;
    }
}
