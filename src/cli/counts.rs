//! What a count has found, as JSON and as text. `perft` and `job merge` show it alike.

use super::console::Console;
use super::failure::Result;
use super::json::{AsText, Fen, Object};
use super::stats::Columns;
use crate::chess::Position;
use crate::job::Count;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct Counts {
    pub nodes: AsText<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<Object<AsText<u128>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Columns>,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide_stats: Option<Object<Columns>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<AsText<u128>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Vec<OfRoot>>,
}

#[derive(Clone, Serialize)]
pub struct OfRoot {
    #[serde(flatten)]
    pub position: Fen,
    #[serde(flatten)]
    pub counts: Counts,
}

impl Counts {
    /// The whole, without its shares.
    pub fn of(count: &Count) -> Counts {
        let (nodes, stats, unique) =
            (AsText(count.nodes), count.stats.map(Columns), count.unique.map(AsText));
        Counts { nodes, stats, unique, divide: None, divide_stats: None, positions: None }
    }

    /// With its shares as the first moves.
    pub fn divided(count: &Count) -> Counts {
        let nodes = count.shares.iter().map(|(mv, share)| (mv.clone(), AsText(share.nodes)));
        let stats =
            count.shares.iter().filter_map(|(mv, share)| Some((mv.clone(), Columns(share.stats?))));
        let divide_stats = count.stats.map(|_| Object(stats.collect()));
        Counts { divide: Some(Object(nodes.collect())), divide_stats, ..Counts::of(count) }
    }

    /// With the count of each root.
    pub fn by_root<'a>(
        sum: &Count,
        each: impl Iterator<Item = (&'a Position, &'a Count)>,
    ) -> Counts {
        let of_root = |(root, count)| OfRoot { position: Fen::of(root), counts: Counts::of(count) };
        Counts { positions: Some(each.map(of_root).collect()), ..Counts::of(sum) }
    }

    pub fn has_shares(&self) -> bool {
        self.divide.is_some() || self.positions.is_some()
    }

    /// The lines above the total. A root's line is that of a suite, with its count at each of some `depths`.
    pub fn print_shares(&self, depths: &[(u32, &Counts)], console: &Console) -> Result {
        if let Some(Object(shares)) = &self.divide {
            shares.iter().try_for_each(|(mv, nodes)| console.print(format!("{mv}: {nodes}")))?;
            console.print("")?;
        }
        if let Some(roots) = &self.positions {
            for (index, root) in roots.iter().enumerate() {
                let check = |(depth, counts): &(u32, &Counts)| {
                    Some(format!(" ;D{depth} {}", counts.positions.as_ref()?[index].counts.nodes))
                };
                console.print(
                    root.position.fen.clone()
                        + &depths.iter().filter_map(check).collect::<String>(),
                )?;
            }
            console.print("")?;
        }
        if let Some(Object(shares)) = self.divide_stats.as_ref().filter(|it| !it.0.is_empty()) {
            console.print(Columns::by_move(shares))?;
            console.print("")?;
        }
        Ok(())
    }

    /// The lines below the total.
    pub fn print_details(&self, console: &Console) -> Result {
        self.stats.iter().try_for_each(|stats| console.print(stats.lines()))?;
        self.unique
            .iter()
            .try_for_each(|unique| console.print(format!("Distinct positions: {unique}")))
    }
}
