//! The two batch scripts that run a job under Slurm: an array that counts, and a merge after it.

use super::Shard;
use crate::count::MIB;
use crate::text::number::ranges;

/// Slurm's own limit on an array, unless a site has changed it.
pub const USUAL_ARRAY_LIMIT: usize = 1001;
/// Each task counts towards a site's limit on the jobs that one user has queued, which may be as low as 50.
pub const USUAL_TASKS: usize = 32;
/// Where the tasks' output goes, within the job's folder.
pub const LOGS: &str = "logs";
/// Where the merge's output goes.
pub const TOTAL: &str = "total.txt";

/// How Slurm tells a task its memory. It sets the one that applies, and passes the other on from
/// the shell that submitted the job, which may be in a job itself.
pub const MEMORY_VARIABLES: [&str; 2] = ["SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU"];
/// Less is no limit that a task could run in. A node whose memory was never configured has 1 MiB.
const LEAST_MIB: usize = 16;
/// For a task that was told nothing, and may share its node with others.
const USUAL_MIB_PER_CPU: usize = 2048;

/// The options that would put the merge's total elsewhere, or make it wait for a machine that it
/// does not need. Each has its letter, if any.
const ARRAY_ONLY: &str = "output -o error -e input -i open-mode exclusive tmp mem mem-per-cpu \
    mem-per-gpu mincpus cpus-per-task -c cpus-per-gpu sockets-per-node cores-per-socket threads-per-core \
    -B nodes -N nodelist -w nodefile -F ntasks -n ntasks-per-node ntasks-per-socket \
    ntasks-per-core ntasks-per-gpu gres gres-flags gpus -G gpus-per-node gpus-per-socket gpus-per-task \
    gpu-bind gpu-freq tres-per-task";
/// The letters that take no value, and so may have another right behind them.
const SWITCHES: [char; 7] = ['H', 'k', 'O', 'Q', 's', 'v', 'W'];

/// The variables that stand for the options of the array alone.
pub fn array_only_variables() -> Vec<String> {
    let names = ARRAY_ONLY.split(' ').filter(|name| !name.starts_with('-')).chain(["mem-per-node"]);
    names.map(|name| format!("SBATCH_{}", name.to_uppercase().replace('-', "_"))).collect()
}

/// The bytes that a task with so many CPUs has, from its [`MEMORY_VARIABLES`].
pub fn task_memory([per_node, per_cpu]: [Option<usize>; 2], cpus: usize) -> usize {
    let stated = [per_node, per_cpu.map(|mib| mib.saturating_mul(cpus))].into_iter().flatten();
    // If both are set, one is stale, and only the smaller is safe.
    let mib = stated.filter(|&mib| mib >= LEAST_MIB.max(cpus + 1)).min();
    mib.unwrap_or(USUAL_MIB_PER_CPU.saturating_mul(cpus)).saturating_mul(MIB)
}

/// Whether a word is one of these options. `sbatch` takes the start of a long name for the whole.
pub fn is_option(word: &str, names: &str) -> bool {
    let long = word.strip_prefix("--").and_then(|rest| rest.split('=').next());
    names.split(' ').any(|name| match long {
        Some(long) => !long.is_empty() && name.starts_with(long),
        None => {
            (word.strip_prefix('-').zip(name.strip_prefix('-'))).is_some_and(|(letters, letter)| {
                letters.trim_start_matches(SWITCHES).starts_with(letter)
            })
        }
    })
}

/// The user's options without those that are for the array alone.
pub fn merge_options(options: &[String]) -> Vec<String> {
    let with_values = options.chunk_by(|_, next| !next.starts_with('-'));
    with_values.filter(|it| !is_option(&it[0], ARRAY_ONLY)).flatten().cloned().collect()
}

/// Whether `sbatch` has refused a job, or may have, because the user has too many queued.
pub fn is_over_job_limit(refusal: &str) -> bool {
    // The general message names that limit among others. An error before it names the one.
    let is_only_general =
        refusal.contains("job submit limit") && refusal.matches("error:").count() < 2;
    refusal.contains("SubmitJob") || is_only_general
}

