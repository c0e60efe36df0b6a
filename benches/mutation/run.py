#!/usr/bin/env python3
"""Plants one-token bugs in other people's move generators, and sees whether `perftwise debug` names their stage.

The libraries and their copies are kept in target/mutation. A second run only runs `debug`, or `trace`.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from bugs import TURNS, TURNS_BEYOND_COUNTS, Bug, Copies, CopiesBeyondCounts
from generators import GENERATORS, ROOT
from score import GRADES, TRACE_GRADES, Score, score

# The bugs that change no count have the indexes after this one.
LAST_INDEX_OF_COUNTS = 1000


@dataclass(frozen=True)
class Case:
    generator: str
    index: int
    bug: Bug
    engine: str

    def __str__(self) -> str:
        bug = self.bug
        change = f"`{bug.old}` -> `{bug.new}`" if bug.new else f"`{bug.old}` dropped"
        return f"{self.generator} {self.index} ({bug.stage}) {Path(bug.file).name}:{bug.line} {bug.definition} {change}"


Result = tuple[Case, Score]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("the least is 1")
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--generator", action="append", choices=GENERATORS, help="may be repeated; default: all")
    add("--trace", action="store_true", help="grade `perftwise trace` in place of `debug`")
    add("--seed", type=int, default=1, help="default: 1")
    add("--bugs", type=positive, metavar="N", help="for each generator; default: 50, or none with --beyond-counts")
    add("--beyond-counts", type=positive, metavar="N", help="up to N bugs in each that change no count; needs --trace")
    add(
        "--only",
        type=positive,
        action="append",
        metavar="INDEX",
        help="just this bug, from 1, or from 1001 for those beyond counts; may be repeated",
    )
    add("--binary", type=Path, default=ROOT / "target/release/perftwise", help="default: the release build")
    add("--jobs", type=positive, default=1, metavar="N", help="how many runs of perftwise at a time; default: 1")
    add("--time", metavar="SECONDS", help="passed to `debug`, whose hunt covers less on a busy machine")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--json", action="store_true", help="print every result as JSON")
    mode("--list", action="store_true", help="print each bug and its engine command, and grade none")
    mode("--prepare", action="store_true", help="only fill the cache, and show no bug")
    add("--min-right", type=float, default=0, metavar="PERCENT", help="fail if fewer get the right stage")
    add("--max-false", type=float, default=100, metavar="PERCENT", help="fail if more get a false stage")
    add("--max-cleared", type=float, default=100, metavar="PERCENT", help="fail if more are cleared")
    args = parser.parse_args()
    args.tool, args.grades = ("trace", TRACE_GRADES) if args.trace else ("debug", GRADES)
    if (args.bugs or 0) > LAST_INDEX_OF_COUNTS:
        parser.error(f"the most for --bugs is {LAST_INDEX_OF_COUNTS}")
    if args.only:
        args.bugs = max((index for index in args.only if index <= LAST_INDEX_OF_COUNTS), default=0)
        args.beyond_counts = max(max(args.only) - LAST_INDEX_OF_COUNTS, 0)
    elif not args.bugs:
        args.bugs = 0 if args.beyond_counts else 50
    if args.trace and args.time:
        parser.error("--time is only for `debug`")
    if args.list or args.prepare:
        return args
    if args.beyond_counts and not args.trace:
        parser.error("bugs that change no count need --trace")
    if not shutil.which(args.binary):
        parser.error(f"cannot run {args.binary}: build it, or give --binary")
    # An unknown command ends with the same status as a line that cannot be read.
    if args.trace and subprocess.run([args.binary, "help", "trace"], check=False, capture_output=True).returncode:
        parser.error(f"{args.binary} has no `trace`: build it again")
    return args


def prepare(name: str, args: argparse.Namespace) -> list[Case]:
    copies = Copies(GENERATORS[name])
    bugs = copies.choose(args.seed, args.bugs)
    if len(bugs) < args.bugs:
        raise SystemExit(f"{name} has only {len(bugs)} bugs with seed {args.seed}")
    if args.list:
        print(f"{name} with no bug\n  {copies.engine(None)}")
    cases = [Case(name, index, bug, copies.engine(bug)) for index, bug in enumerate(bugs, 1)]
    if args.beyond_counts:
        copies = CopiesBeyondCounts(GENERATORS[name])
        bugs = copies.choose(args.seed, args.beyond_counts)
        if args.only and len(bugs) < args.beyond_counts:
            raise SystemExit(f"{name} has only {len(bugs)} bugs beyond counts with seed {args.seed}")
        numbered = enumerate(bugs, LAST_INDEX_OF_COUNTS + 1)
        cases += [Case(name, index, bug, copies.engine(bug)) for index, bug in numbered]
    return [case for case in cases if not args.only or case.index in args.only]


def print_miss(case: Case, result: Score, args: argparse.Namespace) -> None:
    said = "/".join(result.stages) or result.stage
    flags = ["--generator", case.generator, "--seed", str(args.seed), "--only", str(case.index)]
    rerun = shlex.join(["--trace", *flags] if args.trace else flags)
    print(f"{result.grade}: {case}{f', said {said}' if said else ''}  [{rerun}]", flush=True)


def tally(results: list[Result], grades: list[str]) -> dict[str, int]:
    counts = Counter(result.grade for _, result in results)
    return {"bugs": len(results)} | {grade: counts[grade] for grade in grades}


def print_table(results: list[Result], grades: list[str]) -> None:
    groups = {
        f"{name} {stage}": [
            (case, result) for case, result in results if (case.generator, case.bug.stage) == (name, stage)
        ]
        for name in GENERATORS
        for stage in TURNS + TURNS_BEYOND_COUNTS
    }
    rows: dict[str, list[object]] = {"": ["bugs", *grades]}
    groups["all"] = results
    rows |= {label: list(tally(group, grades).values()) for label, group in groups.items() if group}
    rows["share"] = [f"{count / len(results):.0%}" for count in tally(results, grades).values()]
    for label, cells in rows.items():
        print(
            f"{label:28}"
            + "".join(f"{cell:>{len(head) + 2}}" for cell, head in zip(cells, ["bugs", *grades], strict=True))
        )


def failed_gates(results: list[Result], args: argparse.Namespace) -> list[str]:
    percent = {grade: 100 * count / len(results) for grade, count in tally(results, args.grades).items()}
    passed = {
        "right": percent["right"] >= args.min_right,
        "false": percent["false"] <= args.max_false,
        "cleared": percent["cleared"] <= args.max_cleared,
    }
    return [f"{percent[grade]:.1f}% {grade}" for grade in passed if not passed[grade]]


def measure(cases: list[Case], args: argparse.Namespace) -> None:
    results = []
    with ThreadPoolExecutor(args.jobs) as pool:
        scores = pool.map(lambda case: score(args.binary, args.tool, case.engine, case.bug.stage, args.time), cases)
        for case, result in zip(cases, scores, strict=True):
            results.append((case, result))
            if args.only and not args.json:
                print(f"{result.grade}: {case}\n  {case.engine}\n  {result.explanation}", flush=True)
            elif result.grade != "right" and not args.json:
                print_miss(case, result, args)
    if args.json:
        rows = [asdict(case) | asdict(result) for case, result in results]
        print(json.dumps({"seed": args.seed, **tally(results, args.grades), "results": rows}, indent=2))
    else:
        print_table(results, args.grades)
    if failed := failed_gates(results, args):
        sys.exit(f"the gate failed: {', '.join(failed)}")


def main() -> None:
    args = arguments()
    names = args.generator or GENERATORS
    cases = [case for name in dict.fromkeys(names) for case in prepare(name, args)]
    if args.prepare:
        print(f"{len(cases)} bugs are ready")
    elif args.list:
        print("\n".join(f"{case}\n  {case.engine}" for case in cases))
    else:
        measure(cases, args)


if __name__ == "__main__":
    main()
