//! The three kinds of file in a job's folder, which `docs/deep-runs.md` describes.

use super::frame::{Checksum, Flaw, Framed, PLAIN, WITH_SLICES, WITH_STATS, frame, unframe};
use super::{Count, Gathers, Task};
use crate::chess::{Position, Variant};
use crate::count::MAX_DEPTH;
use crate::cut::Slice;
use crate::frontier::Root;
use crate::perft::stats::{Column, Stats};
use crate::perft::{Method, Settings};
use std::fmt::{self, Write};
use std::str::FromStr;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What is to be counted: `job.txt`.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub task: Task,
    /// The ply at which the task is cut into units.
    pub ply: u32,
    /// The checksum of each unit's file, so that the job's identity covers them all.
    pub units: Vec<Checksum>,
}

impl Manifest {
    pub fn frame(&self) -> Framed {
        let Manifest { task: Task { roots, depth, gathers }, ply, units } = self;
        let mut lines = format!("version {VERSION}\n");
        for root in roots {
            let _ = writeln!(lines, "fen {root}\nchess960 {}", root.variant() == Variant::Chess960);
        }
        let _ = writeln!(lines, "depth {depth}\nply {ply}\nunits {}", units.len());
        let Gathers { stats, divide, unique, positions } = *gathers;
        for (name, is_gathered) in
            [("stats", stats), ("divide", divide), ("unique", unique), ("positions", positions)]
        {
            if is_gathered {
                let _ = writeln!(lines, "{name} true");
            }
        }
        for (index, checksum) in units.iter().enumerate() {
            let _ = writeln!(lines, "unit {index} {checksum}");
        }
        frame("job", WITH_SLICES, &lines)
    }

    /// The manifest and the job's identity.
    pub fn read(bytes: &[u8]) -> Result<(Manifest, Checksum), Flaw> {
        let (lines, identity, _) = unframe("job", bytes)?;
        let fields = Fields(&lines);
        let root = |(fen, chess960)| {
            exact_position(
                fen,
                if parse(chess960)? { Variant::Chess960 } else { Variant::Standard },
            )
        };
        let flag = |name| fields.all(name).next().map_or(Ok(false), parse);
        let gathers = Gathers {
            stats: flag("stats")?,
            divide: flag("divide")?,
            unique: flag("unique")?,
            positions: flag("positions")?,
        };
        let roots =
            fields.all("fen").zip(fields.all("chess960")).map(root).collect::<Result<_, _>>()?;
        let task = Task { roots, depth: fields.one("depth")?, gathers };
        let unit = |(index, text): (usize, &str)| {
            text.strip_prefix(&format!("{index} ")).ok_or(Flaw::Malformed)?.parse()
        };
        let units: Vec<_> = fields.all("unit").enumerate().map(unit).collect::<Result<_, _>>()?;
        let ply = fields.one("ply")?;
        let has_its_roots = match gathers.positions {
            true => !task.roots.is_empty() && !gathers.divide && !gathers.unique,
            false => task.roots.len() == 1,
        };
        let is_sound = has_its_roots
            && task.roots.len() == fields.all("fen").count()
            && ply <= task.deepest_ply()
            && task.depth <= MAX_DEPTH
            && !units.is_empty()
            && units.len() == fields.one::<usize>("units")?;
        is_sound.then_some((Manifest { task, ply, units }, identity)).ok_or(Flaw::Malformed)
    }

    /// Whether a count has what the job gathers, and nothing else.
    pub fn fits(&self, count: &Count) -> bool {
        let Task { roots, depth, gathers } = &self.task;
        let is_named_rightly = |name: &String| match gathers.positions {
            true => name
                .parse()
                .is_ok_and(|root: usize| root < roots.len() && root.to_string() == *name),
            false => {
                gathers.divide && roots[0].legal_moves().iter().any(|mv| mv.to_string() == *name)
            }
        };
        let has_shares = gathers.positions || (gathers.divide && *depth > 0);
        [count]
            .into_iter()
            .chain(count.shares.values())
            .all(|it| it.stats.is_some() == gathers.stats)
            && count.unique.is_some() == gathers.unique
            && count.shares.keys().all(is_named_rightly)
            && (!has_shares
                || Count::sum(count.shares.values()).is_ok_and(|sum| sum.nodes == count.nodes))
    }
}

