//! Showing progress, once a run has proved long.

use super::bar;
use super::console::Console;
use crate::count::Monitor;
use crate::text::number::about;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(150);
const STEPS: u64 = 1000;

/// `None` while there is nothing to show.
type Fraction<'a> = &'a (dyn Fn() -> Option<f64> + Sync);

/// Runs `work`, showing how far it is once the `monitor` has begun.
pub fn watch<R>(console: &Console, label: &str, monitor: &Monitor, work: impl FnOnce() -> R) -> R {
    with_progress(console, label, &|| monitor.has_begun().then(|| monitor.fraction()), work)
}

/// Runs `work`, showing how far it is by `fraction`, which goes from 0 to 1.
pub fn with_progress<R>(
    console: &Console,
    label: &str,
    fraction: Fraction<'_>,
    work: impl FnOnce() -> R,
) -> R {
    // So that the rest is compiled once, and not for each kind of work.
    let (mut work, mut result) = (Some(work), None);
    draw_during(console, label, fraction, &mut || result = work.take().map(|work| work()));
    result.expect("the work was done")
}

fn draw_during(console: &Console, label: &str, fraction: Fraction<'_>, work: &mut dyn FnMut()) {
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
                if let Some(done) = fraction().filter(|_| start.elapsed() >= PATIENCE) {
                    let (done, elapsed) = (done.clamp(0.0, 1.0), start.elapsed().as_secs_f64());
                    let new = || {
                        ProgressBar::new(STEPS)
                            .with_style(style.clone())
                            .with_prefix(label.to_owned())
                    };
                    let mut shown = bar::shown();
                    let shown = shown.get_or_insert_with(new);
                    shown.set_position((done * STEPS as f64) as u64);
                    shown.set_message(time_left(done, elapsed));
                }
            }
            bar::clear();
        };
        // The work matters more than its bar, so it goes on if there is no thread to be had.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        work();
        drop(finished);
    });
}

fn time_left(done: f64, elapsed: f64) -> String {
    if done > 0.0 {
        format!("{} left", about(elapsed * (1.0 - done) / done))
    } else {
        format!("{elapsed:.0} s so far")
    }
}
