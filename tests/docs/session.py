"""Runs a page's commands in order, in one shell."""
import re
import shlex
import subprocess

import scratch

# What cannot run here, and why.
SKIPS = {
    r"\bapt(-get)? |^pipx ": "installs from a package registry, or as root",
    r"\./dev (test|package|replay|size|lint|coverage)\b": "CI runs this step itself",
    r"\./dev (bench|findings|fuzz-core)\b": "takes minutes, and cannot be cut short",
    r"firmware=\S*meshtasticd": "needs a firmware; ./dev test-firmware runs these commands",
    r"--slurm": "needs a cluster; ./dev test-cluster starts one",
    r"^cmake -S \. -B build ": "builds everything again, as ./dev has just done",
    r"-S firmware-core .*--toolchain": "needs nanopb's source; ./dev size builds this way",
    r"build/fuzz\b": "builds everything again with clang, and fuzzes for ten minutes",
}
LIMIT_S = 300


def reason_to_skip(step):
    return next(
        (reason for pattern, reason in SKIPS.items() if re.search(pattern, step.command)), None
    )


def script(steps, logs):
    """The trap catches a failure in the middle of a function or a loop."""
    lines = ["set -o pipefail -o errtrace", """trap 'echo $? >>"$STEP.status"' ERR"""]
    for number, step in enumerate(steps):
        lines += [
            f"export STEP={shlex.quote(str(logs / str(number)))}",
            step.before,
            f'eval {shlex.quote(step.command)} >"$STEP.output" 2>&1',
            'echo $? >>"$STEP.status"',
        ]
    return "\n".join(lines)


def judge(step, log):
    """Returns what is wrong, if anything."""
    if not log.with_suffix(".status").exists():
        return f"did not end: the shell stopped, or the page took over {LIMIT_S} s"
    status = int(log.with_suffix(".status").read_text().split()[0])
    output = log.with_suffix(".output").read_text(errors="replace")
    if status != step.status:
        return f"ended with status {status}, not {step.status}:\n" + "\n".join(
            output.splitlines()[-8:]
        )
    # What comes of a run that was cut short is not what the page shows.
    is_comparable = not log.with_suffix(".cut").exists() and "runs/" not in step.command
    if step.output and is_comparable and output != step.output:
        return f"printed something else:\n{output}"
    return None


def faults(steps, home, git_folder):
    folder, logs = home / "narasim", home / "logs"
    scratch.make_folder(folder)
    logs.mkdir()
    (logs / "script").write_text(script(steps, logs))
    subprocess.run(
        ["timeout", str(LIMIT_S), "bash", logs / "script"],
        cwd=folder,
        env=scratch.environment(home, git_folder),
        stdin=subprocess.DEVNULL,
    )
    verdicts = [(step, judge(step, logs / str(number))) for number, step in enumerate(steps)]
    return [
        (step.line, f"{step.command.strip()}\n{verdict}") for step, verdict in verdicts if verdict
    ]
