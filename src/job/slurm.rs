//! The two batch scripts that run a job under Slurm: an array that counts, and a merge after it.

use super::Shard;
use crate::text::number::ranges;

/// Slurm's own limit on an array, unless a site has changed it.
pub const USUAL_ARRAY_LIMIT: usize = 1001;
/// Where the tasks' output goes, within the job's folder.
pub const LOGS: &str = "logs";
/// Where the merge's output goes.
pub const TOTAL: &str = "total.txt";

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
        let hash = match self.hash_mib {
            Some(mib) => format!("hash={mib}"),
            None => "\
# The table gets half of the task's memory.
memory=${SLURM_MEM_PER_NODE:-0}
[ \"$memory\" -gt 0 ] || memory=$((threads * ${SLURM_MEM_PER_CPU:-2048}))
hash=$((memory / 2))"
                .to_owned(),
        };
        format!(
            "{}threads={threads}\n{hash}\n{} \\\n  --shard \"$SLURM_ARRAY_TASK_ID/{}\" --threads \"$threads\" --hash \"$hash\"\n",
            self.head(&directives),
            self.command("run"),
            self.shards
        )
    }

    pub fn merge_script(&self) -> String {
        let directives = ["--job-name=perftwise-merge".to_owned(), self.output(TOTAL)];
        format!("{}{}\n", self.head(&directives), self.command("merge"))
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
    fn head(&self, directives: &[String]) -> String {
        let mut lines = directives.to_vec();
        if !self.options.is_empty() {
            let options: Vec<_> = self.options.iter().map(|word| quote_for_sbatch(word)).collect();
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
    fn finished_shards_get_no_task() {
        assert_eq!(shards_with_work(&[0, 1, 8], 9, 3), [0, 2]);
    }
}
