"""Runs the perftwise that is on the PATH, for the checks in this folder."""

import json
import os
import subprocess
import sys


def perftwise(*arguments, status: int = 0) -> dict:
    """The JSON of a command, which must end with this status."""
    command = ["perftwise", "--json", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.stdout[:2000]}\n{done.stderr[:2000]}"
    return json.loads(done.stdout)


def kernels() -> list[str]:
    """The kernels that this CPU can run."""
    best = perftwise("perft", 1)["kernel"]
    order = ["scalar", "neon"] if best == "neon" else ["scalar", "avx2", "avx512"]
    usable = order[: order.index(best) + 1]
    for kernel in order[len(usable) :]:
        print(f"SKIPPED: this CPU cannot run the {kernel} kernel")
    return usable


def isolate(*namespaces: str) -> None:
    """Starts the calling script again, as root in these new namespaces."""
    if sys.argv[-1] != "--isolated":
        as_root = [] if os.geteuid() == 0 else ["sudo", "env", f"PATH={os.environ['PATH']}"]
        command = [*as_root, "unshare", *namespaces, sys.executable, *sys.argv, "--isolated"]
        os.execvp(command[0], command)
