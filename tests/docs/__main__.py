"""Tests the pages that are named, or the whole manual. docs/extending.md gives the rules."""
import os
import sys
import tempfile
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import references
import scratch
import session
from pages import CHECKOUT, Page


def test(page, root):
    """Returns the lines to print and the number of faults."""
    start = time.monotonic()
    steps, skips = [], []
    for step in page.steps:
        if reason := session.reason_to_skip(step):
            skips.append(
                f"  skipped line {step.line}, {step.command.splitlines()[0][:40]}: {reason}"
            )
        else:
            steps.append(step)
            if step.command.startswith("meshtastic "):
                skips.append(f"  line {step.line} needs a radio; an invented mesh stands in")
    faults = references.faults(page)
    if steps:
        faults += session.faults(steps, Path(tempfile.mkdtemp(dir=root)), root / "git")
    heading = (
        f"{page.name}: {len(steps)} run, {len(page.links)} links, {time.monotonic() - start:.0f} s"
    )
    failures = [
        f"FAIL {page.name}:{line}: " + textwrap.indent(text, "    ").strip()
        for line, text in sorted(faults)
    ]
    return [heading, *skips, *failures], len(faults)


def main():
    manual = [
        CHECKOUT / "README.md",
        CHECKOUT / "CHANGELOG.md",
        *sorted(CHECKOUT.glob("docs/**/*.md")),
    ]
    paths = [Path(name).resolve() for name in sys.argv[1:]] or manual
    for path in set(paths) - set(manual):
        print(f"{path} is not a page of the manual", file=sys.stderr)
        return 2
    total = 0
    with tempfile.TemporaryDirectory(prefix="narasim-") as name, ThreadPoolExecutor(
        os.cpu_count()
    ) as pool:
        root = Path(name).resolve()
        scratch.make_history(root / "git")
        for lines, count in pool.map(lambda path: test(Page(path), root), paths):
            print(*lines, sep="\n", flush=True)
            total += count
    print(f"Pages: {len(paths)}. Faults: {total}.")
    return 1 if total else 0


sys.exit(main())
