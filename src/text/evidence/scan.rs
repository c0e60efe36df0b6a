//! Goes through a text, and decides what kind of line each is.

use super::figure::{Figure, figures, is_chatter, is_prose};
use super::ledger::Ledger;
use super::noise::with_plain_blanks;
use super::place::{Place, with_moves_after};
use super::root::Root;
use super::row::Row;
use super::table::{Table, depths_across};
use super::truth::{Scale, Truth};
use crate::chess::{Position, Variant};
use crate::text::number::is_number;
use crate::text::output::{Entry, Line};
use crate::text::vocabulary::Meaning;

/// Far above any suite that is worth pasting.
const MAX_POSITIONS: usize = 300;
/// Far above a row of counts. A position and its moves may be longer.
const MAX_LINE_BYTES: usize = 10_000;

/// What is known before the text.
pub struct Context<'a> {
    /// The position of all counts until the text names another.
    pub root: &'a Root,
    /// Whether the user chose it.
    pub is_root_given: bool,
    pub variant: Option<Variant>,
    pub truth: &'a Truth<'a>,
}

/// What a line says. It may say several things.
pub enum Item {
    Position(Root),
    /// With the line of their counts, which may be the next.
    Moves(Line, usize),
    Row(Row),
}

struct Scanner<'a> {
    context: &'a Context<'a>,
    ledger: &'a mut Ledger,
    items: Vec<(usize, Item)>,
    root: Root,
    position: Position,
    table: Option<Table>,
    /// The depths of a table that has one in each column.
    across: Vec<Figure>,
    /// Whether the text has moves that cannot be depths, so that `d4` may be a move too.
    has_moves: bool,
}

/// The items of a text, each with its line. Every number of the text is entered in the ledger.
pub fn scan(lines: &[String], context: &Context<'_>, ledger: &mut Ledger) -> Vec<(usize, Item)> {
    let (root, position) = (context.root.clone(), context.root.position());
    let lines: Vec<_> = lines.iter().map(|line| with_moves_after(line, &root)).collect();
    let places: Vec<_> = lines.iter().map(|line| Place::all(line, context.variant)).collect();
    // In a text about one given position, `Position 3` is the user's own numbering.
    let ignores_numbers = context.is_root_given && places.iter().flatten().count() < 2;
    let has_moves = lines.iter().any(|it| !may_be_depths(it, &Line::parse(it, &position)));
    let (items, across) = (Vec::new(), Vec::new());
    let mut scanner =
        Scanner { context, ledger, items, root, position, table: None, across, has_moves };
    let mut positions = 0;
    for (at, (line, places)) in lines.iter().zip(places).enumerate() {
        // A divide may show the FEN after each move.
        let result = if places.first().is_some_and(|it| scanner.moves_of(&it.before).is_none()) {
            positions += places.len();
            if positions > MAX_POSITIONS {
                let reason = format!("is past the limit of {MAX_POSITIONS} positions");
                scanner.ledger.doubt(at, reason + "; paste those that fail");
                break;
            }
            places.iter().try_for_each(|it| scanner.read_place(at, it, ignores_numbers))
        } else {
            scanner.read_line(at, line, lines.get(at + 1))
        };
        result.unwrap_or_else(|reason| scanner.ledger.doubt(at, reason));
    }
    scanner.items
}

/// Whether every move of the line could be a depth, like `d4`.
fn may_be_depths(text: &str, line: &Line) -> bool {
    let is_depth = |word: &&str| word.strip_prefix(['d', 'D']).is_some_and(is_number);
    line.entries.len() <= text.split(|it: char| !it.is_alphanumeric()).filter(is_depth).count()
}

