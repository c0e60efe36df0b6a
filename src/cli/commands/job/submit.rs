//! `perftwise job submit`

use super::Job;
use super::plan::parse_units;
use crate::cli::console::{Console, Report};
use crate::cli::counting::{parse_mib, parse_threads};
use crate::cli::failure::{Failure, Result, Status};
use crate::job::slurm::{self, Submission};
use crate::job::{Folder, JobError};
use crate::text::number::plural;
use serde::Serialize;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Hand the unfinished units to Slurm, as a job array with a merge after it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise job submit deep --threads 16 -- --partition=long --mem=32G
  perftwise job submit deep --tasks 50 --print

The nodes must see the folder and this program under the same paths.")]
pub struct Options {
    /// The job's folder
    dir: PathBuf,
    /// Show the array's script and submit nothing
    #[arg(long)]
    print: bool,
    /// The most tasks, each a run of neighbouring units [default: 32]
    #[arg(long, value_name = "N", value_parser = parse_units)]
    tasks: Option<usize>,
    /// The most tasks to run at a time
    #[arg(long, value_name = "N", value_parser = parse_units)]
    max_running: Option<usize>,
    /// CPUs to ask for, for each task [default: use what Slurm gives]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Most memory for each task's transpositions [default: half of the task's]
    #[arg(long, value_name = "MIB", value_parser = parse_mib)]
    hash: Option<usize>,
    /// Options for sbatch; those for output and resources apply to the array alone
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    sbatch: Vec<String>,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let folder = Folder::open(&options.dir)?;
    check_options(&options.sbatch)?;
    let unfinished = folder.survey()?.unfinished();
    let job = Job::of(&folder);
    if unfinished.is_empty() {
        return console.report(&Submitted { job, tasks: 0, outcome: Queueing::AlreadyDone {} });
    }
    let limit = array_limit();
    if limit == 0 {
        return Err(Failure::input(
            "this cluster has job arrays turned off; run shards with --shard",
        ));
    }
    if options.tasks.is_some_and(|tasks| tasks > limit) {
        console.note(format!("Slurm allows {} in an array", plural(limit, "task")));
    }
    let shards = options.tasks.unwrap_or(slurm::USUAL_TASKS).min(limit).min(folder.units());
    let program = std::env::current_exe()
        .map_err(|error| Failure::input(format!("cannot find this program's path: {error}")))?;
    let submission = Submission {
        program: &script_path(&program)?,
        folder: &script_path(&folder.path)?,
        shards,
        tasks: slurm::shards_with_work(&unfinished, folder.units(), shards),
        most_running: options.max_running,
        threads: options.threads,
        hash_mib: options.hash,
        options: &options.sbatch,
    };
    // Also for a printed script, whose tasks would fail without a place for their output.
    let logs = folder.path.join(slurm::LOGS);
    std::fs::create_dir_all(&logs).map_err(|error| JobError::Write(logs, error))?;
    let (script, merge_script) = (submission.array_script(), submission.merge_script());
    let outcome = if options.print {
        Queueing::Printed { script, merge_script }
    } else {
        let explained = |refusal: String| match slurm::is_over_job_limit(&refusal) {
            true => format!(
                "{refusal}\nThe site limits the jobs that you may have queued (MaxSubmitJobs). This takes\n{}: one for each task, and the merge. Use fewer with --tasks, or wait for\nyour other jobs to end.",
                plural(submission.tasks.len() + 1, "job")
            ),
            false => refusal,
        };
        let array_job = sbatch(&script, &options.sbatch, &[], console)
            .map_err(explained)
            .map_err(Failure::input)?;
        let mut merge_options = slurm::merge_options(&options.sbatch);
        // After any ending, not only a good one: the merge then names the units that are missing.
        merge_options.push(format!("--dependency=afterany:{array_job}"));
        match sbatch(&merge_script, &merge_options, &slurm::array_only_variables(), console)
            .map_err(explained)
        {
            Ok(merge_job) => Queueing::Queued { array_job, merge_job },
            Err(refusal) => {
                let error = format!(
                    "{refusal}\nJob {array_job} is queued, but no merge after it. When it has ended: {}",
                    job.command("merge")
                );
                Queueing::NoMerge { array_job, error }
            }
        }
    };
    console.report(&Submitted { job, tasks: submission.tasks.len(), outcome })
}

