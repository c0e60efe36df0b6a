//! The progress bar, which appears only once a run has proved long.

use super::console::Console;
use crate::number::about;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(150);
const STEPS: u64 = 1000;

/// The bar on the screen. It is global so that Ctrl-C and messages can move it out of the way.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, showing how far it is by `fraction`, which goes from 0 to 1.
pub fn with_progress<R>(
    console: &Console,
    label: &str,
    fraction: impl Fn() -> f64 + Send,
    work: impl FnOnce() -> R,
) -> R {
    let Some(colored) = console.progress_color() else { return work() };
    let template = format!(
        "{{prefix}} [{{bar:30{}}}] {{percent:>3}}%  {{msg}}",
        if colored { ".cyan" } else { "" }
    );
    let style = ProgressStyle::with_template(&template)
        .expect("a valid template")
        .progress_chars(if console.options.ascii { "=> " } else { "█▌ " });
    let (finished, finish) = channel::<()>();
    thread::scope(|scope| {
        let draw = move || {
            let start = Instant::now();
            while finish.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if start.elapsed() >= PATIENCE {
                    let (done, elapsed) =
                        (fraction().clamp(0.0, 1.0), start.elapsed().as_secs_f64());
                    let new = || {
                        ProgressBar::new(STEPS)
                            .with_style(style.clone())
                            .with_prefix(label.to_owned())
                    };
                    let mut shown = bar();
                    let shown = shown.get_or_insert_with(new);
                    shown.set_position((done * STEPS as f64) as u64);
                    shown.set_message(time_left(done, elapsed));
                }
            }
            clear();
        };
        // The work matters more than its bar, so it goes on if there is no thread to be had.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        let result = work();
        drop(finished);
        result
    })
}

/// [`with_progress`] if a bar is `wanted`, and otherwise just the work.
pub fn with_progress_if<R>(
    wanted: bool,
    console: &Console,
    label: &str,
    fraction: impl Fn() -> f64 + Send,
    work: impl FnOnce() -> R,
) -> R {
    if wanted { with_progress(console, label, fraction, work) } else { work() }
}

fn time_left(done: f64, elapsed: f64) -> String {
    if done > 0.0 {
        format!("{} left", about(elapsed * (1.0 - done) / done))
    } else {
        format!("{elapsed:.0} s so far")
    }
}

/// Takes the bar off the screen.
pub fn clear() {
    if let Some(shown) = bar().take() {
        shown.finish_and_clear();
    }
}

/// Hides the bar while `write` prints.
pub fn suspend(write: impl FnOnce()) {
    match &*bar() {
        Some(shown) => shown.suspend(write),
        None => write(),
    }
}
