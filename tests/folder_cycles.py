#!/usr/bin/env python3
"""Fails if a folder depends on one that depends on it. A folder's own files count as one more of
the folders inside it."""
import graphlib
import re
import subprocess
import sys
from pathlib import Path

PRODUCT = ["firmware-core", "models", "inputs", "sim", "analysis", "experiments", "cli"]
INCLUDE = re.compile(r'^\s*#\s*include\s*"(.*)"', re.M)
IMPORT = re.compile(r'from "(page/.*)"')


def uses_by_name():
    for source in (path for folder in PRODUCT for path in Path(folder).rglob("*.*")):
        if source.suffix in (".c", ".h", ".cpp", ".def", ".js"):
            text = source.read_text()
            for name in INCLUDE.findall(text) + IMPORT.findall(text):
                for base in (source.parent, ".", "firmware-core/include", "analysis/report"):
                    if Path(base, name).exists():
                        yield source, Path(base, name).resolve().relative_to(Path.cwd()), name
                        break


def uses_by_symbol(build):
    """A header can declare what another folder defines, which no include shows."""
    defined, wanted = {}, []
    for folder in PRODUCT:
        objects = build / (f"CMakeFiles/narasim-{folder}.dir/{folder}" if folder != "firmware-core"
                           else "firmware-core/CMakeFiles/nara.dir")
        for source in Path(folder).rglob("*.c"):
            compiled = objects / f"{source.relative_to(folder)}.o"
            if compiled.exists():
                symbols = subprocess.check_output(["nm", "-gP", compiled], text=True)
                for line in symbols.splitlines():
                    symbol, kind = line.split()[:2]
                    if kind == "U":
                        wanted.append((source, symbol))
                    else:
                        defined[symbol] = source
    return [(source, defined[symbol], symbol) for source, symbol in wanted if symbol in defined]


def siblings(user, used):
    """The two folders, side by side, that hold these files."""
    paths = [(*path.parent.parts, "*") for path in (user, used)]
    depth = next((i for i, (a, b) in enumerate(zip(*paths)) if a != b), None)
    return None if depth is None else tuple("/".join(path[:depth + 1]) for path in paths)


def main():
    reasons = {}
    calls = uses_by_symbol(Path(sys.argv[1])) if sys.argv[1:] else []
    for user, used, name in [*uses_by_name(), *calls]:
        if pair := siblings(user, used):
            reasons.setdefault(pair, []).append(f"{user} uses {name}")
    status = 0
    while True:
        sorter = graphlib.TopologicalSorter()
        for user, used in reasons:
            sorter.add(used, user)
        try:
            sorter.prepare()
            return status
        except graphlib.CycleError as error:
            cycle = error.args[1]
        pairs = list(zip(cycle, cycle[1:]))
        print("These folders depend on each other: " + " -> ".join(cycle), file=sys.stderr)
        for pair in pairs:
            print(f"  {reasons[pair][0]} ({len(reasons[pair])} in all)", file=sys.stderr)
        del reasons[min(pairs, key=lambda pair: len(reasons[pair]))]
        status = 1


sys.exit(main())