/// A part of the work: `units/K.txt`.
pub enum Unit {
    /// The lines that pass through a slice, for some of the job's roots, each by its number.
    Slices(Vec<(usize, Slice)>),
    /// The lines below some positions, as in the formats 1 and 2.
    Subtrees(Vec<Root>),
}

impl Unit {
    pub(super) fn frame(slices: &[(usize, Slice)]) -> Framed {
        let lines = slices.iter().map(|(root, slice)| format!("root {root}\n{slice}"));
        frame("unit", WITH_SLICES, &lines.collect::<String>())
    }

    pub fn read(bytes: &[u8], task: &Task) -> Result<(Unit, Checksum), Flaw> {
        let (lines, checksum, format) = unframe("unit", bytes)?;
        if format < WITH_SLICES {
            let root = |line: &str| {
                let (paths, fen) = line.split_once(' ').ok_or(Flaw::Malformed)?;
                Ok(Root {
                    position: exact_position(fen, task.roots[0].variant())?,
                    share: 0,
                    paths: parse(paths)?,
                })
            };
            return Ok((
                Unit::Subtrees(lines.lines().map(root).collect::<Result<_, _>>()?),
                checksum,
            ));
        }
        let mut slices: Vec<(usize, Slice)> = Vec::new();
        for line in lines.lines() {
            match line.strip_prefix("root ").map(parse).transpose()? {
                Some(root) if root < task.roots.len() => slices.push((root, Slice::default())),
                _ => slices
                    .last_mut()
                    .and_then(|last| last.1.read_line(line))
                    .ok_or(Flaw::Malformed)?,
            }
        }
        Ok((Unit::Slices(slices), checksum))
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
        let details = count.details("");
        lines += &details;
        if let Some((count, way)) = dispute {
            let _ = write!(lines, "disputed {count} {way}\n{}", count.details("disputed-"));
        }
        let format = if count.stats.is_some() { WITH_STATS } else { PLAIN };
        frame("result", if details.is_empty() { format } else { WITH_SLICES }, &lines)
    }

    pub fn read(bytes: &[u8]) -> Result<UnitResult, Flaw> {
        let (lines, ..) = unframe("result", bytes)?;
        let fields = Fields(&lines);
        let dispute = |text: &str| {
            let (count, way) = text.rsplit_once(' ').ok_or(Flaw::Malformed)?;
            Ok((fields.count(parse(count)?, "disputed-")?, Way(way.to_owned())))
        };
        Ok(UnitResult {
            job: fields.one("job")?,
            unit: fields.one("unit")?,
            count: fields.count(fields.one("nodes")?, "")?,
            way: Way(fields.one("way")?),
            salt: fields.one("salt")?,
            threads: fields.one("threads")?,
            seconds: fields.one("seconds")?,
            version: fields.one("version")?,
            dispute: fields.all("disputed").next().map(dispute).transpose()?,
        })
    }
}

impl Count {
    /// The lines for what does not fit after the nodes. Their names begin with `prefix`.
    pub fn details(&self, prefix: &str) -> String {
        let shares =
            self.shares.iter().map(|(name, share)| format!("{prefix}share {name} {share}\n"));
        self.unique
            .iter()
            .map(|unique| format!("{prefix}unique {unique}\n"))
            .chain(shares)
            .collect()
    }
}

impl FromStr for Count {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Count, Flaw> {
        let numbers: Vec<u128> = text.split(' ').map(parse).collect::<Result<_, _>>()?;
        if let [nodes] = numbers[..] {
            return Ok(nodes.into());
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

    /// A count, with the [details](Count::details) that belong to it.
    fn count(&self, mut count: Count, prefix: &str) -> Result<Count, Flaw> {
        count.unique =
            Fields(self.0).all(&format!("{prefix}unique")).next().map(parse).transpose()?;
        for share in Fields(self.0).all(&format!("{prefix}share")) {
            let (name, numbers) = share.split_once(' ').ok_or(Flaw::Malformed)?;
            count.shares.insert(name.to_owned(), parse(numbers)?);
        }
        Ok(count)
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