#[derive(Serialize)]
struct Submitted<'a> {
    #[serde(flatten)]
    job: Job<'a>,
    tasks: usize,
    #[serde(flatten)]
    outcome: Queueing,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Queueing {
    AlreadyDone {},
    Printed { script: String, merge_script: String },
    Queued { array_job: String, merge_job: String },
    NoMerge { array_job: String, error: String },
}

impl Report for Submitted<'_> {
    fn status(&self) -> Status {
        if matches!(self.outcome, Queueing::NoMerge { .. }) {
            Status::BadInput
        } else {
            Status::Success
        }
    }

    fn print(&self, console: &Console) -> Result {
        let tasks = plural(self.tasks, "task");
        let print_array = |job| console.print(format!("Slurm job {job} counts, in {tasks}."));
        match &self.outcome {
            Queueing::AlreadyDone {} => {
                let merge = self.job.command("merge");
                console.note(format!("every unit is done already; see `{merge}`"));
            }
            Queueing::Printed { script, .. } => console.print_bytes(script.as_bytes())?,
            Queueing::Queued { array_job, merge_job } => {
                print_array(array_job)?;
                let total = self.job.folder.path.join(slurm::TOTAL);
                let total = total.display();
                console
                    .print(format!("Slurm job {merge_job} then writes the total to {total}."))?;
            }
            Queueing::NoMerge { array_job, error } => {
                print_array(array_job)?;
                console.error(error);
            }
        }
        Ok(())
    }
}

fn check_options(options: &[String]) -> Result {
    if options.iter().any(|word| slurm::is_option(word, "array -a")) {
        return Err(Failure::input(
            "the array is set for you; shape it with --tasks and --max-running",
        ));
    }
    options.iter().try_for_each(|word| check_one_line(word))
}

fn check_one_line(text: &str) -> Result {
    if text.contains(char::is_control) {
        return Err(Failure::input(format!(
            "a batch script cannot hold the control character in {text:?}"
        )));
    }
    Ok(())
}

fn script_path(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(|error| JobError::Read(path.into(), error))?;
    let text = absolute.into_os_string().into_string().map_err(|path| {
        Failure::input(format!(
            "{} is not UTF-8, as a batch script must be; rename it",
            path.display()
        ))
    })?;
    check_one_line(&text).map(|()| text)
}

fn array_limit() -> usize {
    let config = Command::new("scontrol").args(["show", "config"]).stdin(Stdio::null()).output();
    let limit = config.ok().and_then(|it| slurm::array_limit(&String::from_utf8_lossy(&it.stdout)));
    limit.unwrap_or(slurm::USUAL_ARRAY_LIMIT)
}

/// Submits a script and returns its job's number. The script holds the user's `options` too, but
/// only as arguments do they win over `SBATCH_*` variables. The variables that are `withheld` do not reach it.
fn sbatch(
    script: &str,
    options: &[String],
    withheld: &[String],
    console: &Console,
) -> std::result::Result<String, String> {
    let mut command = Command::new("sbatch");
    command.arg("--parsable").args(options);
    // This shell may be in a job itself, or set up for arrays of its own.
    for name in withheld
        .iter()
        .map(String::as_str)
        .chain(slurm::MEMORY_VARIABLES)
        .chain(["SBATCH_ARRAY_INX"])
    {
        command.env_remove(name);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = command.spawn().and_then(|mut child| {
        // If it stops reading, it has refused an option, and its own words will say which.
        let _ = child.stdin.take().expect("piped").write_all(script.as_bytes());
        child.wait_with_output()
    });
    let output = output.map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            "there is no `sbatch` on the PATH; submit from a Slurm login node, or see the script with --print".to_owned()
        }
        _ => format!("cannot run sbatch: {error}"),
    })?;
    let [answer, remarks] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    // The last line is `1234`, or `1234;cluster`.
    let number = answer.lines().last().and_then(|line| line.split(';').next()?.rsplit(' ').next());
    match number.filter(|number| output.status.success() && number.parse::<u64>().is_ok()) {
        Some(number) => {
            remarks.lines().for_each(|line| console.remark(line));
            Ok(number.to_owned())
        }
        None => Err(format!("sbatch gave no job:\n{}", (remarks + answer).trim_end())),
    }
}
