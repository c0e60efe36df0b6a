#!/usr/bin/env python3
"""Runs a job on a real Slurm of one node, in which one task is cancelled and another requeued.

The cluster lives in namespaces of its own. It has only a loopback device, and ends with this script.
"""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tool import isolate, perftwise

KIWIPETE_6 = "8031647685"  # Chess Programming Wiki
ARRAY_LIMIT = 3

CONFIG = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}
SlurmdSpoolDir={home}
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
SlurmctldLogFile={home}/slurmctld.log
SlurmdLogFile={home}/slurmd.log
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize={limit}
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=long Nodes=ALL State=UP
"""


def output(*command) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def wait_for(what: str, condition) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{output('squeue')}"
        time.sleep(0.1)


def start_cluster(home: Path) -> None:
    output("hostname", "localhost")
    output("ip", "link", "set", "lo", "up")
    # The C library resolves no name unless there is some address besides 127.0.0.1.
    output("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
    (home / "slurm.conf").write_text(CONFIG.format(home=home, limit=ARRAY_LIMIT))
    os.environ["SLURM_CONF"] = str(home / "slurm.conf")
    output("mungekey", "--create", f"--keyfile={home}/munge.key")
    files = [f"--{name}-file={home}/munge.{name}" for name in ["key", "pid", "log", "seed"]]
    for daemon in [["munged", "--force", f"--socket={home}/munge.socket", *files], ["slurmctld"], ["slurmd"]]:
        subprocess.run(daemon, check=True)
    wait_for("the node", lambda: output("sinfo", "-h", "-o", "%T") == "idle")


def state(job: str) -> str:
    return output("squeue", "-h", "-r", "-j", job, "-o", "%T")


@contextmanager
def stalled(job: Path, unit: int):
    """Puts a pipe in place of a unit, so that a task waits there however fast the machine is."""
    path = job / f"units/{unit}.txt"
    kept = path.rename(job.with_name(f"unit-{unit}"))
    os.mkfifo(path)
    yield
    kept.replace(path)


def run_job(job: Path) -> None:
    def submit() -> dict:
        # There is no default partition, so this fails unless the options get through.
        return perftwise("job", "submit", job, "--hash", 16, "--", "--partition", "long", "--comment=it's ours")

    perftwise("job", "plan", 6, "kiwipete", "--dir", job, "--units", 24)
    assert "partition" in perftwise("job", "submit", job, status=2)["error"]
    with stalled(job, 3), stalled(job, 11):
        first = submit()
        assert first["tasks"] == ARRAY_LIMIT, first
        cancelled, requeued = (f"{first['array_job']}_{task}" for task in range(2))
        wait_for("the first task", (job / "results/2.txt").exists)
        output("scancel", cancelled)
        wait_for("the cancelling", lambda: cancelled not in output("squeue", "-h", "-r", "-o", "%i").split())
        wait_for("the second task", (job / "results/10.txt").exists)
        output("scontrol", "requeue", requeued)
        wait_for("the requeueing", lambda: state(requeued) == "PENDING")
    # Slurm would hold it back for two minutes. Within the same second, the node would refuse it.
    time.sleep(2)
    output("scontrol", "update", f"job={requeued}", "StartTime=now")
    wait_for("the first round", lambda: not output("squeue", "-h"))
    missing = perftwise("job", "status", job)["missing"]
    assert missing == [3, 4, 5, 6, 7], missing
    assert "not whole" in (job / "total.txt").read_text()
    print(f"task 0 was cancelled and task 1 requeued; the merge refused for units {missing}")

    assert submit()["tasks"] == 1
    wait_for("the second round", lambda: not output("squeue", "-h"))
    assert (job / "total.txt").read_text().splitlines()[0] == KIWIPETE_6
    print(f"task 0 ran again, and the merge wrote {KIWIPETE_6}")


def run_short_job(job: Path) -> None:
    perftwise("job", "plan", 5, "--dir", job)
    os.environ["SLURM_MEM_PER_NODE"] = "20"  # As in a shell that is in a small job itself.
    log = job.with_name("mine.txt")
    perftwise("job", "submit", job, "--tasks", 1, "--", "-p", "long", "--output", log, "--exclusive")
    wait_for("the short job", lambda: not output("squeue", "-h"))
    assert "Counted" in log.read_text() and "has 10 MiB" not in log.read_text(), log.read_text()
    assert (job / "total.txt").read_text().splitlines()[0] == "4865609"


if __name__ == "__main__":
    isolate("--net", "--uts", "--pid", "--mount-proc", "--kill-child")
    os.environ["PATH"] += ":/usr/sbin"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        start_cluster(Path(folder))
        run_job(Path(folder, "it's a \"job\" $HOME #1 %j"))
        run_short_job(Path(folder, "back\\slash 100%"))
