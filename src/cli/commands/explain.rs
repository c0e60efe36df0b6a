//! `perftwise explain`

use crate::chess::magic::Slider;
use crate::chess::{Bitboard, MoveError, Position, Square};
use crate::cli::console::{Console, merge};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::page::{blocks, lay_out};
use crate::cli::position::PositionOptions;
use crate::teach::page::Page;
use crate::teach::{explain, meant, why_illegal, why_legal, why_refused};
use clap::{Subcommand, ValueEnum};
use serde_json::{Value, json};

/// Watch the real generator at work, one topic at a time
#[derive(clap::Args)]
#[command(
    disable_help_subcommand = true,
    after_help = "Examples:\n  perftwise explain moves kiwipete\n  perftwise explain move e1g1 kiwipete"
)]
pub struct Options {
    #[command(subcommand)]
    topic: Option<Topic>,
}

/// In the order in which they build on each other.
#[derive(Subcommand)]
enum Topic {
    /// How the pieces move, for someone new to chess
    #[command(after_help = "Example:\n  perftwise explain rules")]
    #[command(aliases = ["castling", "en-passant", "promotion"])]
    Rules,
    /// Colour and kind as bit-fields
    #[command(after_help = "Example:\n  perftwise explain piece")]
    Piece,
    /// The 16 by 8 board and its off-board test
    #[command(name = "0x88", after_help = "Example:\n  perftwise explain 0x88 h2")]
    Mailbox {
        /// A square like e4
        #[arg(value_parser = parse_square, default_value = "g1")]
        square: Square,
    },
    /// A 64-bit number as a set of squares
    #[command(
        allow_negative_numbers = true,
        after_help = "Examples:\n  perftwise explain bitboard 0xff00\n  perftwise explain bitboard a1 e4 h5"
    )]
    Bitboard {
        /// Hexadecimal (0x..), binary (0b..), decimal, or a list of squares
        #[arg(required = true)]
        value: Vec<String>,
    },
    /// A slider's attacks by one multiplication
    #[command(after_help = "Example:\n  perftwise explain magic rook d4 kiwipete --find")]
    Magic {
        /// A queen is both
        slider: SliderName,
        /// A square like d4
        #[arg(value_parser = parse_square)]
        square: Square,
        #[command(flatten)]
        position: PositionOptions,
        /// Also search for a magic, and show why a candidate fails
        #[arg(long)]
        find: bool,
        /// Picks the candidates
        #[arg(long, value_name = "S", default_value_t = 1, requires = "find")]
        seed: u64,
    },
    /// Legal generation: attacks, checks, pins, destinations
    #[command(after_help = "Example:\n  perftwise explain moves position3 --square b5")]
    #[command(aliases = ["pin", "pins", "check"])]
    Moves {
        #[command(flatten)]
        position: PositionOptions,
        /// Only the piece on this square
        #[arg(long, value_parser = parse_square)]
        square: Option<Square>,
    },
    /// Whether a move is legal, and why; exit status 1 if not
    #[command(after_help = "Example:\n  perftwise explain move b5b6 position3")]
    Move(OneMove),
    /// What make changes, and how unmake puts it back
    #[command(after_help = "Example:\n  perftwise explain make O-O kiwipete")]
    Make(OneMove),
    /// The hash key term by term, and a transposition
    #[command(after_help = "Example:\n  perftwise explain zobrist position3")]
    Zobrist(PositionOptions),
    /// How the fast path counts hundreds of positions at once
    #[command(after_help = "Example:\n  perftwise explain lanes kiwipete")]
    Lanes(PositionOptions),
}

#[derive(clap::Args)]
struct OneMove {
    /// In UCI or SAN
    #[arg(value_name = "MOVE")]
    text: String,
    #[command(flatten)]
    position: PositionOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum SliderName {
    Rook,
    Bishop,
}

fn parse_square(text: &str) -> std::result::Result<Square, String> {
    Square::from_name(&text.to_lowercase())
        .ok_or("a square is a file from a to h and a rank from 1 to 8, like e4".to_owned())
}

/// A number as it may stand in source code, or a list of squares.
fn parse_bitboard(text: &str) -> Option<Bitboard> {
    let lower = text.to_lowercase();
    if let Some(squares) = lower
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(Square::from_name)
        .collect::<Option<Vec<_>>>()
    {
        return (!squares.is_empty()).then(|| squares.into_iter().collect());
    }
    let digits = lower.replace(['_', ',', '\'', ' '], "");
    let digits = digits.strip_suffix("u64").unwrap_or(&digits).trim_end_matches(['u', 'l']);
    let bits = match digits.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ => digits.parse().ok().or(digits.parse().ok().map(i64::cast_unsigned)),
    };
    bits.map(Bitboard::from_bits)
}

