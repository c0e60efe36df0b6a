//! Teaching: the pages of `explain` and the drills of `train`, as data for any face to lay out.

pub mod explain;
pub mod page;
pub mod train;
