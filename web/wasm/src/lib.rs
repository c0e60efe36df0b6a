//! The workshop, as JSON requests and replies. `web/src/protocol.ts` has the same types.
//!
//! - `exports` is the way in and out of WebAssembly, and `pulse` a sign of life during long work.
//! - `game` and `editor` serve the board, and `drawing` draws it.
//! - `count`, `find` and `explore` serve the three views, and `pads` the boards that Explore lets
//!   the reader play with.

mod count;
mod drawing;
mod editor;
mod explore;
mod exports;
mod find;
mod game;
mod pads;
mod pulse;
mod refusal;

use refusal::{Refusal, Result};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    // These take milliseconds, and are asked on the page's own thread.
    Catalogue(()),
    Game(game::PositionText),
    Play(game::Play),
    Draft(game::PositionText),
    Edit(editor::Draft),
    Page(explore::Topic),
    Picture(explore::Picture),
    Dangers(game::PositionText),
    Bitboard(pads::BitboardRequest),
    Magic(explore::LookUp),
    Mailbox(pads::MailboxRequest),
    Pace(count::Progress),
    // These may take long, and are asked in workers.
    Plan(count::Order),
    Count(count::Task),
    Estimate(count::Order),
    Trace(String),
    Compare(find::Paste),
    Next(find::Pastes),
}

/// `{"ok": ...}`, or `{"refusal": ...}`.
fn respond(request: &[u8]) -> String {
    match serde_json::from_slice(request) {
        Ok(Request::Catalogue(())) => reply(Ok(game::catalogue())),
        Ok(Request::Game(text)) => reply(text.game()),
        Ok(Request::Play(play)) => reply(play.judge()),
        Ok(Request::Draft(text)) => reply(editor::Draft::of(&text)),
        Ok(Request::Edit(draft)) => reply(draft.check()),
        Ok(Request::Page(topic)) => reply(topic.blocks()),
        Ok(Request::Picture(picture)) => reply(picture.draw()),
        Ok(Request::Dangers(text)) => reply(explore::dangers(&text)),
        Ok(Request::Bitboard(request)) => reply(request.pad()),
        Ok(Request::Magic(look_up)) => reply(pads::magic(&look_up)),
        Ok(Request::Mailbox(request)) => reply(request.pad()),
        Ok(Request::Pace(progress)) => reply(Ok(progress.pace())),
        Ok(Request::Plan(order)) => reply(order.plan()),
        Ok(Request::Count(task)) => reply(task.count()),
        Ok(Request::Estimate(order)) => reply(order.estimate()),
        Ok(Request::Trace(text)) => reply(find::trace(&text)),
        Ok(Request::Compare(paste)) => reply(paste.compare()),
        Ok(Request::Next(pastes)) => reply(pastes.next()),
        Err(error) => reply::<()>(Err(error.into())),
    }
}

fn reply<T: Serialize>(result: Result<T>) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    enum Reply<T> {
        Ok(T),
        Refusal(Refusal),
    }
    serde_json::to_string(&result.map_or_else(Reply::Refusal, Reply::Ok)).expect("plain data")
}
