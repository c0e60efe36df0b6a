//! One generator's way through the course.

use crate::cli::console::Console;
use crate::cli::engine;
use crate::cli::failure::Result;
use crate::cli::style::{Style, wrap};
use crate::debug::{NoAnswer, Reset};
use crate::engine::{Engine, Profile, Spec};
use crate::teach::course::{Checklist, Course};

/// What became of one generator.
pub struct Sitting {
    pub profile: Option<Profile>,
    pub checklist: Result<Checklist>,
    /// What it said at a part that is not written yet.
    excuse: Option<String>,
}

impl Sitting {
    pub fn of(spec: Result<Spec>, course: &Course<'_>, jobs: usize) -> Sitting {
        let profile = match spec.and_then(|it| it.probe_unfinished().map_err(|it| (&it).into())) {
            Ok(profile) => profile,
            Err(failure) => {
                return Sitting { profile: None, checklist: Err(failure), excuse: None };
            }
        };
        let mut engine = Engine::new(&profile);
        engine.workers = jobs;
        let checklist = course.run(&mut engine).map_err(NoAnswer::into);
        let excuse = engine.gaps.excuse.take();
        drop(engine);
        // A class must not fill the memory.
        profile.end_process();
        Sitting { profile: Some(profile), checklist, excuse }
    }

    pub fn tell_ways(&self, console: &Console) {
        let note =
            |text: String| console.remark(wrap(Style::Accent.paint("note:") + " " + text, ""));
        self.profile.iter().for_each(|profile| engine::tell_profile(profile, console));
        if let Some(excuse) = &self.excuse {
            note(format!("it stops at a part that is not written yet: {excuse}"));
        }
        if self.checklist.as_ref().is_ok_and(|it| it.ignores_moves) {
            note("it does not play a move that follows the FEN, so make was checked in its counts. If it should, see that it prints each move just like g1f3".to_owned());
        }
        let restarts = self.profile.as_ref().is_some_and(|it| it.reset == Reset::NewProcess);
        if restarts || self.checklist.as_ref().is_ok_and(|it| it.keeps_old_position) {
            let words = "something is left over from one position to the next, so each got a new process. When you read a FEN, clear the board, the rights and the en-passant square first.";
            console.tell(wrap(Style::Caution.paint("warning:") + " " + words, ""));
        }
    }
}
