//! Hearing commands while a search or a count runs.
//!
//! One thread reads the lines, and another does the long work. The loop here waits for either, and
//! so never for one alone. A command that needs the work to end first waits in a queue.

use super::{Answer, UciEngine, Work, words_of};
use crate::count::STACK_BYTES;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// A count gets this long even after `stop`, so that a script's short one is never lost to a race.
const GRACE: Duration = Duration::from_millis(250);
/// Of commands that wait. Past it, nothing more is read until the work in hand has ended.
const MAX_QUEUE_BYTES: usize = 16 << 20;

enum Event {
    Line(String),
    EndOfInput,
    Done(String),
}

/// A `go` that has yet to answer.
struct Task {
    is_count: bool,
    started: Instant,
    stop: Arc<AtomicBool>,
    deadline: Option<Instant>,
    answer: Answer,
    text: Option<String>,
}

/// How often each of these has come. A `go` that waits is meant by any that come after it.
#[derive(Clone, Copy, Default)]
struct Signals {
    stops: usize,
    ponder_hits: usize,
}

struct Waiting {
    line: String,
    signals_before: Signals,
}

struct Listener {
    engine: UciEngine,
    events: SyncSender<Event>,
    task: Option<Task>,
    queue: VecDeque<Waiting>,
    queue_bytes: usize,
    signals: Signals,
    has_quit: bool,
    has_input: bool,
}

impl UciEngine {
    /// Answers the lines, up to `quit` or their end.
    ///
    /// # Errors
    /// The system refuses a thread.
    pub fn run(self, lines: impl Iterator<Item = String> + Send + 'static) -> io::Result<()> {
        let (events, received) = sync_channel(0);
        let (reader, (room, has_room)) = (events.clone(), sync_channel(1));
        thread::Builder::new().spawn(move || {
            let mut events = lines.map(Event::Line).chain([Event::EndOfInput]);
            while has_room.recv().is_ok() && events.next().is_some_and(|it| reader.send(it).is_ok())
            {
            }
        })?;
        let (task, queue) = (None, VecDeque::new());
        let mut it = Listener {
            engine: self,
            events,
            task,
            queue,
            queue_bytes: 0,
            signals: Signals::default(),
            has_quit: false,
            has_input: true,
        };
        while (it.has_input && !it.has_quit) || it.task.is_some() {
            if it.queue_bytes < MAX_QUEUE_BYTES {
                let _ = room.try_send(());
            }
            let deadline = it.task.as_ref().and_then(|task| task.deadline);
            let wait =
                deadline.map_or(Duration::MAX, |it| it.saturating_duration_since(Instant::now()));
            match (received.recv_timeout(wait), &mut it.task) {
                (Ok(Event::Line(line)), _) => it.receive(line),
                (Ok(Event::EndOfInput), _) => it.has_input = false,
                (Ok(Event::Done(text)), Some(task)) => task.text = Some(text),
                (Err(_), Some(task)) => task.stop_now(),
                (_, None) => {}
            }
            it.carry_on()?;
        }
        Ok(())
    }
}

fn is_count(words: &[&str]) -> bool {
    words.first() == Some(&"go") && words.contains(&"perft")
}

impl Listener {
    fn receive(&mut self, line: String) {
        let search = self.task.as_ref().filter(|task| task.is_searching());
        // Perft tools send `isready` to find the end of a count, so it keeps its turn behind one.
        let is_ready = |search: &Task| {
            search.answer != Answer::WhenDone
                || !self.queue.iter().any(|it| is_count(&words_of(&it.line)))
        };
        match words_of(&line)[..] {
            ["stop", ..] => {
                self.task.iter_mut().for_each(Task::stop);
                self.signals.stops += 1;
            }
            _ if self.has_quit => {}
            ["quit", ..] => self.has_quit = true,
            ["ponderhit", ..] => {
                self.task.iter_mut().for_each(Task::ponder_hit);
                self.signals.ponder_hits += 1;
            }
            ["isready", ..] if search.is_some_and(is_ready) => (self.engine.say)("readyok"),
            _ => {
                self.queue_bytes += size_of::<Waiting>() + line.len();
                self.queue.push_back(Waiting { line, signals_before: self.signals });
            }
        }
    }

    /// Gives an answer that is due, and carries out the commands whose turn has come.
    fn carry_on(&mut self) -> io::Result<()> {
        loop {
            let is_deaf = !self.has_input || self.queue_bytes >= MAX_QUEUE_BYTES;
            if let Some(task) = self.task.as_mut().filter(|task| !task.is_count)
                && (self.has_quit || (is_deaf && task.answer != Answer::WhenDone))
            {
                task.stop();
            }
            let is_due = |task: &mut Task| task.answer == Answer::WhenDone && task.text.is_some();
            if let Some(text) = self.task.take_if(is_due).and_then(|task| task.text) {
                (self.engine.say)(&text);
            }
            let may_go = |next: &mut Waiting| {
                let needs_rest = matches!(words_of(&next.line)[..], ["go" | "ucinewgame", ..]);
                self.task.as_ref().is_none_or(|task| task.is_searching() && !needs_rest)
            };
            let Some(next) = self.queue.pop_front_if(may_go) else { return Ok(()) };
            self.queue_bytes -= size_of::<Waiting>() + next.line.len();
            if let Some((work, answer)) = self.engine.execute(&next.line) {
                self.task = Some(self.start(work, answer, &next)?);
            }
        }
    }

    fn start(&self, work: Work, answer: Answer, go: &Waiting) -> io::Result<Task> {
        let (stop, events) = (Arc::<AtomicBool>::default(), self.events.clone());
        let is_count = is_count(&words_of(&go.line));
        let mut task = Task {
            is_count,
            started: Instant::now(),
            stop: Arc::clone(&stop),
            deadline: None,
            answer,
            text: None,
        };
        if self.signals.stops > go.signals_before.stops {
            task.stop();
        } else if self.signals.ponder_hits > go.signals_before.ponder_hits {
            task.ponder_hit();
        }
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || events.send(Event::Done(work(&stop))).is_ok())?;
        Ok(task)
    }
}

impl Task {
    /// Whether other commands are carried out beside it. They wait for the answer to a `stop`.
    fn is_searching(&self) -> bool {
        !self.is_count && !self.stop.load(Relaxed)
    }

    fn stop(&mut self) {
        self.answer = Answer::WhenDone;
        if self.is_count { self.deadline = Some(self.started + GRACE) } else { self.stop_now() }
    }

    fn stop_now(&mut self) {
        self.stop.store(true, Relaxed);
        self.deadline = None;
    }

    fn ponder_hit(&mut self) {
        if let Answer::AfterPonderHit(time) = self.answer {
            self.answer = Answer::WhenDone;
            self.deadline = time.and_then(|time| Instant::now().checked_add(time));
        }
    }
}
