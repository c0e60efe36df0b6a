//! Hands out the lanes, and counts the sheet whenever it is full.

use super::Detail;
use super::lanes::{Isa, Lanes};
use super::reply_sets::{ReplyLanes, ReplySets};
use super::sheet::Sheet;
use crate::chess::Position;
use crate::perft::classic;
use crate::perft::stats::{self, Column};
use bytemuck::Zeroable;
use std::any::Any;
use std::cell::RefCell;

/// The columns of each part in turn. See [`super::Kernel::count_parts`].
pub fn count<I: Isa>(isa: I, root: &Position, parts: &[&[Position]], detail: Detail) -> Vec<u64> {
    thread_local! {
        /// A batch is 70 KB or more, so each thread keeps one of each type that it has needed.
        static KEPT: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
    }
    KEPT.with_borrow_mut(|kept| {
        let index = kept.iter().position(|batch| batch.is::<Batch<I>>()).unwrap_or_else(|| {
            kept.push(Batch::boxed(isa, root));
            kept.len() - 1
        });
        let batch: &mut Batch<I> = kept[index].downcast_mut().expect("found by its type");
        isa.run(
            #[inline(always)]
            || batch.count(root, parts, detail),
        )
    })
}

/// A first move that is being given its lanes.
pub struct FirstMove<'a> {
    /// Which count it adds to.
    part: usize,
    /// The position after it.
    pub position: &'a Position,
    pub replies: &'a ReplySets,
}

/// Some neighbouring lanes within one word.
#[derive(Clone, Copy)]
pub struct Run {
    word: usize,
    bits: u64,
}

impl Run {
    #[inline(always)]
    pub fn add_to(self, lanes: &mut impl Lanes) {
        *lanes.word(self.word) |= self.bits;
    }

    /// The run if the condition holds, and otherwise no lane. It takes no branch.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Run {
        Run { bits: if condition { self.bits } else { 0 }, ..self }
    }

    /// The run without its first few lanes.
    #[inline(always)]
    pub fn skip(self, count: usize) -> Run {
        Run { bits: self.bits & self.bits << count, ..self }
    }

    /// Splits off the first lane.
    #[inline(always)]
    pub fn take_first(&mut self) -> Run {
        let bits = self.bits & self.bits.wrapping_neg();
        self.bits ^= bits;
        Run { word: self.word, bits }
    }
}

/// The lanes that one first move has on the sheet.
pub struct Stretch<L> {
    part: usize,
    pub position: Position,
    pub lanes: L,
    /// The first lane after it.
    end: usize,
}

pub struct Batch<I: Isa> {
    pub sheet: Sheet<I>,
    pub replies: ReplyLanes<I::Lanes>,
    pub stretches: Vec<Stretch<I::Lanes>>,
    next_lane: usize,
    /// The lanes of the finished stretches.
    pub live: I::Lanes,
    /// The lanes that the present first move has got so far.
    current: I::Lanes,
    detail: Detail,
    /// The columns of each part in turn.
    counts: Vec<u64>,
}

impl<I: Isa> Batch<I> {
    #[cold]
    #[inline(never)]
    pub fn boxed(isa: I, root: &Position) -> Box<Self> {
        let (sheet, replies, none) = (Sheet::blank(isa, root), ReplyLanes::new(), isa.none());
        Box::new(Batch {
            sheet,
            replies,
            stretches: Vec::new(),
            next_lane: 0,
            live: none,
            current: none,
            detail: Detail::Nodes,
            counts: Vec::new(),
        })
    }

    #[inline(always)]
    pub fn count(&mut self, root: &Position, parts: &[&[Position]], detail: Detail) -> Vec<u64> {
        self.sheet.root = root.clone();
        (self.detail, self.counts) = (detail, vec![0; parts.len() * detail.columns()]);
        self.clear();
        let mut replies = ReplySets::default();
        for (part, &positions) in parts.iter().enumerate() {
            for position in positions {
                replies.gather(root, position, |line, depth| self.count_outside(part, line, depth));
                if !replies.arrivals.is_empty() {
                    let first_move = FirstMove { part, position, replies: &replies };
                    self.add_follow_ups(&first_move);
                    self.end_stretch(&first_move);
                }
            }
            // The lanes of a grain are counted together, so two parts may not share one.
            self.next_lane = self.next_lane.next_multiple_of(I::GRAIN);
        }
        self.count_sheet();
        std::mem::take(&mut self.counts)
    }

    /// Counts a line that the lanes do not provide for.
    #[inline(never)]
    fn count_outside(&mut self, part: usize, position: &Position, depth: u32) {
        match self.detail {
            Detail::Nodes => self.counts[part] += classic::bulk(position, depth),
            Detail::Statistics => {
                let stats = stats::bulk(position, depth);
                for column in Column::ALL {
                    self.counts[part * Column::ALL.len() + column as usize] += stats[column] as u64;
                }
            }
        }
    }

    /// The next `count` lanes, 8 at most. If the sheet is full, it is counted and cleared first.
    #[inline(always)]
    pub fn take_lanes(&mut self, count: usize, first_move: &FirstMove<'_>) -> Run {
        if self.next_lane % 64 + count > 64 {
            self.next_lane = self.next_lane.next_multiple_of(64);
        }
        if self.next_lane >= I::Lanes::COUNT {
            self.next_sheet(first_move);
        }
        let run =
            Run { word: self.next_lane / 64, bits: ((1 << count) - 1) << (self.next_lane % 64) };
        self.next_lane += count;
        run.add_to(&mut self.current);
        run
    }

    #[cold]
    #[inline(never)]
    fn next_sheet(&mut self, first_move: &FirstMove<'_>) {
        self.sheet.isa.run(
            #[inline(always)]
            || {
                self.end_stretch(first_move);
                self.count_sheet();
                self.clear();
            },
        );
    }

    #[inline(always)]
    fn end_stretch(&mut self, first_move: &FirstMove<'_>) {
        let lanes = std::mem::replace(&mut self.current, self.sheet.isa.none());
        if !lanes.is_empty() {
            self.replies.allow(&self.sheet.root, first_move.replies, !self.live);
            self.live |= lanes;
            self.stretches.push(Stretch {
                part: first_move.part,
                position: first_move.position.clone(),
                lanes,
                end: self.next_lane,
            });
        }
    }

    #[inline(never)]
    fn count_sheet(&mut self) {
        if self.stretches.is_empty() {
            return;
        }
        self.sheet.isa.run(
            #[inline(always)]
            || {
                self.sheet.add_standing_pieces(
                    self.stretches.iter().map(|stretch| (&stretch.position, stretch.lanes)),
                    self.live,
                )
            },
        );
        let mut totals = vec![I::Totals::zeroed(); self.detail.columns()];
        self.sheet.count_replies(self.replies.list(), self.live, self.detail, &mut totals);
        for (column, grains) in totals.chunks(1).map(bytemuck::cast_slice::<_, u32>).enumerate() {
            let mut start = 0;
            for part in self.stretches.chunk_by(|a, b| a.part == b.part) {
                let Stretch { part, end, .. } = part[part.len() - 1];
                let end = end.div_ceil(I::GRAIN);
                self.counts[part * totals.len() + column] +=
                    grains[start..end].iter().map(|&total| u64::from(total)).sum::<u64>();
                start = end;
            }
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.sheet.clear();
        self.replies.clear();
        self.stretches.clear();
        (self.next_lane, self.live) = (0, self.sheet.isa.none());
    }
}
