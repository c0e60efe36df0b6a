//! The fast path, shown on a real sheet of lanes.

use crate::chess::{Bitboard, Position};
use crate::perft::classic;
use crate::perft::kernel::{DEPTH, Kernel, Lane, Snapshot};
use crate::teach::page::{Diagram, Page};
use crate::text::number::{grouped, plural};

/// How many lanes are shown.
const SHOWN: usize = 12;
/// How many replies are played in them.
const REPLIES: usize = 3;

pub fn lanes(position: &Position) -> Page {
    let (mut page, us) = (Page::default(), position.side_to_move());
    let Some(snapshot) = Snapshot::take(position, REPLIES) else {
        page.text("Every line from this position ends within three plies, so there is nothing to put in the lanes.");
        return page;
    };
    // Lanes that ask something of the reply are the instructive ones, so they get half the places.
    let (asking, plain): (Vec<&Lane>, Vec<&Lane>) =
        snapshot.lanes.iter().partition(|lane| lane.awaits_arrival || lane.awaits_departure);
    let spread = |lanes: &[&'_ Lane], count: usize| {
        (0..count.min(lanes.len()))
            .map(|turn| lanes[turn * lanes.len() / count.min(lanes.len())].number)
            .collect::<Vec<_>>()
    };
    let mut numbers = spread(&asking, SHOWN / 2);
    numbers.extend(spread(&plain, SHOWN - numbers.len()));
    let shown: Vec<&Lane> =
        snapshot.lanes.iter().filter(|lane| numbers.contains(&lane.number)).collect();

    let asks = |lane: &Lane| match (lane.awaits_departure, lane.awaits_arrival) {
        _ if lane.is_en_passant => format!("to push a pawn past {}", lane.follow_up.to),
        (false, false) => "nothing".to_owned(),
        (true, false) => "to move out of the way".to_owned(),
        (false, true) => format!("to land on {}", lane.follow_up.to),
        (true, true) => format!("to move out of the way, to {}", lane.follow_up.to),
    };
    page.heading("1. A lane for each pair of moves")
        .text(format!(
            "The kernel counts the last four plies at once. {us} plays plies 1 and 3, and each such pair gets a lane: one bit of a 512-bit register. {}'s reply comes between them, so a lane may ask something of it. A few moves at ply 1 here fill {}, such as these:",
            !us,
            plural(snapshot.lanes.len(), "lane")
        ))
        .diagrams([Diagram::position("the position", position, Bitboard::EMPTY)])
        .table(["lane", "ply 1", "ply 3", "asks the reply"], shown.iter().map(|lane| [lane.number.to_string(), lane.first_move.to_string(), lane.follow_up.to_string(), asks(lane)]));

    let bits = |holds: &dyn Fn(&Lane) -> bool| {
        shown
            .iter()
            .map(|lane| format!("{:>3}", u8::from(holds(lane))))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let heading =
        shown.iter().map(|lane| format!("{:>3}", lane.number)).collect::<Vec<_>>().join(" ");
    let (ever, always) =
        shown.iter().fold((Bitboard::EMPTY, Bitboard::FULL), |(ever, always), lane| {
            (ever | lane.empty, always & lane.empty)
        });
    page.heading("2. The board, sideways")
        .text("For each square, one register says in which lanes it is empty. One AND with it takes a ray one step further in all lanes, and one population count adds up the moves to that square.")
        .table(["lane", &heading], (ever - always).into_iter().take(8).map(|square| [format!("{square} is empty"), bits(&|lane| lane.empty.contains(square))]));

    let counts = |index: usize| {
        shown
            .iter()
            .map(|lane| format!("{:>3}", lane.last_moves[index]))
            .collect::<Vec<_>>()
            .join(" ")
    };
    page.heading("3. Plies 2 and 4, in all lanes at once")
        .text(format!(
            "{}'s pieces stand on the same squares in every lane. So one reply is played in all lanes by changing two squares (four for castling), and then the last moves are counted by walking just those pieces' rays. A lane counts 0 if its three moves are not legal together.",
            !us
        ))
        .table(["lane", &heading], snapshot.replies.iter().enumerate().map(|(index, reply)| [format!("moves after {reply}"), counts(index)]))
        .text(format!(
            "Over all lanes and replies the kernel counts {} nodes at depth {DEPTH}. One position at a time, bulk counting gives {}.",
            grouped(Kernel::best().count(position, DEPTH)),
            grouped(classic::bulk(position, DEPTH).into())
        ));
    page
}
