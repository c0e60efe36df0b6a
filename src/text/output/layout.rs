//! How one engine prints its answers.

use super::column::Column;
use super::line::{Entry, Place};
use super::{Answer, Line};
use crate::chess::text::Uci;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    column: Option<Column>,
    total: Option<Place>,
    /// How many later lines have the form of the total, like a bare time below a bare count.
    lookalikes: usize,
    /// How many lines have that form in all, apart from one for each depth if it counts up.
    totals: usize,
    /// Whether it prints a total for each depth on the way.
    counts_up: bool,
    /// The headings of the lines that are known to be no moves. A bare number has none.
    headings: Vec<Option<String>>,
    /// How many numbers a move's line has.
    width: usize,
    /// The words between a move and its first number.
    label: Vec<String>,
    /// How many numbers follow a move.
    numbers_after: usize,
    /// Whether the total comes after all the moves.
    pub ends_with_total: bool,
}

impl Layout {
    /// Learns from a whole answer that should be the divide `ours`, though the engine may be wrong.
    pub fn learn(lines: &[Line], depth: u32, ours: &[(Uci, u128)]) -> Option<Layout> {
        let expected = ours.iter().map(|share| share.1).sum::<u128>() as i128;
        let column = Column::learn(lines, ours);
        let best = find_total(lines, depth, expected, column.as_ref());
        // Beside a right total, numbers that are nothing like the counts are no fault.
        let column = column.filter(|column| {
            best.is_none_or(|(_, _, total)| total != expected || total == column.sum(lines))
                || column.resembles(lines, ours)
        });
        let sample = lines.iter().find(|line| line.is_move());
        let mut layout = Layout {
            column,
            total: best.map(|(_, place, _)| place.clone()),
            headings: lines
                .iter()
                .filter(|line| !line.is_move())
                .filter(|line| line.heading.is_some() || line.has_number())
                .map(|line| line.heading.clone())
                .collect(),
            width: sample.map_or(0, |line| line.numbers.len()),
            label: sample.map(|line| line.entries[0].label.clone()).unwrap_or_default(),
            numbers_after: sample.map_or(0, |line| line.entries[0].after.len()),
            ..Layout::default()
        };
        if let Some((at, ..)) = best {
            let totals: Vec<_> = lines.iter().filter_map(|line| layout.total_of(line)).collect();
            layout.counts_up = depth > 1
                && (depth as usize..=depth as usize + 1).contains(&totals.len())
                && totals.is_sorted_by(|a, b| a < b);
            // A table may begin at depth 0.
            layout.totals = totals.len() - if layout.counts_up { depth as usize } else { 0 };
            // In such a table the last row is the answer, even if an earlier one would be right.
            if !layout.counts_up {
                layout.lookalikes =
                    lines[at + 1..].iter().filter(|line| layout.is_total(line)).count();
            }
            layout.ends_with_total = (totals.len() == 1 || layout.counts_up)
                && lines.iter().rposition(|line| layout.is_total(line))
                    > lines.iter().rposition(Line::is_move);
        }
        (layout.total.is_some() || layout.column.is_some()).then_some(layout)
    }

    /// Whether it prints a total of its own, which is a check on its lines.
    pub fn has_total(&self) -> bool {
        self.total.is_some()
    }

    /// Whether its total says in words that it is one. Any other may yet prove to be a time.
    pub fn names_its_total(&self) -> bool {
        self.total.as_ref().is_some_and(|place| place.counts_nodes() || place.is_called_total())
    }

    /// For when the number that was taken for the total has proved to be none.
    pub fn forget_total(&mut self) {
        (self.total, self.ends_with_total) = (None, false);
    }

    /// Whether this line holds a total.
    pub fn is_total(&self, line: &Line) -> bool {
        self.total_of(line).is_some()
    }

    /// How many totals a whole answer has.
    pub fn totals_due(&self, depth: u32) -> usize {
        self.totals + if self.counts_up { depth as usize } else { 0 }
    }

    fn total_of(&self, line: &Line) -> Option<i128> {
        let wanted = self.total.as_ref().filter(|_| !line.is_move())?;
        line.numbers.iter().find(|(place, _)| place.is_like(wanted)).map(|number| number.1)
    }

