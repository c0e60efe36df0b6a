//! The three kinds of file in a job's folder, which `docs/deep-runs.md` describes.

use super::Count;
use super::frame::{Checksum, Flaw, Framed, PLAIN, WITH_STATS, frame, unframe};
use super::roots::{Root, deepest_ply};
use crate::chess::{Position, Variant};
use crate::count::MAX_DEPTH;
use crate::perft::stats::{Column, Stats};
use crate::perft::{Method, Settings};
use std::fmt::{self, Write};
use std::str::FromStr;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What is to be counted: `job.txt`.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub position: Position,
    pub depth: u32,
    /// Whether the job gathers statistics.
    pub with_stats: bool,
    /// How many plies lie between the position and those in the units.
    pub ply: u32,
    /// The checksum of each unit's file, so that the job's identity covers them all.
    pub units: Vec<Checksum>,
}

impl Manifest {
    pub fn frame(&self) -> Framed {
        let Manifest { position, depth, with_stats, ply, units } = self;
        let chess960 = position.variant() == Variant::Chess960;
        let mut lines = format!(
            "version {VERSION}\nfen {position}\nchess960 {chess960}\ndepth {depth}\nply {ply}\nunits {}\n",
            units.len()
        );
        if *with_stats {
            lines += "stats true\n";
        }
        for (index, checksum) in units.iter().enumerate() {
            let _ = writeln!(lines, "unit {index} {checksum}");
        }
        frame("job", if *with_stats { WITH_STATS } else { PLAIN }, &lines)
    }

    /// The manifest and the job's identity.
    pub fn read(bytes: &[u8]) -> Result<(Manifest, Checksum), Flaw> {
        let (lines, identity) = unframe("job", bytes)?;
        let fields = Fields(&lines);
        let variant = if fields.one("chess960")? { Variant::Chess960 } else { Variant::Standard };
        let unit = |(index, text): (usize, &str)| {
            text.strip_prefix(&format!("{index} ")).ok_or(Flaw::Malformed)?.parse()
        };
        let manifest = Manifest {
            position: exact_position(&fields.one::<String>("fen")?, variant)?,
            depth: fields.one("depth")?,
            with_stats: fields.all("stats").next().map_or(Ok(false), parse)?,
            ply: fields.one("ply")?,
            units: fields.all("unit").enumerate().map(unit).collect::<Result<_, _>>()?,
        };
        let is_sound = manifest.ply <= deepest_ply(manifest.depth, manifest.with_stats)
            && manifest.depth <= MAX_DEPTH
            && !manifest.units.is_empty()
            && manifest.units.len() == fields.one::<usize>("units")?;
        is_sound.then_some((manifest, identity)).ok_or(Flaw::Malformed)
    }
}

/// A part of the work: `units/K.txt`.
pub struct Unit {
    pub positions: Vec<Position>,
    /// For each position, the number of ways to reach it.
    pub paths: Vec<u128>,
}

impl Unit {
    pub(super) fn frame(roots: &[Root], variant: Variant) -> Framed {
        let mut lines = String::new();
        for root in roots {
            let _ = writeln!(lines, "{} {}", root.paths, root.packed.unpack(variant));
        }
        frame("unit", PLAIN, &lines)
    }

    pub fn read(bytes: &[u8], variant: Variant) -> Result<(Unit, Checksum), Flaw> {
        let (lines, checksum) = unframe("unit", bytes)?;
        let mut unit = Unit { positions: Vec::new(), paths: Vec::new() };
        for line in lines.lines() {
            let (paths, fen) = line.split_once(' ').ok_or(Flaw::Malformed)?;
            unit.paths.push(parse(paths)?);
            unit.positions.push(exact_position(fen, variant)?);
        }
        Ok((unit, checksum))
    }
}

/// The code that made a count: `avx2`, say, or `bulk`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way(String);

impl Way {
    pub fn of(settings: &Settings) -> Way {
        Way(match settings.method {
            Method::Fastest => settings.kernel.name().to_string(),
            method => method.to_string(),
        })
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The result of one unit: `results/K.txt`.
#[derive(Clone, Debug)]
pub struct UnitResult {
    pub job: Checksum,
    pub unit: usize,
    pub count: Count,
    pub way: Way,
    pub salt: u64,
    pub threads: usize,
    pub seconds: f64,
    /// Of the program that counted.
    pub version: String,
    /// A second count that came out differently.
    pub dispute: Option<(Count, Way)>,
}

impl UnitResult {
    pub fn new(
        job: &Checksum,
        unit: usize,
        count: Count,
        how: &Settings,
        seconds: f64,
    ) -> UnitResult {
        UnitResult {
            job: job.clone(),
            unit,
            count,
            way: Way::of(how),
            salt: how.salt,
            threads: how.threads,
            seconds,
            version: VERSION.to_owned(),
            dispute: None,
        }
    }

    pub fn frame(&self) -> Framed {
        let UnitResult { job, unit, count, way, salt, threads, seconds, version, dispute } = self;
        let mut lines = format!(
            "version {version}\njob {job}\nunit {unit}\nnodes {count}\nway {way}\nsalt {salt}\nthreads {threads}\nseconds {seconds:.6}\n"
        );
        if let Some((count, way)) = dispute {
            let _ = writeln!(lines, "disputed {count} {way}");
        }
        frame("result", if count.stats.is_some() { WITH_STATS } else { PLAIN }, &lines)
    }

    pub fn read(bytes: &[u8]) -> Result<UnitResult, Flaw> {
        let (lines, _) = unframe("result", bytes)?;
        let fields = Fields(&lines);
        let dispute = |text: &str| {
            let (count, way) = text.rsplit_once(' ').ok_or(Flaw::Malformed)?;
            Ok((parse(count)?, Way(way.to_owned())))
        };
        Ok(UnitResult {
            job: fields.one("job")?,
            unit: fields.one("unit")?,
            count: fields.one("nodes")?,
            way: Way(fields.one("way")?),
            salt: fields.one("salt")?,
            threads: fields.one("threads")?,
            seconds: fields.one("seconds")?,
            version: fields.one("version")?,
            dispute: fields.all("disputed").next().map(dispute).transpose()?,
        })
    }
}

impl FromStr for Count {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Count, Flaw> {
        let numbers: Vec<u128> = text.split(' ').map(parse).collect::<Result<_, _>>()?;
        if let [nodes] = numbers[..] {
            return Ok(Count { nodes, stats: None });
        }
        let columns: [u128; Column::ALL.len()] = numbers.try_into().or(Err(Flaw::Malformed))?;
        Ok(bytemuck::cast::<_, Stats>(columns).into())
    }
}

/// Lines of a name, a blank and a value. Names that this version does not know are passed over.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn all(&self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.lines().filter_map(move |line| line.strip_prefix(name)?.strip_prefix(' '))
    }

    fn one<T: FromStr>(&self, name: &'a str) -> Result<T, Flaw> {
        let mut values = self.all(name);
        match (values.next(), values.next()) {
            (Some(value), None) => parse(value),
            _ => Err(Flaw::Malformed),
        }
    }
}

fn parse<T: FromStr>(text: &str) -> Result<T, Flaw> {
    text.parse().map_err(|_| Flaw::Malformed)
}

/// We wrote the FEN, so one that needs repair is not ours.
fn exact_position(fen: &str, variant: Variant) -> Result<Position, Flaw> {
    match Position::from_fen_with_notes(fen, Some(variant)) {
        Ok((position, notes)) if !notes.iter().any(|note| note.is_warning()) => Ok(position),
        _ => Err(Flaw::Malformed),
    }
}
