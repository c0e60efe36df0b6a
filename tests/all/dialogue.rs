//! The search by whole pastes, which the web page leads. The engine is the 0x88 generator with a mistake.

use crate::sweep;
use perftwise::Variant;
use perftwise::internals::{Board, Counter, Monitor, Settings, is_fair};
use perftwise::workshop::debug::{
    Abilities, Dialogue, Finding, Plan, Question, Refusal, Scope, Step, Turn,
};
use perftwise::workshop::mistakes::{Bug, Mistake, Mistakes, Player, Stage};
use perftwise::workshop::text::evidence::{Context, Root, Truth};

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

fn root(text: &str) -> Root {
    Root::read(text, None).unwrap().0
}

fn opening(position: &str, text: &str, truth: &Truth<'_>) -> Turn {
    let context = Context { root: &root(position), is_root_given: true, variant: None, truth };
    Turn::opening(&lines(text), &context).unwrap()
}

/// Its lines and its total. A move that it does not generate ends the list of moves.
fn engine(mistakes: Mistakes, Question { root, depth }: &Question) -> (String, i128) {
    let (player, mut board) = (Player::new(&mistakes), Board::from(&root.start));
    for text in root.moves.iter().map(ToString::to_string) {
        let mut moves = player.moves(&board, false).into_iter();
        let Some(mv) = moves.find(|mv| mv.to_uci(Variant::Standard).to_string() == text) else {
            break;
        };
        board = player.after(&board, mv);
    }
    let (shares, total) =
        mistakes.divide(&board, Variant::Standard, *depth, &Monitor::default()).unwrap();
    (shares.iter().map(|(mv, nodes)| format!("{mv}: {nodes}\n")).collect(), total)
}

/// Answers until there is a verdict. What is refused is skipped, as a person would.
fn converse(
    first: Turn,
    truth: &Truth<'_>,
    answer: impl Fn(&Question) -> String,
) -> (Option<Box<Finding>>, usize) {
    let (dialogue, mut turns) = (Dialogue::new(truth.counter), vec![first]);
    loop {
        match dialogue.next(&turns, false).unwrap() {
            Step::Ask(question, _) => {
                let give = |text: String| Turn::answer(*question.clone(), &lines(&text), truth);
                let turn = match give(answer(&question)) {
                    Err(Refusal::OtherDepth { asked, .. }) => {
                        give(format!("depth {asked}\n{}", answer(&question)))
                    }
                    turn => turn,
                };
                turns.push(turn.unwrap_or_else(|_| Turn::skipping(*question)));
            }
            Step::Found(finding) => return (Some(finding), turns.len()),
            Step::NothingFound => return (None, turns.len()),
        }
        assert!(turns.len() < 60, "it asks without end");
    }
}

fn counter() -> Counter {
    Counter::new(Settings::default()).unwrap()
}

#[test]
#[ignore = "it takes long"]
fn a_mistake_is_named_from_one_total_and_no_other_is_blamed() {
    let (counter, mut tried) = (counter(), 0);
    let truth = Truth::new(&counter);
    for mistake in sweep::some(Mistake::subtle(), 8) {
        let mistakes = Mistakes::NONE.with(mistake);
        // The published counts at depth 3.
        let roots =
            [("position3", 2812), ("position4", 9467), ("position5", 62379), ("kiwipete", 97862)];
        let wrong = roots.into_iter().find_map(|(name, right)| {
            let (_, total) = engine(mistakes, &Question { root: root(name), depth: 3 });
            (total != right).then_some((name, total))
        });
        let Some((name, total)) = wrong else { continue };
        tried += 1;
        // Every other person has no divide.
        let (finding, pastes) =
            converse(opening(name, &format!("depth 3: {total}"), &truth), &truth, |question| {
                let (shares, total) = engine(mistakes, question);
                if tried % 2 == 0 {
                    total.to_string()
                } else {
                    format!("{shares}\nNodes searched: {total}")
                }
            });
        let finding = finding.unwrap_or_else(|| panic!("{} is not found", mistake.id()));
        let named: Vec<_> = finding.mistakes.iter().map(|bug| bug.mistake).collect();
        assert!(named.contains(&mistake), "{}: {named:?} after {pastes} pastes", mistake.id());
        assert_eq!(finding.stage, mistake.stage(), "{}", mistake.id());
        assert!(pastes <= 7, "{}: {pastes}", mistake.id());

        let (position, checks) = finding.suite_lines()[0].split_once(" ;D").unwrap();
        let (depth, nodes) = checks.rsplit(" ;D").next().unwrap().split_once(' ').unwrap();
        let question = Question { root: root(position), depth: depth.parse().unwrap() };
        assert_eq!(engine(Mistakes::NONE, &question).1.to_string(), nodes);
        assert_ne!(engine(mistakes, &question).1.to_string(), nodes, "{}", mistake.id());
    }
    assert!(tried >= if sweep::is_whole() { 32 } else { 6 }, "{tried}");
}

