//! `perftwise explain`

use crate::chess::Square;
use crate::chess::magic::Slider;
use crate::cli::console::{Console, Report};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::kind::Kind;
use crate::cli::page::{JsonBlock, lay_out, parts};
use crate::cli::pager;
use crate::cli::position::PositionOptions;
use crate::reasons::{Verdict, why_refused};
use crate::teach::explain::{self, DEEPEST_TREE};
use crate::teach::page::Page;
use crate::teach::svg;
use crate::text::bitboard::parse_bitboard;
use clap::{Subcommand, ValueEnum};
use serde::Serialize;
use std::path::PathBuf;

/// Watch the real generator at work, one topic at a time
#[derive(clap::Args)]
#[command(
    disable_help_subcommand = true,
    after_help = "Examples:\n  perftwise explain moves kiwipete\n  perftwise explain move e1g1 kiwipete\n  perftwise explain rules --section castling --svg castling.svg"
)]
pub struct Options {
    #[command(flatten)]
    subject: Subject,
    /// Draw the page as a picture in this file; - is standard output
    #[arg(long, value_name = "FILE", global = true)]
    svg: Option<PathBuf>,
    /// Only the section whose heading has this word or number
    #[arg(long, value_name = "WORD", global = true)]
    section: Option<String>,
    /// Print a long page without stopping after each screen
    #[arg(long, global = true)]
    no_pager: bool,
}

#[derive(clap::Args)]
pub struct Subject {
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
    /// A FEN, field by field
    #[command(after_help = "Example:\n  perftwise explain fen --moves \"e4 a6 e5 d5\"")]
    Fen(PositionOptions),
    /// The top of the tree that perft counts
    #[command(after_help = "Example:\n  perftwise explain perft 2 position4")]
    Perft {
        /// The depth, which may also stand before the position [default: 3]
        #[arg(long, value_name = "N")]
        depth: Option<u32>,
        #[command(flatten)]
        position: PositionOptions,
    },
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

pub fn run(options: &Options, console: &Console) -> Result {
    let (mut page, verdict) = build(&options.subject, console)?;
    if let Some(word) = &options.section {
        page = page.section(word).ok_or_else(|| {
            let headings: String = page.headings().map(|it| format!("\n  {it}")).collect();
            let choice = if headings.is_empty() { "it has only one" } else { "it has these:" };
            Failure::input(format!("the page has no section `{word}`; {choice}{headings}"))
        })?;
    }
    let picture = options.svg.as_ref().map(|path| (path, svg::draw(&page)));
    if let Some((path, picture)) = picture.as_ref().filter(|(path, _)| *path != "-") {
        console.files.destination(path, &Kind::PICTURE)?.write(picture.as_bytes())?;
    }
    let verdict = verdict.map(|Verdict { is_legal, ruling, reason }| Legality {
        legal: is_legal,
        rule: ruling.map(|(_, rule)| rule.id()),
        reason,
    });
    console.report(&Explanation {
        verdict,
        blocks: page.0.iter().map(JsonBlock::of).collect(),
        svg: picture.filter(|(path, _)| *path == "-").map(|it| it.1),
        page: &page,
        options,
    })
}

#[derive(Serialize)]
struct Explanation<'a> {
    #[serde(flatten)]
    verdict: Option<Legality>,
    blocks: Vec<JsonBlock<'a>>,
    /// The picture, unless it went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<String>,
    #[serde(skip)]
    page: &'a Page,
    #[serde(skip)]
    options: &'a Options,
}

#[derive(Serialize)]
struct Legality {
    legal: bool,
    rule: Option<&'static str>,
    reason: String,
}

impl Report for Explanation<'_> {
    fn status(&self) -> Status {
        let is_illegal = self.verdict.as_ref().is_some_and(|verdict| !verdict.legal);
        if is_illegal { Status::CheckFailed } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        match (&self.svg, &self.options.svg) {
            (Some(picture), _) => console.print_bytes(picture.as_bytes()),
            (None, Some(path)) => {
                console.remark(format!("Wrote {}", path.display()));
                Ok(())
            }
            (None, None) if self.options.no_pager => console.print(lay_out(self.page)),
            (None, None) => pager::show(parts(self.page), console),
        }
    }
}

/// The page, and the verdict if it is about one move.
pub fn build(subject: &Subject, console: &Console) -> Result<(Page, Option<Verdict>)> {
    let Some(topic) = &subject.topic else { return Ok((topics(), None)) };
    let page = match topic {
        Topic::Rules => {
            explain::rules().with_sentence("To practise all this, run `perftwise train`.")
        }
        Topic::Fen(position) => explain::fen(&position.resolve(console)?),
        Topic::Perft { depth, position } => {
            let mut position = position.clone();
            let given = position.words.first().and_then(|word| word.parse::<i64>().ok());
            position.words.drain(..usize::from(given.is_some()));
            let depth = match (given, depth) {
                (Some(_), Some(_)) => return Err(Failure::input("the depth is given twice")),
                _ => given.or(depth.map(i64::from)).unwrap_or(3),
            };
            let depth = u32::try_from(depth).ok().filter(|it| (1..=DEEPEST_TREE).contains(it));
            let refusal = format!(
                "the tree is drawn for a depth from 1 to {DEEPEST_TREE}; for more, try `perftwise perft 5 --divide`"
            );
            explain::perft(&position.resolve(console)?, depth.ok_or(Failure::input(refusal))?)
        }
        Topic::Piece => explain::piece(),
        Topic::Mailbox { square } => explain::mailbox(*square),
        Topic::Bitboard { value } => {
            let text = value.join(" ");
            let refuse = |error| Failure::input(format!("`{text}` {error}"));
            explain::bitboard(parse_bitboard(&text).map_err(refuse)?)
        }
        Topic::Magic { slider, square, position, find, seed } => {
            let slider =
                if matches!(slider, SliderName::Rook) { Slider::Rook } else { Slider::Bishop };
            let mut page = explain::magic(slider, *square, &position.resolve(console)?.to_setup());
            if *find {
                let search = explain::magic_search(slider, *square, *seed);
                page.0.extend(search.with_sentence("Another --seed finds another magic.").0);
            }
            page
        }
        Topic::Moves { position, square } => {
            let position = position.resolve(console)?;
            let us = position.side_to_move();
            if let Some(square) = square.filter(|&square| !position.by_color(us).contains(square)) {
                return Err(Failure::input(format!(
                    "{us} is to move and has no piece on {square}; give --square one of {us}'s"
                )));
            }
            explain::moves(&position, *square)
        }
        Topic::Move(OneMove { text, position }) => {
            let position = position.resolve(console)?;
            let verdict = Verdict::on(&position, text)
                .map_err(|error| Failure::input(format!("`{text}`: {error}")))?;
            return Ok((explain::verdict(&position, text, &verdict), Some(verdict)));
        }
        Topic::Make(OneMove { text, position }) => {
            let position = position.resolve(console)?;
            let refuse = |_| {
                Failure::input(format!("cannot make `{text}`: {}", why_refused(&position, text)))
            };
            explain::make(&position, position.parse_move(text).map_err(refuse)?)
        }
        Topic::Zobrist(position) => explain::zobrist(&position.resolve(console)?),
        Topic::Lanes(position) => explain::lanes(&position.resolve(console)?),
    };
    Ok((page, None))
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
