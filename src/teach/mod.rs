//! Teaching: the pages of `explain`, the drills of `train` and the lessons of `course`, as data for
//! any face to lay out.

pub mod course;
pub mod explain;
pub mod page;
pub mod svg;
pub mod train;
