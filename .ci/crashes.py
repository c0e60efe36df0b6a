#!/usr/bin/env python3
"""Kills a job, damages it and fills its disk. The total must be right or refused."""

import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from tool import isolate, perftwise

START_8 = "84998978956"  # OEIS A048987


def results(job: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in job.glob("results/[0-9]*.txt")}


def kills(job: Path) -> None:
    units = perftwise("job", "plan", 8, "--dir", job, "--units", 400)["units"]
    # Without a table the job lasts, so that each kill finds it at work.
    command = ["perftwise", "job", "run", job, "--hash", "0", "--threads", "1", "--quiet"]
    chance, before, killed = random.Random(1), {}, 0
    while killed < 20:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as worker:
            time.sleep(chance.uniform(0, 0.08))
            worker.kill()
        assert worker.returncode == -9, "the job ended before it could be killed"
        killed, now = killed + 1, results(job)
        assert before.items() <= now.items(), "a finished unit was lost or changed"
        refusal = perftwise("job", "merge", job, status=1)
        assert refusal["done"] == len(now) and "nodes" not in refusal, refusal
        before = now
    assert len(perftwise("job", "run", job)["counted"]) == units - len(before)
    assert perftwise("job", "merge", job)["nodes"] == START_8
    print(f"{killed} kills: {len(before)} of {units} units were finished between them, and none was lost")


def damage(job: Path) -> None:
    cut, flipped = job / "results/7.txt", job / "results/8.txt"
    cut.write_bytes(cut.read_bytes()[:150])
    text = bytearray(flipped.read_bytes())
    text[text.index(b"nodes ") + 7] ^= 1
    flipped.write_bytes(text)
    assert perftwise("job", "merge", job, status=1)["damaged"] == [7, 8]
    assert perftwise("job", "run", job)["counted"] == [7, 8]
    assert perftwise("job", "merge", job)["nodes"] == START_8
    print("a cut result and a flipped byte: refused, named and redone")


def full_disk(disk: Path) -> None:
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk], check=True)
    job, filler = disk / "job", disk / "filler"
    perftwise("job", "plan", 8, "--dir", job, "--units", 20)
    space = os.statvfs(disk)
    filler.write_bytes(bytes((space.f_bavail - 5) * space.f_frsize))

    error = perftwise("job", "run", job, status=2)["error"]
    saved = results(job)
    assert "No space left" in error and 0 < len(saved) < 20, error
    assert perftwise("job", "merge", job, status=1)["done"] == len(saved)
    assert "No space left" in perftwise("job", "plan", 7, "--dir", disk / "other", status=2)["error"]
    assert not any((disk / "other").iterdir())

    filler.unlink()
    # The error holds the result that did not fit.
    result = error[error.index("perftwise result") :]
    unit = result.split("\nunit ")[1].split()[0]
    (job / f"results/{unit}.txt").write_text(result)
    assert len(perftwise("job", "run", job)["counted"]) == 20 - len(saved) - 1
    assert perftwise("job", "merge", job)["nodes"] == START_8
    subprocess.run(["umount", disk], check=True)
    print(f"a full disk after {len(saved)} units: refused, and no unit was counted twice")


if __name__ == "__main__":
    isolate("--mount")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as disk:
        kills(Path(folder))
        damage(Path(folder))
        full_disk(Path(disk))