    /// The answer in these lines, unless its total is in doubt.
    pub fn read(&self, lines: &[Line]) -> Option<Answer> {
        let totals: Vec<_> = (0..lines.len()).filter(|&at| self.is_total(&lines[at])).collect();
        let total = match (&self.total, &self.column) {
            (Some(_), _) => self.total_of(&lines[*totals.iter().rev().nth(self.lookalikes)?])?,
            (None, _) if lines.iter().any(|line| self.is_strange(line)) => return None,
            (None, column) => column.as_ref()?.sum(lines),
        };
        // With a total for each depth, only the moves after the last total but one belong to it.
        let start = totals.iter().rev().nth(1).map_or(0, |at| at + 1);
        let last_divide = Some(&lines[start..]).filter(|it| it.iter().any(Line::is_move));
        let adds_up = self.column.as_ref().is_some_and(|column| column.sum(lines) == total);
        let divide = last_divide.filter(|_| !adds_up).unwrap_or(lines);
        Some(Answer { total, moves: self.moves(divide, total) })
    }

    /// Each move and its count, if all were understood. Lines that add up prove that. If they do
    /// not, it must be clear that the engine is the cause, and not our reading.
    fn moves(&self, lines: &[Line], total: i128) -> Option<Vec<(Uci, i128)>> {
        let column = self.column.as_ref()?;
        let (counts, sum) = (column.counts(lines), column.sum(lines));
        let is_unread = |line: &&Line| match line.entries.is_empty() {
            true => !self.headings.contains(&line.heading),
            false => column.counts(std::slice::from_ref(line)).is_empty(),
        };
        // The most that moves on those lines could add. At depth 1 a move may have no number.
        let most = |line: &Line| {
            // The count of a lone move may be on any other line.
            let least =
                if line.entries.is_empty() { line.heading.is_some().into() } else { i128::MAX };
            line.numbers.iter().map(|number| number.1).fold(least, i128::max)
        };
        let unread = lines.iter().filter(is_unread).map(most).fold(0, i128::saturating_add);
        let may_lack_line = (1..=unread).contains(&total.saturating_sub(sum));
        let is_usual = |it: &Entry| it.label == self.label && it.after.len() == self.numbers_after;
        // With nothing but zeros, as many engines print at depth 1, the lines are no counts.
        let is_clear = sum != 0 && !may_lack_line && counts.iter().all(|it| is_usual(it.0));
        // Running sums add up even if a line is lost: its count goes to the next move.
        let has_gap = column.is_running && lines.iter().any(|line| self.is_strange(line));
        let moves = counts.iter().map(|&(entry, count)| Some((entry.mv.0?, count)));
        moves.collect::<Option<_>>().filter(|_| !has_gap && (sum == total || is_clear))
    }

    /// Whether the last of these lines holds the count of a move that stands alone on the line
    /// before, so that `joined` is what was meant. Such a count can look just like the total.
    pub fn is_line_broken(&self, lines: &[Line], depth: u32, joined: impl Fn() -> Line) -> bool {
        let [earlier @ .., mv, count] = lines else { return false };
        // At depth 1, an engine may list all its moves with no counts.
        let has_counts = self.column.is_some() && (depth > 1 || earlier.iter().any(Line::is_move));
        let is_known_move = || {
            let line = joined();
            (mv.entries.len() == 1 && !mv.is_move())
                && matches!(&line.entries[..], [entry] if entry.label == self.label)
                && line.numbers.len() == self.width
        };
        // New words among the moves, such as `castles`, may be a move too.
        let is_strange_move = || {
            (mv.entries.is_empty() && !mv.has_number() && mv.heading.is_some())
                && !self.headings.contains(&mv.heading)
                && count.heading.is_none()
                && (self.ends_with_total || earlier.iter().any(Line::is_move))
        };
        has_counts
            && (count.entries.is_empty() && count.has_number())
            && (is_known_move() || is_strange_move())
            && !(self.is_total(count) && self.read(lines).is_some_and(|it| it.adds_up()))
    }

