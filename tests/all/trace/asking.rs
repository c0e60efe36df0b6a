//! A wrong list is asked about again, and the answers must prove the stage that is named.

use perftwise::internals::Board;
use perftwise::internals::Uci;
use perftwise::workshop::debug::{Abilities, NoAnswer, PerftSource, Query};
use perftwise::workshop::mistakes::{Mistakes, Stage};
use perftwise::workshop::text::output::Answer;
use perftwise::workshop::trace::{Survey, model::Model};

/// A sound engine, but for what a function does to the lines of each tree. It counts what is left.
struct Edited(fn(&Query, &mut Vec<String>), Vec<String>);

fn trace_of(query: &Query) -> Vec<String> {
    let (root, mut lines) = (query.target(), Vec::new());
    let print = &mut |line| {
        lines.push(line);
        true
    };
    Model { mistakes: &Mistakes::NONE, variant: root.variant(), print }
        .trace(&Board::from(&root), query.depth);
    lines.into_iter().filter(|it| !it.contains(" undo ")).collect()
}

impl PerftSource for Edited {
    fn ask(&mut self, query: &Query, _: u128) -> Result<Answer, NoAnswer> {
        self.1 = trace_of(query);
        self.0(query, &mut self.1);
        let leaves = self.1.iter().filter(|it| it.starts_with(&format!("trace {} ", query.depth)));
        // Its divide has no letters for promotions.
        let share = |line: &String| (Uci::parse(&line["trace 1 ".len()..][..4]).unwrap(), 1);
        let moves = (query.depth == 1).then(|| leaves.clone().map(share).collect());
        Ok(Answer { total: leaves.count() as i128, moves })
    }

    fn abilities(&self) -> Abilities {
        Abilities::ALL
    }

    fn take_trace(&mut self) -> Vec<String> {
        std::mem::take(&mut self.1)
    }
}

fn first_stages(edit: fn(&Query, &mut Vec<String>)) -> Vec<Stage> {
    Survey::new(&mut Edited(edit, Vec::new())).run(&|_| true).unwrap().findings[0].stages()
}

/// Leaves out the replies to the move of the root that has this number, from 1.
fn drop_replies(number: usize, lines: &mut Vec<String>) {
    let mut made = 0;
    lines.retain(|line| {
        made += usize::from(line.starts_with("trace 1 "));
        made != number || !line.starts_with("trace 2 ")
    });
}

#[test]
fn a_lost_list_is_the_fault_of_the_loop_only_if_no_move_was_taken_back_before() {
    use Stage::*;
    assert_eq!(first_stages(|_, lines| drop_replies(1, lines)), [Count]);
    assert_eq!(first_stages(|_, lines| drop_replies(2, lines)), [Make, Unmake, Count]);
    let no_fourth_ply =
        |_: &Query, lines: &mut Vec<String>| lines.retain(|it| !it.starts_with("trace 4 "));
    assert_eq!(first_stages(no_fourth_ply), [Count]);
    let no_deep_push =
        |_: &Query, lines: &mut Vec<String>| lines.retain(|it| !it.starts_with("trace 4 b5b6 "));
    assert_eq!(first_stages(no_deep_push), [Make, Unmake, Count]);
}

#[test]
fn an_answer_proves_nothing_if_the_moves_have_led_the_engine_elsewhere() {
    let stages = first_stages(|query, lines| match query.moves.is_empty() {
        // Its generator never has this move of a leaf.
        true => lines.retain(|it| !it.starts_with(&format!("trace {} a7a6 ", query.depth))),
        // By chance the count is right, on a board that is not the one meant.
        false => lines[0] = trace_of(&query.prefix(0).at_depth(1)).swap_remove(0),
    });
    assert_eq!(stages, [Stage::Generation]);
}

#[test]
fn a_divide_without_letters_does_not_prove_that_the_promotions_are_right() {
    let stages = first_stages(|_, lines| {
        lines.iter_mut().for_each(|it| *it = it.replace(" b2b1q ", " b2b1k "))
    });
    assert_eq!(stages, [Stage::Generation]);
}
