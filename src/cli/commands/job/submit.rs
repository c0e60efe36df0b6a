//! `perftwise job submit`

use super::plan::parse_units;
use super::{command, fields};
use crate::cli::console::{Console, merge};
use crate::cli::counting::{parse_mib, parse_threads};
use crate::cli::failure::{Failure, Result};
use crate::job::slurm::{self, Submission};
use crate::job::{Folder, JobError};
use crate::number::plural;
use serde_json::json;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Hand the unfinished units to Slurm, as a job array with a merge after it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise job submit deep --threads 16 -- --partition=long --time=12:00:00 --mem=32G
  perftwise job submit deep --tasks 50 --print

The nodes must see the folder and this program under the same paths.")]
pub struct Options {
    /// The job's folder
    dir: PathBuf,
    /// Show the array's script and submit nothing
    #[arg(long)]
    print: bool,
    /// The most tasks; fewer and longer ones keep their tables warmer [default: Slurm's limit]
    #[arg(long, value_name = "N", value_parser = parse_units)]
    tasks: Option<usize>,
    /// The most tasks to run at a time
    #[arg(long, value_name = "N", value_parser = parse_units)]
    max_running: Option<usize>,
    /// CPUs to ask for, for each task [default: use what Slurm gives]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Most memory for each task's table [default: half of the task's]
    #[arg(long, value_name = "MIB", value_parser = parse_mib)]
    hash: Option<usize>,
    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    sbatch: Vec<String>,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let folder = Folder::open(&options.dir)?;
    check_options(&options.sbatch)?;
    let unfinished = folder.survey()?.unfinished();
    let mut object = fields(&folder);
    if unfinished.is_empty() {
        console.note(format!("every unit is done already; see `{}`", command("merge", &folder)));
        object["tasks"] = 0.into();
        return console.json(|| object);
    }
    let limit = array_limit();
    if limit == 0 {
        return Err(Failure::input(
            "this cluster has job arrays turned off; run shares with --shard",
        ));
    }
    if options.tasks.is_some_and(|tasks| tasks > limit) {
        console.note(format!("Slurm allows {} in an array", plural(limit, "task")));
    }
    let shares = options.tasks.unwrap_or(limit).min(limit).min(folder.units());
    let program = std::env::current_exe()
        .map_err(|error| Failure::input(format!("cannot find this program's path: {error}")))?;
    let submission = Submission {
        program: &script_path(&program)?,
        folder: &script_path(&folder.path)?,
        shares,
        tasks: slurm::shares_with_work(&unfinished, folder.units(), shares),
        most_running: options.max_running,
        threads: options.threads,
        hash_mib: options.hash,
        options: &options.sbatch,
    };
    // Also for a printed script, whose tasks would fail without a place for their output.
    let logs = folder.path.join(slurm::LOGS);
    std::fs::create_dir_all(&logs).map_err(|error| JobError::Write(logs, error))?;
    let (array_script, merge_script) = (submission.array_script(), submission.merge_script());
    object["tasks"] = submission.tasks.len().into();
    if options.print {
        console.print_bytes(array_script.as_bytes())?;
        merge(&mut object, json!({ "script": array_script, "merge_script": merge_script }));
        return console.json(|| object);
    }

    let array = sbatch(&array_script, &options.sbatch, None, console)?;
    console.print(format!(
        "Slurm job {array} counts, in {}.",
        plural(submission.tasks.len(), "task")
    ))?;
    // After any ending, not only a good one: the merge then names the units that are missing.
    let dependency = format!("--dependency=afterany:{array}");
    object["array_job"] = array.clone().into();
    let merging = match sbatch(&merge_script, &options.sbatch, Some(dependency), console) {
        Err(Failure::Error { status, message }) => {
            let message = format!(
                "{message}\nJob {array} is queued, but no merge after it. When it has ended: {}",
                command("merge", &folder)
            );
            console.complain(&Failure::new(status, &message));
            object["error"] = message.into();
            return console.json(|| object);
        }
        merging => merging?,
    };
    let total = folder.path.join(slurm::TOTAL);
    console.print(format!("Slurm job {merging} then writes the total to {}.", total.display()))?;
    object["merge_job"] = merging.into();
    console.json(|| object)
}

fn check_options(options: &[String]) -> Result {
    if options.iter().any(|word| word.starts_with("--array") || word.starts_with("-a")) {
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
/// only as arguments do they win over `SBATCH_*` variables.
fn sbatch(
    script: &str,
    options: &[String],
    last: Option<String>,
    console: &Console,
) -> Result<String> {
    let mut command = Command::new("sbatch");
    command.arg("--parsable").args(options).args(last);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = command.spawn().and_then(|mut child| {
        // If it stops reading, it has refused an option, and its own words will say which.
        let _ = child.stdin.take().expect("piped").write_all(script.as_bytes());
        child.wait_with_output()
    });
    let output = output.map_err(|error| match error.kind() {
        ErrorKind::NotFound => Failure::input(
            "there is no `sbatch` on the PATH; submit from a Slurm login node, or see the script with --print",
        ),
        _ => Failure::input(format!("cannot run sbatch: {error}")),
    })?;
    let [answer, remarks] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    // The last line is `1234`, or `1234;cluster`.
    let number = answer.lines().last().and_then(|line| line.split(';').next()?.rsplit(' ').next());
    match number.filter(|number| output.status.success() && number.parse::<u64>().is_ok()) {
        Some(number) => {
            remarks.lines().for_each(|line| console.remark(line));
            Ok(number.to_owned())
        }
        None => {
            Err(Failure::input(format!("sbatch gave no job:\n{}", (remarks + answer).trim_end())))
        }
    }
}
