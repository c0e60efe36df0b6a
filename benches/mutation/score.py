"""Runs `perftwise debug` or `perftwise trace` on one engine, and grades its first finding."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

# `open` is `unknown` with the truth among `stages`, and `open-wrong` is `unknown` without it.
GRADES = ["right", "false", "open", "open-wrong", "crash", "cleared"]
TRACE_GRADES = [*GRADES, "unreadable"]


@dataclass(frozen=True)
class Score:
    grade: str
    stage: str | None
    stages: list[str]
    explanation: str


def score(binary: Path, tool: str, engine: str, truth: str, seconds: str | None) -> Score:
    command = [str(binary), tool, "--engine", engine, "--json", *(["--time", seconds] if seconds else [])]
    done = subprocess.run(command, check=False, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if tool == "trace" and done.returncode == 2:
        return Score("unreadable", None, [], json.loads(done.stdout or "{}").get("error") or done.stderr.strip())
    if done.returncode not in (0, 1, 3) or not done.stdout:
        raise SystemExit(f"{tool} ended with status {done.returncode} on {engine}\n{done.stdout}{done.stderr}")
    report = json.loads(done.stdout)
    stage, stages = report.get("stage"), report.get("stages", [])
    if done.returncode != 1:
        grade = "crash" if done.returncode else "cleared"
    elif stage == "unknown":
        grade = "open" if truth in stages else "open-wrong"
    else:
        grade = "right" if stage == truth else "false"
    return Score(grade, stage, stages, report.get("explanation") or report.get("error", ""))
