//! One generator's way through the course.

use crate::cli::console::Console;
use crate::cli::engine;
use crate::cli::failure::{Failure, Result};
use crate::cli::style::{Style, wrap};
use crate::debug::{NoAnswer, Reset};
use crate::engine::shell::command_line;
use crate::engine::{Contact, Learner, Spec};
use crate::teach::course::{Checklist, Course};

/// What became of one generator.
pub struct Sitting {
    pub contact: Option<Contact>,
    pub checklist: Result<Checklist>,
    /// What it said at a part that is not written yet.
    excuse: Option<String>,
}

impl Sitting {
    pub fn of(spec: Result<Spec>, course: &Course<'_>, jobs: usize) -> Sitting {
        let contact =
            match spec.and_then(|spec| Contact::find(&spec).map_err(|it| Failure::from(&it))) {
                Ok(contact) => contact,
                Err(failure) => {
                    return Sitting { contact: None, checklist: Err(failure), excuse: None };
                }
            };
        let mut learner = Learner::new(&contact, jobs);
        let checklist = course.run(&mut learner).map_err(NoAnswer::into);
        let excuse = learner.excuse.take();
        drop(learner);
        contact.end();
        Sitting { contact: Some(contact), checklist, excuse }
    }

    pub fn tell_ways(&self, console: &Console) {
        let note =
            |text: String| console.remark(wrap(Style::Accent.paint("note:") + " " + text, ""));
        match &self.contact {
            Some(Contact::Engine(profile)) => engine::tell_profile(profile, console),
            Some(Contact::Lister(lister)) => {
                if lister.program != lister.spec.words {
                    note(format!("running {}", command_line(&lister.program)));
                }
                if !lister.spec.is_template() {
                    note(format!("asking a new process each time, by {}", lister.template));
                }
            }
            None => {}
        }
        if let Some(excuse) = &self.excuse {
            note(format!("it stops at a part that is not written yet: {excuse}"));
        }
        if self.checklist.as_ref().is_ok_and(|it| it.ignores_moves) {
            note("it does not play a move that follows the FEN, so make was checked in its counts. If it should, see that it prints each move just like g1f3".to_owned());
        }
        let restarts =
            matches!(&self.contact, Some(Contact::Engine(it)) if it.reset == Reset::NewProcess);
        if restarts || self.checklist.as_ref().is_ok_and(|it| it.keeps_old_position) {
            let words = "something is left over from one position to the next, so each got a new process. When you read a FEN, clear the board, the rights and the en-passant square first.";
            console.tell(wrap(Style::Caution.paint("warning:") + " " + words, ""));
        }
    }
}