pub fn run(options: &Options, console: &Console) -> Result {
    let (page, mut fields) = build(options, console)?;
    if fields["legal"] == false {
        console.set_status(Status::CheckFailed);
    }
    console.print(lay_out(&page))?;
    merge(&mut fields, json!({ "blocks": blocks(&page) }));
    console.json(|| fields)
}

/// The page, and any JSON fields of its own.
pub fn build(options: &Options, console: &Console) -> Result<(Page, Value)> {
    let mut fields = json!({});
    let page = match &options.topic {
        None => topics(),
        Some(Topic::Rules) => explain::rules(),
        Some(Topic::Piece) => explain::piece(),
        Some(Topic::Mailbox { square }) => explain::mailbox(*square),
        Some(Topic::Bitboard { value }) => explain::bitboard(parse_bitboard(&value.join(" ")).ok_or_else(|| {
            Failure::input(format!("`{}` is no bitboard; give up to 64 bits like 0xff00 or 65280, or squares like a1 e4", value.join(" ")))
        })?),
        Some(Topic::Magic { slider, square, position, find, seed }) => {
            let slider = if matches!(slider, SliderName::Rook) { Slider::Rook } else { Slider::Bishop };
            let mut page = explain::magic(slider, *square, &position.resolve(console)?);
            page.0.extend(find.then(|| explain::magic_search(slider, *square, *seed).0).unwrap_or_default());
            page
        }
        Some(Topic::Moves { position, square }) => {
            let position = position.resolve(console)?;
            let us = position.side_to_move();
            if let Some(square) = square.filter(|&square| !position.by_color(us).contains(square)) {
                return Err(Failure::input(format!("{us} is to move and has no piece on {square}; give --square one of {us}'s")));
            }
            explain::moves(&position, *square)
        }
        Some(Topic::Move(OneMove { text, position })) => verdict(&position.resolve(console)?, text, &mut fields)?,
        Some(Topic::Make(OneMove { text, position })) => {
            let position = position.resolve(console)?;
            let refuse = |_| Failure::input(format!("cannot make `{text}`: {}", why_refused(&position, text)));
            explain::make(&position, position.parse_move(text).map_err(refuse)?)
        }
        Some(Topic::Zobrist(position)) => explain::zobrist(&position.resolve(console)?),
        Some(Topic::Lanes(position)) => explain::lanes(&position.resolve(console)?),
    };
    Ok((page, fields))
}

fn verdict(position: &Position, text: &str, fields: &mut Value) -> Result<Page> {
    let legal = position.parse_move(text).ok();
    let explained = meant(position, text).map(|squares| {
        let why = legal.map(|mv| why_legal(position, mv));
        (squares, why.or_else(|| why_illegal(position, squares)))
    });
    let (page, law, reason) = match explained {
        Ok((squares, Some(reason))) => {
            (explain::one_move(position, squares), Some(reason.law), reason.text)
        }
        Ok((_, None)) | Err(MoveError::Illegal) => {
            let (mut page, reason) = (Page::default(), why_refused(position, text));
            page.text(format!("{text} is illegal: {reason}."));
            (page, None, reason)
        }
        Err(error) => return Err(Failure::input(format!("`{text}`: {error}"))),
    };
    *fields =
        json!({ "legal": legal.is_some(), "rule": law.map(|law| law.id()), "reason": reason });
    Ok(page)
}

fn topics() -> Page {
    let command = Topic::augment_subcommands(clap::Command::new("explain"));
    let row = |topic: &clap::Command| {
        [
            topic.get_name().to_owned(),
            topic.get_about().map(ToString::to_string).unwrap_or_default(),
        ]
    };
    let mut page = Page::default();
    page.text("Each topic builds on those above it. Most take your own position.")
        .table(["topic", ""], command.get_subcommands().map(row))
        .text("Try `perftwise explain moves kiwipete`, or add --help to a topic.");
    page
}
