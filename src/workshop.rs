//! The workshop, for another face than the command line, such as a web page. It changes without
//! notice. The types of the library that it speaks of are in [`internals`](crate::internals).

pub mod reasons {
    pub use crate::reasons::*;
}

pub mod text {
    pub use crate::text::*;
}

pub mod mistakes {
    pub use crate::mistakes::*;
}

pub mod teach {
    pub use crate::teach::*;
}

pub mod debug {
    pub use crate::debug::*;
}

pub mod trace {
    pub use crate::trace::*;
}

pub mod connect4 {
    pub use crate::connect4::*;
}