impl Scanner<'_> {
    fn scale(&self) -> Scale<'_> {
        Scale { position: &self.position, truth: self.context.truth }
    }

    fn read_line(&mut self, at: usize, line: &str, next: Option<&String>) -> Result<(), String> {
        if matches!(self.items.last(), Some(&(_, Item::Moves(_, last))) if last == at) {
            // It has been read as the count of the move above it.
        } else if let Some(table) = Table::headed_by(line) {
            self.table = Some(table);
        } else if let Some(moves) = self.moves_of(line) {
            match next
                .filter(|next| self.is_count_of(&moves, next))
                .map(|next| format!("{line} {next}"))
            {
                Some(both) => self.add_moves(at, at + 1, &both, Line::parse(&both, &self.position)),
                None => self.add_moves(at, at, line, moves),
            }
        } else {
            self.read_numbers(at, line)?;
        }
        Ok(())
    }

    fn read_place(
        &mut self,
        at: usize,
        place: &Place,
        ignores_numbers: bool,
    ) -> Result<(), String> {
        // An engine that shows its board repeats the position, without the moves that led there.
        let repeats = |new: &Root, known: &Root| {
            let is_same_board = new.moves.is_empty() && known.position().pack() == new.start.pack();
            new == known || (is_same_board && (new.stale.is_none() || new.stale == known.stale))
        };
        let root = place
            .root
            .as_ref()
            .map_err(|it| format!("has a position that cannot be read: {it}"))?;
        let is_known = (place.is_numbered && ignores_numbers) || repeats(root, &self.root);
        if !is_known {
            let root = if repeats(root, self.context.root) { self.context.root } else { root };
            (self.root, self.position) = (root.clone(), root.position());
            self.items.push((at, Item::Position(root.clone())));
        }
        self.read_numbers(at, &place.rest_of_line())
    }

    /// The line, if it has moves and is no sentence that happens to name a square.
    fn moves_of(&self, text: &str) -> Option<Line> {
        let mut line =
            Some(Line::parse(text, &self.position)).filter(|it| !it.entries.is_empty())?;
        let is_legal = |it: &&Entry| it.mv.0.is_some_and(|mv| mv.find(&self.position).is_some());
        let legal = |line: &Line| line.entries.iter().filter(is_legal).count();
        // In a list, `a3 a4` is two moves of SAN and not the two squares of one.
        if !line.is_move() {
            let apart = Line::parse(&text.replace([' ', ','], " then "), &self.position);
            line = if legal(&apart) > legal(&line) + 1 { apart } else { line };
        }
        let is_depths = may_be_depths(text, &line) && (!self.has_moves || legal(&line) == 0);
        // A row of statistics may count `O-O` apart.
        let is_row = text.contains("O-O")
            && line.entries[0].before.is_some()
            && figures(text).iter().any(|it| matches!(it.meaning, Meaning::Statistic(_)));
        let max_words = if line.is_move() { 14 } else { 5 } * line.entries.len();
        let is_known =
            line.entries.iter().any(|it| it.mv.0.is_some()) || self.last_moves().is_some();
        (is_known && !is_depths && !is_row && text.split_whitespace().count() <= max_words)
            .then_some(line)
    }

    fn last_moves(&self) -> Option<&Line> {
        let Some((_, Item::Moves(line, _))) = self.items.last() else { return None };
        Some(line)
    }

    /// Whether a move stands alone, with its count on the next line. In a bare list of moves, such a
    /// line is the total.
    fn is_count_of(&self, moves: &Line, next: &str) -> bool {
        let is_alone = moves.entries.len() == 1 && !moves.is_move();
        let is_count = |it: &Figure| it.meaning == Meaning::Bare || it.meaning.is_count();
        (is_alone && self.last_moves().is_none_or(Line::is_move))
            && matches!(&figures(next)[..], [only] if is_count(only))
            && self.moves_of(next).is_none()
    }

    fn add_moves(&mut self, at: usize, last: usize, text: &str, mut line: Line) {
        // The digits of a FEN, of `0-0` and of the square d2 are no numbers of this line.
        let mut figures = figures(text);
        figures.retain(|it| it.value.is_none_or(|value| line.mentions(value)));
        // A number that is labelled as something else is not the move's count.
        for figure in &figures {
            if let (Meaning::Expected | Meaning::Measure, [entry]) =
                (figure.meaning, &mut line.entries[..])
                && let Some(place) = entry.after.iter().rposition(|&it| Some(it) == figure.value)
            {
                entry.after.remove(place);
            }
        }
        self.ledger.enter(at, &figures);
        self.items.push((at, Item::Moves(line, last)));
    }

    fn read_numbers(&mut self, at: usize, text: &str) -> Result<(), String> {
        if text.len() > MAX_LINE_BYTES {
            return Err(format!("is longer than the limit of {MAX_LINE_BYTES} bytes"));
        }
        let plain = with_plain_blanks(text, self.scale());
        let row = |text| self.table.as_ref()?.row(text);
        let in_table = row(&plain).filter(Result::is_ok).or_else(|| row(text)).transpose()?;
        let mut figures = in_table.unwrap_or_else(|| figures(&plain));
        if let Some(depths) = depths_across(&figures) {
            self.across = depths;
            return Ok(());
        }
        // That is how a rank of a drawn board is parsed, or an option of UCI.
        let is_blank = Line::parse(text, &self.position) == Line::default();
        let is_prose = is_prose(text, &figures);
        if is_chatter(text, &figures)
            || (is_blank && !figures.iter().any(|it| it.meaning.is_count()))
        {
            figures.iter_mut().for_each(|it| it.meaning = Meaning::Measure);
        } else if is_prose {
            let unsure = figures
                .iter_mut()
                .filter(|it| !matches!(it.meaning, Meaning::Depth | Meaning::Measure));
            unsure.for_each(|it| it.meaning = Meaning::Unknown);
        }
        self.ledger.enter(at, &figures);
        if is_prose {
            figures.retain(|it| it.meaning == Meaning::Depth);
        } else if figures.len() == self.across.len() {
            let in_column = |(&depth, &it)| [depth, Figure { meaning: figures[0].meaning, ..it }];
            figures = self.across.iter().zip(&figures).flat_map(in_column).collect();
        }
        let rows = Row::all(&figures, self.scale())?;
        self.items.extend(rows.into_iter().map(|row| (at, Item::Row(row))));
        Ok(())
    }
}
