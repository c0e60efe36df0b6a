//! The four ways to count.

use std::fmt;

/// How much work is really done for each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "`Perft` takes the fastest"))]
pub enum Method {
    /// 0x88 board: make, test for check, unmake.
    Mailbox,
    /// Bitboards: every leaf is made and unmade, with its key.
    Make,
    /// The last ply is counted, not made.
    Bulk,
    /// The vector kernels.
    Fastest,
}

impl Method {
    /// The slowest first.
    #[cfg(feature = "internals")]
    pub const ALL: [Method; 4] = [Method::Mailbox, Method::Make, Method::Bulk, Method::Fastest];

    /// Whether it may skip subtrees. The other two exist to visit every node.
    pub fn can_hash(self) -> bool {
        matches!(self, Method::Bulk | Method::Fastest)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["mailbox", "make", "bulk", "fastest"][*self as usize])
    }
}
