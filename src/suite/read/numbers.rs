//! The numbers that belong to a FEN, and what each of them counts.
//!
//! Some have a title, as in `D2 400` or `nodes: 400`. The others get theirs from the file's [`Order`].

use super::{Row, cells};
use crate::text::Statistic;
use crate::text::header::Field;
use crate::text::vocabulary;

/// A lone number up to this beside a list of counts is its length or its last depth.
const MAX_LIST_LENGTH: u128 = 32;

/// What the numbers without a title are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// There are none.
    Titled,
    /// `20, 400`
    FromOne,
    /// The same after a FEN without move counters, with only blanks between.
    WithoutCounters,
    /// `1, 20, 400`, as in an array that is indexed by the depth.
    FromZero,
    /// `2, 400`
    DepthFirst,
    /// `400, 2`
    CountFirst,
}

pub struct Number {
    pub text: String,
    /// What its title means, and the title.
    pub title: Option<(Field, String)>,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// So many cells after the FEN.
    Cell(usize),
    /// In source code, within the brackets that have this number.
    Brackets(usize),
}

impl Number {
    pub fn field(&self) -> Option<Field> {
        self.title.as_ref().map(|it| it.0).filter(|it| it.is_number())
    }
}

impl Order {
    fn is_list(self) -> bool {
        matches!(self, Order::FromOne | Order::WithoutCounters | Order::FromZero)
    }

    /// The checks that the numbers before and after a FEN make.
    pub fn read(self, before: Vec<Number>, after: Vec<Number>) -> Result<Row, String> {
        let mut row = Row::default();
        let numbers = self.without_others(before, after, &mut row.unchecked)?;
        let has = |field| numbers.iter().any(|it| it.field() == Some(field));
        let (has_depths, has_nodes) = (has(Field::Depth), has(Field::Nodes));
        // The numbers of one depth end where a title comes again.
        let mut groups: Vec<Vec<(Field, &Number)>> = Vec::new();
        for (index, number) in numbers.iter().enumerate() {
            if let (Place::Brackets(_), Ok(1e-9..)) =
                (number.place, number.text.parse().map(f64::fract))
            {
                return Err(format!("`{}` is not a whole number", number.text));
            }
            let is_depth = match self {
                Order::DepthFirst | Order::CountFirst if !has_depths => {
                    has_nodes || (index % 2 == 0) == (self == Order::DepthFirst)
                }
                _ => false,
            };
            let field =
                number.field().unwrap_or(if is_depth { Field::Depth } else { Field::Nodes });
            let is_whole = |group: &[(Field, _)]| match field {
                Field::Statistic => false,
                Field::NodesAt(_) => true,
                _ => group.iter().any(|it| it.0 == field || matches!(it.0, Field::NodesAt(_))),
            };
            match groups.last_mut().filter(|group| !is_whole(group)) {
                Some(group) => group.push((field, number)),
                None => groups.push(vec![(field, number)]),
            }
        }
        for (index, group) in groups.iter().enumerate() {
            let text = |field| group.iter().find(|it| it.0 == field).map(|it| &*it.1.text);
            let (nodes, (field, first)) = (text(Field::Nodes).unwrap_or_default(), group[0]);
            let unclear = || format!("it is unclear what `{}` stands for", first.text);
            let check = match (field, text(Field::Depth), first.place) {
                (Field::NodesAt(depth), ..) => cells::check(&depth.to_string(), &first.text),
                (_, Some(_), _) if index > 0 && nodes.is_empty() && !has_depths => Err(unclear()),
                (_, Some(depth), _) => cells::check(depth, nodes),
                _ if has_depths || !self.is_list() => Err(format!("`{}` has no depth", first.text)),
                (.., Place::Cell(depth)) => cells::check(&depth.to_string(), nodes),
                _ if self != Order::FromZero => cells::check(&(index + 1).to_string(), nodes),
                // No test reads the first place of such an array, so it may hold a filler.
                _ if index == 0 && matches!(nodes, "1" | "0" | "-1") => continue,
                _ if index == 0 => Err(unclear()),
                _ => cells::check(&index.to_string(), nodes),
            }?;
            // Without titles, only their order shows that the numbers are what we take them for.
            if !has_depths && row.checks.last().is_some_and(|last| last.depth >= check.depth) {
                return Err(unclear());
            }
            row.checks.push(check);
            for (_, number) in group.iter().filter(|it| it.0 == Field::Statistic) {
                let title = number.title.as_ref().map_or("", |it| &it.1);
                let (depth, count) = (check.depth, cells::count(&number.text)?);
                match vocabulary::statistic(title) {
                    Some(column) => row.statistics.push(Statistic { depth, column, count }),
                    None => row.unchecked.push(title.to_owned()),
                }
            }
        }
        Ok(row)
    }

    /// Drops the numbers that are neither depths nor counts, and lists the keys of those that have one.
    fn without_others(
        self,
        before: Vec<Number>,
        after: Vec<Number>,
        keys: &mut Vec<String>,
    ) -> Result<Vec<Number>, String> {
        let may_be_numbered = matches!(before[..], [Number { title: None, .. }]);
        let mut numbers: Vec<_> = before.into_iter().chain(after).collect();
        let is_other = |it: &Number| it.title.is_some() && it.field().is_none();
        // With too few of the rest, a key that we do not know, like `want`, is that of the count.
        let known = numbers.iter().filter(|it| !is_other(it)).count();
        if known > 1 {
            let others = numbers.extract_if(.., |it| is_other(it)).filter_map(|it| it.title);
            keys.extend(others.filter(|it| it.0 != Field::Name).map(|it| it.1));
        }
        // A lone number before the FEN is that of the row, unless a pair needs it.
        let is_counted =
            |it: &&Number| matches!(it.field(), None | Some(Field::Depth | Field::Nodes));
        let is_odd = numbers.iter().filter(is_counted).count() % 2 == 1;
        if may_be_numbered && known > 1 && (self.is_list() || is_odd) {
            numbers.remove(0);
        }
        let lists = numbers.chunk_by(|one, next| {
            one.place == next.place && one.title.is_none() && next.title.is_none()
        });
        let is_listed: Vec<_> =
            lists.clone().flat_map(|list| list.iter().map(|_| list.len() > 1)).collect();
        if self.is_list() && lists.filter(|list| list.len() > 1).count() > 1 {
            return Err("it is unclear which of these lists has the counts".to_owned());
        } else if self.is_list() && is_listed.contains(&true) {
            let mut is_listed = is_listed.into_iter();
            numbers.retain(|it| {
                let is_lone =
                    is_listed.next() == Some(false) && matches!(it.place, Place::Brackets(_));
                let is_length = matches!(it.field(), None | Some(Field::Depth))
                    && cells::count(&it.text).is_ok_and(|it| it <= MAX_LIST_LENGTH);
                !(is_lone && is_length)
            });
        }
        Ok(numbers)
    }
}
