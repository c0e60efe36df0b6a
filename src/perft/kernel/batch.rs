//! Hands out the lanes, and counts the sheet whenever it is full.

use super::Detail;
use super::fill::Stretch;
use super::follow_ups::{self, Codes, Prospects};
use super::lanes::{Isa, Lanes};
use super::reply::Reply;
use super::sheet::Sheet;
use super::sideways::Sideways;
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

pub struct Batch<I: Isa> {
    pub sheet: Sheet<I>,
    pub replies: Vec<Reply<I::Lanes>>,
    /// The follow-up of each lane.
    pub codes: Codes,
    detail: Detail,
    /// The columns of each part in turn.
    counts: Vec<u64>,
}

impl<I: Isa> Batch<I> {
    #[cold]
    #[inline(never)]
    pub fn boxed(isa: I, root: &Position) -> Box<Self> {
        let (sheet, codes, detail) = (Sheet::blank(isa, root), [0; _], Detail::Nodes);
        Box::new(Batch { sheet, replies: Vec::new(), codes, detail, counts: Vec::new() })
    }

    #[inline(always)]
    pub fn count(&mut self, root: &Position, parts: &[&[Position]], detail: Detail) -> Vec<u64> {
        self.sheet.root = root.clone();
        (self.detail, self.counts) = (detail, vec![0; parts.len() * detail.columns()]);
        let (prospects, mut stretches, mut len) = (Prospects::new(root), Vec::with_capacity(64), 0);
        for (part, &positions) in parts.iter().enumerate() {
            for position in positions {
                if position.en_passant_moves(position.side_to_move()).next().is_some() {
                    self.count_en_passant(part, position);
                }
                let start = len;
                let touched = follow_ups::list(
                    self.sheet.isa,
                    position,
                    &prospects,
                    &mut self.codes,
                    &mut len,
                );
                let stretch = Stretch { part, position, start, touched };
                if len > start {
                    stretches.push(stretch);
                }
                // The follow-ups that do not fit begin the next sheet.
                while len >= I::Lanes::COUNT {
                    self.count_sheet(&stretches, I::Lanes::COUNT);
                    self.codes.copy_within(I::Lanes::COUNT..len, 0);
                    len -= I::Lanes::COUNT;
                    stretches.clear();
                    stretches.extend((len > 0).then_some(Stretch { start: 0, ..stretch }));
                }
            }
            // The lanes of a grain are counted together, so two parts may not share one.
            self.codes[len..][..I::GRAIN].fill(0);
            len = len.next_multiple_of(I::GRAIN);
            if len == I::Lanes::COUNT {
                self.count_sheet(&stretches, std::mem::take(&mut len));
                stretches.clear();
            }
        }
        if len > 0 {
            self.codes[len..][..64].fill(0);
            self.count_sheet(&stretches, len.next_multiple_of(64));
        }
        std::mem::take(&mut self.counts)
    }

    /// Counts the lines with en passant as the reply. They are rare, and the lanes do not provide
    /// for them.
    #[inline(never)]
    fn count_en_passant(&mut self, part: usize, position: &Position) {
        for capture in position.en_passant_moves(position.side_to_move()) {
            let after = &position.after(capture);
            match self.detail {
                Detail::Nodes => self.counts[part] += classic::bulk(after, 2),
                Detail::Statistics => {
                    let stats = stats::bulk(after, 2);
                    for column in Column::ALL {
                        self.counts[part * Column::ALL.len() + column as usize] +=
                            stats[column] as u64;
                    }
                }
            }
        }
    }

    /// Fills the first so many lanes, and counts them.
    #[inline(never)]
    pub fn count_sheet(&mut self, stretches: &[Stretch], lanes: usize) {
        let Batch { sheet, replies, codes, detail, counts } = self;
        sheet.isa.run(
            #[inline(always)]
            || {
                let moves = Sideways::new(sheet.isa, &codes[..lanes]);
                sheet.stand(stretches);
                sheet.find_replies(!moves.pieces[0], replies);
                sheet.follow(stretches, &moves);
            },
        );
        let totals = &mut [I::Totals::zeroed(); Column::ALL.len()][..detail.columns()];
        sheet.count_replies(replies, *detail, totals);

        let mut end = lanes / I::GRAIN;
        for part in stretches.chunk_by(|a, b| a.part == b.part).rev() {
            let Stretch { part, start, .. } = part[0];
            for (count, totals) in counts[part * totals.len()..].iter_mut().zip(totals.chunks(1)) {
                let grains: &[u32] = &bytemuck::cast_slice(totals)[start / I::GRAIN..end];
                *count += grains.iter().map(|&total| u64::from(total)).sum::<u64>();
            }
            end = start / I::GRAIN;
        }
    }
}
