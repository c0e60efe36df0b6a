//! Cuts a log of any size into lines. A thread of its own reads it, so that the engine at the other
//! end of a pipe seldom waits, and Ctrl-C is heard while the engine is silent.

use crate::cli::input;
use crate::files::encoding::without_utf16;
use crate::trace::Reader;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

const CHUNK_BYTES: usize = 1 << 16;
const MAX_CHUNKS: usize = 16;
/// A line with every list of the richest position has some 10,000.
const MAX_LINE_BYTES: usize = 1 << 20;
const POLL: Duration = Duration::from_millis(50);

pub fn read(path: &Path, reader: &mut Reader, stop: &AtomicBool) -> io::Result<()> {
    let ((sender, chunks), path) = (sync_channel(MAX_CHUNKS), path.to_owned());
    std::thread::Builder::new()
        .spawn(move || pump(&path, &sender).map_err(|it| sender.send(Err(it))))?;
    // The start of a line that goes on in the next chunk, and the byte before the present one.
    let (mut begun, mut last) = (Vec::new(), 0);
    while !stop.load(SeqCst) {
        let chunk: Vec<u8> = match chunks.recv_timeout(POLL) {
            Ok(chunk) => chunk?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', &chunk) {
            let before = end.checked_sub(1).map_or(last, |at| chunk[at]);
            if !begun.is_empty() {
                begun.extend_from_slice(&chunk[start..end]);
                reader.read(&std::mem::take(&mut begun));
            } else if before != b'\r' || start < end {
                reader.read(&chunk[start..end]);
            }
            start = end + 1;
        }
        begun.extend_from_slice(&chunk[start..]);
        last = chunk[chunk.len() - 1];
        if begun.len() > MAX_LINE_BYTES {
            return Err(io::Error::other(format!(
                "a line is longer than the limit of {MAX_LINE_BYTES} bytes"
            )));
        }
    }
    reader.read_rest(&begun);
    Ok(())
}

fn pump(path: &Path, sender: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let (mut input, mut buffer) = (without_utf16(input::open(path)?)?, vec![0; CHUNK_BYTES]);
    loop {
        match input.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(length @ 1..) if sender.send(Ok(buffer[..length].to_vec())).is_ok() => {}
            end => return end.map(drop),
        }
    }
}