#[test]
fn one_count_that_is_pasted_twice_does_not_bear_itself_out() {
    let counter = counter();
    let (truth, dialogue) = (Truth::new(&counter), Dialogue::new(&counter));
    let question = Question { root: root("startpos"), depth: 4 };
    let again = Turn::answer(question, &lines("197,742"), &truth).unwrap();
    let mut turns = vec![opening("startpos", "depth 4: 197742", &truth), again];
    let Step::Ask(test, _) = dialogue.next(&turns, false).unwrap() else { panic!("no question") };
    turns.insert(1, Turn::skipping(*test));
    let Step::Found(finding) = dialogue.next(&turns, true).unwrap() else { panic!("no verdict") };
    assert_eq!((finding.stage, finding.mistakes.len()), (Stage::Unknown, 0));
    assert!(finding.suspects[0].has(Mistake::PseudoLegal));
}

#[test]
fn a_slip_of_the_pen_is_no_fault_of_the_engine() {
    let counter = counter();
    let truth = Truth::new(&counter);
    let sound = |question: &Question| {
        let (shares, total) = engine(Mistakes::NONE, question);
        format!("{shares}\nNodes searched: {total}")
    };
    let turns = [
        opening("startpos", "depth 2: 440", &truth),
        Turn::answer(Question { root: root("startpos"), depth: 2 }, &lines("400"), &truth).unwrap(),
    ];
    let Step::Ask(_, reason) = Dialogue::new(&counter).next(&turns, false).unwrap() else {
        panic!("no question")
    };
    assert!(reason.unwrap().contains("only the later is used"));
    assert!(converse(opening("startpos", "depth 2: 440", &truth), &truth, sound).0.is_none());
}

#[test]
fn a_count_without_its_depth_does_not_clear_a_loop_that_is_one_ply_short() {
    let (counter, mistakes) = (counter(), Mistakes::NONE.with(Mistake::OnePlyShort));
    let truth = Truth::new(&counter);
    let total = |question: &Question| engine(mistakes, question).1.to_string();
    let finding = converse(opening("kiwipete", "Nodes: 2039", &truth), &truth, total).0.unwrap();
    assert_eq!(finding.mistakes[0].mistake, Mistake::OnePlyShort);
}

#[test]
fn two_numbers_on_two_lines_are_not_one_total() {
    let counter = counter();
    let question = Question { root: root("startpos"), depth: 2 };
    let turn = Turn::answer(question.clone(), &lines("20\n400"), &Truth::new(&counter)).unwrap();
    assert_eq!(turn.evidence.checked.last().unwrap().observation.total, Some(400));
    let refusal = Turn::answer(question, &[], &Truth::new(&counter)).err();
    assert!(matches!(refusal, Some(Refusal::NoCount)));
}

#[test]
fn a_right_answer_for_the_wrong_depth_is_no_fault_of_the_engine() {
    let counter = counter();
    let at = |depth| Question { root: root("kiwipete"), depth };
    for (asked, run) in [(3, 2), (2, 1), (2, 3), (3, 1)] {
        let (shares, total) = engine(Mistakes::NONE, &at(run));
        for text in [total.to_string(), format!("{shares}\nNodes searched: {total}")] {
            let refusal = Turn::answer(at(asked), &lines(&text), &Truth::new(&counter)).err();
            assert!(
                matches!(refusal, Some(Refusal::OtherDepth { other, .. }) if other == run),
                "{text}"
            );
        }
    }
}

#[test]
fn a_verdict_claims_no_more_than_the_pastes_show() {
    let counter = counter();
    let truth = Truth::new(&counter);
    let verdict = |position: &str, depth: u32, ids: &[&str], has_letters: bool| {
        let with = |all: Mistakes, id: &&str| all.with(id.parse::<Bug>().unwrap());
        let mistakes = ids.iter().fold(Mistakes::NONE, with);
        let answer = |question: &Question| {
            let (mut shares, total) = engine(mistakes, question);
            for letter in ["q:", "r:", "b:", "n:"].into_iter().filter(|_| !has_letters) {
                shares = shares.replace(letter, ":");
            }
            format!("go perft {}\n{shares}\nNodes searched: {total}", question.depth)
        };
        let first = opening(position, &answer(&Question { root: root(position), depth }), &truth);
        converse(first, &truth, answer).0.unwrap()
    };
    let narrow = verdict("kiwipete", 2, &["no-en-passant:onto-edge"], true);
    assert!(narrow.evidence.iter().any(|it| it.contains("only in some cases")));

    let unlettered = verdict("position5", 1, &["missing-promotion:to-bishop"], false);
    assert!(unlettered.explanation.iter().any(|it| it.contains("another of the four")));
    let lettered = verdict("position5", 1, &["missing-promotion:to-bishop"], true);
    assert!(!lettered.explanation.iter().any(|it| it.contains("another of the four")));

    let named = verdict("kiwipete", 2, &["no-castling", "no-en-passant"], true).mistakes;
    assert_eq!(named.iter().filter(|it| it.mistake == Mistake::NoCastling).count(), 1, "{named:?}");
}

#[test]
fn every_query_of_the_plan_is_fair_to_a_sound_engine() {
    let scope = Scope {
        abilities: Abilities::ALL,
        variant: None,
        max_depth: 9,
        allow_unreachable: false,
        are_queries_dear: false,
    };
    let Plan { quick, thorough, skipped, .. } = Plan::new(scope);
    assert!(quick.iter().chain(&thorough).all(|it| is_fair(&it.position) && is_fair(&it.target())));
    assert!(skipped.iter().all(|it| it.name.contains("cannot arise in play")), "{skipped:?}");
}