/// The most tasks in an array, from the output of `scontrol show config`.
pub fn array_limit(config: &str) -> Option<usize> {
    let setting = |name: &str| {
        let value = config.split_once(name)?.1.trim_start_matches([' ', '=']);
        value.split(|sign: char| !sign.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    ["MaxArraySize", "max_array_tasks"].into_iter().filter_map(setting).min()
}

/// What to submit. No text in it may hold a control character.
pub struct Submission<'a> {
    /// The absolute paths of this program and of the job.
    pub program: &'a str,
    pub folder: &'a str,
    /// The job is cut into this many shards, and each that has work left gets a task.
    pub shards: usize,
    pub tasks: Vec<usize>,
    pub most_running: Option<usize>,
    pub threads: Option<usize>,
    pub hash_mib: Option<usize>,
    /// The user's options for `sbatch`.
    pub options: &'a [String],
}

/// The shards that hold any of the `unfinished` units, which must be sorted.
pub fn shards_with_work(unfinished: &[usize], units: usize, count: usize) -> Vec<usize> {
    let before = |unit: usize| unfinished.partition_point(|&other| other < unit);
    let has_work = |&index: &usize| {
        let shard = Shard { index, count }.of(units);
        before(shard.end) > before(shard.start)
    };
    (0..count).filter(has_work).collect()
}

impl Submission<'_> {
    pub fn array_script(&self) -> String {
        let throttle = self.most_running.map(|most| format!("%{most}")).unwrap_or_default();
        let mut directives = vec![
            "--job-name=perftwise".to_owned(),
            format!("--array={}{throttle}", ranges(&self.tasks).join(",")),
            "--requeue".to_owned(),
            self.output(&format!("{LOGS}/%A_%a.txt")),
            "--open-mode=append".to_owned(),
        ];
        directives.extend(self.threads.map(|threads| format!("--cpus-per-task={threads}")));
        let threads =
            self.threads.map_or("${SLURM_CPUS_ON_NODE:-1}".to_owned(), |given| given.to_string());
        let hash = self.hash_mib.map(|mib| format!(" --hash {mib}")).unwrap_or_default();
        format!(
            "{}{} \\\n  --shard \"$SLURM_ARRAY_TASK_ID/{}\" --threads \"{threads}\"{hash}\n",
            self.head(directives, self.options),
            self.command("run"),
            self.shards
        )
    }

    pub fn merge_script(&self) -> String {
        let directives = ["--job-name=perftwise-merge".to_owned(), self.output(TOTAL)];
        let head = self.head(directives.into(), &merge_options(self.options));
        format!("{head}{}\n", self.command("merge"))
    }

    /// Slurm expands `%` anywhere in the path, unless the path has a backslash.
    fn output(&self, pattern: &str) -> String {
        let folder = if self.folder.contains('\\') {
            self.folder.replace('\\', "\\\\")
        } else {
            self.folder.replace('%', "%%")
        };
        format!("--output={}", quote_for_sbatch(&format!("{folder}/{pattern}")))
    }

    /// The user's options come last, so that they win.
    fn head(&self, mut lines: Vec<String>, options: &[String]) -> String {
        if !options.is_empty() {
            let options: Vec<_> = options.iter().map(|word| quote_for_sbatch(word)).collect();
            lines.push(options.join(" "));
        }
        let lines: String = lines.iter().map(|line| format!("#SBATCH {line}\n")).collect();
        format!("#!/bin/sh\n{lines}\n")
    }

    fn command(&self, verb: &str) -> String {
        format!("exec {} job {verb} {}", quote(self.program), quote(self.folder))
    }
}

fn quote(word: &str) -> String {
    shlex::try_quote(word).expect("no control characters").into_owned()
}

/// `sbatch` reads its lines itself, and a backslash escapes within any kind of quotes.
fn quote_for_sbatch(word: &str) -> String {
    let is_plain = |sign: char| sign.is_ascii_alphanumeric() || "-_=/.:,%+@".contains(sign);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lower_of_slurms_two_limits_counts() {
        let size = "MaxArraySize            = 1001\nMaxJobCount             = 10000\n";
        assert_eq!(array_limit(size), Some(1001));
        let both = format!("{size}SchedulerParameters     = max_array_tasks=200,defer\n");
        assert_eq!(array_limit(&both), Some(200));
        assert_eq!(array_limit("scontrol: error"), None);
    }

    #[test]
    fn a_stale_or_token_amount_of_memory_is_not_believed() {
        for (variables, mib) in [
            ([Some(32_000), None], 32_000),
            ([None, Some(1000)], 4000),
            ([Some(500_000), Some(1000)], 4000),
            ([Some(1), Some(1000)], 4000),
            ([Some(1), None], 8192),
            ([Some(0), None], 8192),
            ([None, Some(1)], 8192),
        ] {
            assert_eq!(task_memory(variables, 4), mib * MIB, "{variables:?}");
        }
    }

    #[test]
    fn the_merge_gets_the_options_that_say_where_it_may_run() {
        let all = "-p long --output=a -o b -ob --out c --mem 9G --mem-per-cpu=1G --exclusive \
            --exclude n1 --excl=user -c 4 --time=1:00 -Ho d -vc4 -N2 --no-requeue --mem-bind=local -A us";
        let kept = merge_options(&all.split(' ').map(str::to_owned).collect::<Vec<_>>());
        assert_eq!(
            kept.join(" "),
            "-p long --exclude n1 --time=1:00 --no-requeue --mem-bind=local -A us"
        );
    }

    #[test]
    fn finished_shards_get_no_task() {
        assert_eq!(shards_with_work(&[0, 1, 8], 9, 3), [0, 2]);
    }
}
