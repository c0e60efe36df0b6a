//! The search by whole pastes, which the web page leads. The engine is the 0x88 generator with a mistake.

use crate::sweep;
use perftwise::Variant;
use perftwise::internals::{Board, Counter, Monitor, Random, Settings, is_fair};
use perftwise::workshop::debug::{
    Abilities, Dialogue, Finding, MAX_QUESTIONS, Plan, Question, Refusal, Scope, Step, Turn,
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

fn divide(mistakes: Mistakes, question: &Question) -> String {
    let (shares, total) = engine(mistakes, question);
    format!("{shares}\nNodes searched: {total}")
}

/// Answers until there is a verdict. What is refused is pasted again, and then skipped.
fn lead(
    dialogue: &Dialogue<'_>,
    mut turns: Vec<Turn>,
    truth: &Truth<'_>,
    mut answer: impl FnMut(&Question) -> String,
) -> (Option<Finding>, usize) {
    loop {
        match dialogue.next(&turns, false).unwrap() {
            Step::Ask(question, _) => {
                let mut paste =
                    || Turn::answer(*question.clone(), &lines(&answer(&question)), truth);
                turns.push(paste().or_else(|_| paste()).unwrap_or(Turn::skipping(*question)));
            }
            Step::Done(mut survey) => return (survey.faults.all.pop(), turns.len()),
        }
        let questions = turns.iter().filter(|it| it.question.is_some()).count();
        assert!(questions <= 12 && questions <= MAX_QUESTIONS, "it asks too much");
    }
}

fn converse(
    first: Turn,
    truth: &Truth<'_>,
    answer: impl FnMut(&Question) -> String,
) -> (Option<Finding>, usize) {
    lead(&Dialogue::new(truth), vec![first], truth, answer)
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
        // No count tells a right that is never read from castling that is never generated.
        let stages = [mistake.stage()]
            .into_iter()
            .chain((mistake == Mistake::NoCastling).then_some(Stage::Position));
        assert_eq!(finding.stages(), stages.collect::<Vec<_>>(), "{}", mistake.id());
        assert!(pastes <= 9, "{}: {pastes}", mistake.id());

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
    let truth = Truth::new(&counter);
    let again = |it: &Question| {
        if it.root == root("startpos") && it.depth == 4 { "197,742" } else { "" }.to_owned()
    };
    let finding =
        converse(opening("startpos", "depth 4: 197742", &truth), &truth, again).0.unwrap();
    assert_eq!((finding.stage(), finding.mistakes.len()), (None, 0));
    assert!(finding.suspects[0].has(Mistake::PseudoLegal));
}

/// The ways in which a person slips. Each turns the right paste into another.
fn slip(
    kind: usize,
    question: &Question,
    earlier: Option<&Question>,
    random: &mut Random,
) -> String {
    let sound = |question: &Question| divide(Mistakes::NONE, question);
    let (right, at) = (sound(question), |depth| Question { depth, ..question.clone() });
    let mut rows: Vec<String> = right.lines().map(str::to_owned).collect();
    let row = random.below(rows.len().saturating_sub(2).max(1));
    match kind {
        0 => return sound(&at(question.depth + 1)),
        1 => return sound(&at(question.depth.max(2) - 1)),
        2 => {
            return sound(
                earlier.unwrap_or(&Question { root: root("startpos"), depth: question.depth }),
            );
        }
        3 => return sound(&Question { root: root("position6"), depth: question.depth }),
        4 => return right[..random.below(right.len())].to_owned(),
        5 => drop(rows.drain(..=row)),
        6 => drop(rows.remove(row)),
        7 => rows.insert(row, rows[row].clone()),
        8 => rows[row] += "1",
        9 => *rows.last_mut().unwrap() += "7",
        _ => return format!("{}3", engine(Mistakes::NONE, question).1),
    }
    rows.join("\n")
}

#[test]
fn a_person_who_makes_any_one_slip_with_a_sound_engine_gets_no_blame() {
    let (counter, mut random) = (counter(), Random::new(30));
    let truth = Truth::new(&counter);
    for case in 0..sweep::cases(176) {
        let mut dialogue = Dialogue::new(&truth);
        let start = *random.pick(&["startpos", "position3", "position4", "position5"]).unwrap();
        let (kind, mut asked) = (case % 11, Vec::<Question>::new());
        // The slip is in the opening paste of the page, or in an answer on the command line.
        let first = Question { root: root(start), depth: 1 + random.below(2) as u32 };
        let text = format!("depth {}\n{}", first.depth, slip(kind, &first, None, &mut random));
        let context =
            Context { root: &first.root, is_root_given: true, variant: None, truth: &truth };
        let opening =
            random.one_in(3).then(|| Turn::opening(&lines(&text), &context).ok()).flatten();
        let slips_at = if opening.is_some() { usize::MAX } else { random.below(2) };
        (dialogue.start, dialogue.depth) = (Some(first.root.clone()), Some(first.depth));
        dialogue.random = usize::from(slips_at == 1);
        let answer = |question: &Question| {
            let is_slip = asked.len() == slips_at;
            let text = if is_slip {
                slip(kind, question, asked.last(), &mut random)
            } else {
                divide(Mistakes::NONE, question)
            };
            asked.push(question.clone());
            text
        };
        let (finding, _) = lead(&dialogue, opening.into_iter().collect(), &truth, answer);
        assert_eq!(finding.map(|it| it.explanation()), None, "slip {kind} in case {case}");
    }
}

#[test]
fn a_fault_that_nothing_fits_takes_no_more_than_twelve_questions() {
    let counter = counter();
    let truth = Truth::new(&counter);
    // Each large count is one too high, and the engine has no divide.
    let total = |it: &Question| {
        let right = engine(Mistakes::NONE, it).1;
        (right + i128::from(right > 90_000)).to_string()
    };
    let (finding, _) = converse(opening("kiwipete", "depth 3: 97863", &truth), &truth, total);
    assert_eq!(finding.unwrap().stage(), None);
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
fn a_right_answer_for_another_question_gets_a_question() {
    let counter = counter();
    let truth = Truth::new(&counter);
    let at = |name, depth| Question { root: root(name), depth };
    let cut = engine(Mistakes::NONE, &at("kiwipete", 2))
        .0
        .lines()
        .take(40)
        .collect::<Vec<_>>()
        .join("\n");
    for (text, words) in [
        (divide(Mistakes::NONE, &at("kiwipete", 1)), "right answer for depth 1"),
        ("97862".to_owned(), "right answer for depth 3"),
        ("400".to_owned(), "another position"),
        (cut, "cut short"),
    ] {
        let mut dialogue = Dialogue::new(&truth);
        (dialogue.start, dialogue.depth) = (Some(root("kiwipete")), Some(2));
        let turns = [Turn::answer(at("kiwipete", 2), &lines(&text), &truth).unwrap()];
        let Step::Ask(again, reason) = dialogue.next(&turns, false).unwrap() else {
            panic!("{text}")
        };
        assert!(again.depth == 2 && reason.is_some_and(|it| it.contains(words)), "{text}");
        let Step::Done(survey) = dialogue.next(&turns, true).unwrap() else { panic!("{text}") };
        assert_eq!((survey.faults.all.len(), survey.unclear), (0, 1), "{text}");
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
    assert!(narrow.evidence().iter().any(|it| it.contains("only in some cases")));

    let unlettered = verdict("position5", 1, &["missing-promotion:to-bishop"], false);
    assert!(unlettered.explanation().iter().any(|it| it.contains("another of the four")));
    let lettered = verdict("position5", 1, &["missing-promotion:to-bishop"], true);
    assert!(!lettered.explanation().iter().any(|it| it.contains("another of the four")));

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