    /// Whether the line may be a move in a notation that we do not know, or the rest of one.
    fn is_strange(&self, line: &Line) -> bool {
        let is_new = !self.headings.contains(&line.heading);
        is_new && !line.is_move() && (1..=self.width).contains(&line.numbers.len())
    }
}

/// The line, the place and the value of the total. A right number is the total wherever it stands.
/// If there is none, the number that looks most like a total is a wrong one.
fn find_total<'a>(
    lines: &'a [Line],
    depth: u32,
    expected: i128,
    column: Option<&Column>,
) -> Option<(usize, &'a Place, i128)> {
    let counts = column.map(|column| column.counts(lines)).unwrap_or_default();
    let sum = column.map(|column| column.sum(lines));
    // However the counts are added up, the result is not below the smallest of them.
    let smallest = counts.iter().map(|it| it.1).min().unwrap_or(i128::MIN);
    let others = lines.iter().enumerate().filter(|(_, line)| !line.is_move());
    let numbers = others.flat_map(|(at, line)| line.numbers.iter().map(move |it| (at, it)));
    let candidates = numbers.filter_map(|(at, &(ref place, value))| {
        let is_right = value == expected || (Some(value) == sum && !place.is_measure);
        // An echo of the command, or a table's first column, gives the depth.
        let is_depth = (1..=depth.into()).contains(&value);
        let is_number_of_moves = column.is_some() && value == counts.len() as i128;
        let is_possible = (place.counts_nodes() && column.is_some())
            || (!is_depth && !is_number_of_moves && (value >= smallest || place.is_called_total()));
        // An `info` line mostly tells of a search, but a search prints no divide above it.
        let sums_up = column.is_some() && place.is_nodes_of_info() && value >= smallest;
        let plausibility =
            place.plausibility().or(sums_up.then_some(usize::MAX)).filter(|_| is_possible);
        let rank = (!is_right, value == 0, plausibility.unwrap_or(usize::MAX), usize::MAX - at);
        (is_right || plausibility.is_some()).then_some((rank, (at, place, value)))
    });
    candidates.min_by_key(|candidate| candidate.0).map(|candidate| candidate.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    fn lines(text: &str) -> Vec<Line> {
        text.lines().map(|line| Line::parse(line, &Position::start())).collect()
    }

    /// Learns from an answer that has no moves.
    fn learn(lines: &[Line], depth: u32, total: i128) -> Option<Layout> {
        Layout::learn(lines, depth, &[(Uci::parse("a2a3").unwrap(), total as u128)])
    }

    #[test]
    fn totals_are_found_whether_or_not_the_engine_is_right() {
        for text in [
            "Nodes searched: 197281",
            "197281",
            "perft 4\n197281",
            "3 8902 0.01s\n4 197281 0.25s",
            "Depth 3: 8902 nodes, 12 ms\nDepth 4: 197281 nodes, 99 ms",
            "Engine 2.1 by A. N. Author, 64 bits\ninfo nodes 5 nps 7\nTotal: 197,281\nTime: 12 ms\nNPS: 999",
            "Sjeng: Sjeng: Raw nodes for depth 4: 197281\nTime : 0.01",
            "perft(4) = 197.281 (0.25 s)",
            "197 281 nodes in 31 ms",
            "\x1b[1mNodes:\x1b[0m\t197'281\nNodes/second: 5000",
            "depth= 3 nodes= 9322 leafnodes= 8902 time= 0.00s\ndepth= 4 nodes= 206603 leafnodes= 197281 time= 0.02s",
        ] {
            for expected in [197_281, 1] {
                let lines = lines(text);
                let answer = learn(&lines, 4, expected).and_then(|layout| layout.read(&lines));
                assert_eq!(answer, Some(Answer { total: 197_281, moves: None }), "{text}");
            }
        }
    }

    #[test]
    fn a_drawn_board_holds_no_numbers() {
        for row in [
            "6 |    |    |    |    |    |    |    |    |",
            "2 | P  | P  |    | *P |    |    |    |    |",
            " | r | n | b | q | k |   |   | r | 8",
            "5  . . . . . . . .  5",
            "4 -- wP -- -- bK -- -- --",
            "7 ♟ ♟ · · · ♟ ♟ ♟",
        ] {
            assert_eq!(lines(row)[0].numbers, [], "{row}");
        }
        for total in ["5", "1 5 0.000 s", "Nodes searched: 5", "| 1 | 5 | 0 |"] {
            assert!(lines(total)[0].mentions(5), "{total}");
        }
    }

    #[test]
    fn the_total_is_told_from_other_numbers_of_its_form() {
        for form in ["{}\n12", "64\n{}\n12", "99999\n12\n{}", "Total: {}\nTotal: 31"] {
            let with = |total: &str| lines(&form.replace("{}", total));
            let layout = learn(&with("8902"), 3, 8902).unwrap();
            assert_eq!(layout.read(&with("400")).map(|answer| answer.total), Some(400), "{form}");
            assert!(!layout.ends_with_total, "{form}");
        }
    }

    #[test]
    fn a_table_may_begin_at_depth_0() {
        let layout =
            learn(&lines("Nodes: 1\nNodes: 20\nNodes: 400\nNodes: 8902"), 3, 8902).unwrap();
        assert_eq!((layout.ends_with_total, layout.totals_due(1)), (true, 2));
    }

    #[test]
    fn a_table_is_read_at_its_last_row_though_an_earlier_one_is_right() {
        let one_too_deep = lines("Depth 1: 400\nDepth 2: 8902\nDepth 3: 197281");
        let layout = learn(&one_too_deep, 3, 8902).unwrap();
        assert_eq!(layout.read(&one_too_deep).map(|answer| answer.total), Some(197_281));
    }

    const SHARES: [(&str, u128); 3] = [("e2e4", 1600), ("g1f3", 440), ("a2a3", 380)];

    fn ours() -> Vec<(Uci, u128)> {
        SHARES.iter().map(|&(text, count)| (Uci::parse(text).unwrap(), count)).collect()
    }

    /// The shares in this form, where F and T are the squares, I the line's number, C the count
    /// and S the sum so far.
    fn divide(form: &str, extra: u128) -> String {
        let (mut text, mut sum) = (String::new(), 0);
        for (index, (mv, count)) in (1..).zip(SHARES) {
            sum += count + extra;
            let fill = |sign| match sign {
                'F' => mv[..2].to_owned(),
                'T' => mv[2..].to_owned(),
                'I' => format!("{index}"),
                'C' => format!("{}", count + extra),
                'S' => format!("{sum}"),
                _ => sign.to_string(),
            };
            text.extend(form.chars().map(fill));
        }
        text + &format!("\nNodes: {sum}")
    }

    #[test]
    fn move_lines_are_read_in_every_style_whether_or_not_the_engine_is_right() {
        for form in [
            "FT: C\n",
            "FT-C\n",
            "> FT\0 = C\n",
            "I. F-T nodes: C\n",
            "NF-T ....Perft 2: C\n",
            "info currmove FT currmovenumber I nodes C\n",
            "move I : F -> T : C (0.01 s)\n",
            "FT: S\n",
            "FT, C, S\n",
            "C FT\n",
            "FT C 4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1\n",
            "trying FT at ply 1\nFT: C\n",
            "'FT': C, ",
        ] {
            for extra in [0, 7] {
                let lines = lines(&divide(form, extra));
                let answer = Layout::learn(&lines, 3, &ours()).unwrap().read(&lines).unwrap();
                let shares = ours().into_iter().map(|(mv, count)| (mv, (count + extra) as i128));
                assert_eq!(answer.moves, Some(shares.collect()), "{form}");
            }
        }
    }

    #[test]
    fn a_depth_or_a_time_of_1_is_not_taken_for_a_running_sum() {
        let lines = lines("To depth 1\ne2e4 1\ng1f3 1\na2a3 1\nDone after 1 ms\nVisited: 3");
        let answer = Layout::learn(&lines, 3, &ours()).unwrap().read(&lines).unwrap();
        assert_eq!(answer.total, 3);
    }

    /// The total and the sum of the lines, as they are learnt from this text.
    fn total_and_sum(text: &str) -> (i128, Option<i128>) {
        let lines = lines(text);
        let answer = Layout::learn(&lines, 3, &ours()).unwrap().read(&lines).unwrap();
        (answer.total, answer.sum())
    }

    #[test]
    fn a_total_is_kept_though_it_disagrees_with_right_lines() {
        for (ending, total) in [
            ("Nodes searched: 4840", 4840),
            ("Nodes searched: 3", 3),
            ("Moves: 3\nTotal: 0\nTime: 12 ms", 0),
            ("380", 380),
            ("info depth 3 nodes 2421 nps 99000 time 1", 2421),
            ("info depth 0 nodes 0 time 1", 2420),
            ("Total: 3", 2420),
            ("Root nodes: 3\nTime: 500\nnps 4840\n12", 2420),
            ("Visited nodes: 2500\nLeaves: 2420", 2420),
        ] {
            let text = divide("FT: C\n", 0).replace("Nodes: 2420", ending);
            assert_eq!(total_and_sum(&text), (total, Some(2420)), "{ending}");
        }
    }

    #[test]
    fn beside_a_right_total_only_counts_are_held_against_it() {
        let too_high = divide("FT: C\n", 1).replace("2423", "2420");
        assert_eq!(total_and_sum(&too_high), (2420, Some(2423)));
        for form in ["I. FT\n", "FT score 7\n", "FT: C\nFT: C\n"] {
            assert_eq!(total_and_sum(&divide(form, 0)), (2420, None), "{form}");
        }
    }

    #[test]
    fn lines_that_do_not_add_up_are_kept_only_if_each_was_understood() {
        let whole = divide("FT: C\n", 0);
        let layout = Layout::learn(&lines(&whole), 3, &ours()).unwrap();
        for (old, new, sum) in [
            ("440", "441", Some(2421)),
            ("g1f3: 440", "", Some(1980)),
            ("g1f3", "knight", None),
            ("Nodes", "En passant e3, ply 1\nNodes", None),
        ] {
            let answer = layout.read(&lines(&whole.replace(old, new))).unwrap();
            assert_eq!((answer.total, answer.sum()), (2420, sum), "{new}");
        }
    }

    #[test]
    fn running_sums_with_a_line_that_is_not_understood_are_not_believed() {
        let whole = divide("I. FT S\n", 0);
        let layout = Layout::learn(&lines(&whole), 3, &ours()).unwrap();
        let spoilt = lines(&whole.replace("g1f3", "castles"));
        assert_eq!(layout.read(&spoilt), Some(Answer { total: 2420, moves: None }));
    }

    #[test]
    fn with_no_total_a_line_that_is_not_understood_is_not_left_out() {
        let whole = "e2e4: 1600\ng1f3: 440\na2a3: 380\nTime: 12\n7";
        let layout = Layout::learn(&lines(whole), 3, &ours()).unwrap();
        assert_eq!(layout.read(&lines(whole)).unwrap().moves.unwrap().len(), 3);
        let off_board = lines(&whole.replace("g1f3", "g1i2"));
        assert_eq!(layout.read(&off_board), Some(Answer { total: 2420, moves: None }));
        assert_eq!(layout.read(&lines(&whole.replace("g1f3", "castles"))), None);

        let bare = divide("FT: C\n", 0).replace("Nodes: 2420", "");
        let layout = Layout::learn(&lines(&bare), 3, &ours()).unwrap();
        assert_eq!(layout.read(&lines(&bare.replace("g1f3", "castles\n"))), None);

        let info = divide("info move FT nodes C\n", 0).replace("Nodes: 2420", "info time 12");
        let layout = Layout::learn(&lines(&info), 3, &ours()).unwrap();
        assert_eq!(layout.read(&lines(&info.replace("g1f3", "castles"))), None);
    }

    #[test]
    fn gibberish_is_no_answer() {
        assert_eq!(
            learn(
                &lines("Hello 42 world\nerror 7: no such thing\nUnknown command: go perft 3"),
                3,
                8902
            ),
            None
        );
    }
}
