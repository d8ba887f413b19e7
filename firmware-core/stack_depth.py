"""Prints the most stack that a call into the core can use, and where that chain of calls ends.

Reads the call graphs that gcc's -fcallgraph-info=su left in the given build folder. The core calls
through pointers only into the port, whose stack is the port's to count.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

LEAF_BYTES = 32  # For string.h and libgcc, which have no graph.
FUNCTION = r'title: "([^"]+)" label: "[^"]*?(\d+) bytes \((.*?)\)'

build = Path(sys.argv[1])
frame_bytes = {}
callees = defaultdict(set)
for graph in build.rglob("*.ci"):
    text = graph.read_text()
    for name, size, kind in re.findall(FUNCTION, text):
        if kind == "dynamic":
            sys.exit(f"size: {name} uses an unbounded amount of stack")
        frame_bytes[name] = int(size)
    for caller, callee in re.findall(r'sourcename: "([^"]+)" targetname: "([^"]+)"', text):
        callees[caller].add(callee)

header = (build / "generated/nara.pb.h").read_text()
submessages = re.findall(r"#define (nara_[A-Za-z]+)_\w+_MSGTYPE (\w+)", header)


def nesting(message: str) -> int:
    return 1 + max((nesting(inner) for outer, inner in submessages if outer == message), default=0)


# nanopb recurses once for each level of nested messages.
nanopb_visits = max(nesting(outer) for outer, _ in submessages)


def deepest(chain: list[str]) -> tuple[int, list[str]]:
    function = chain[-1]
    if function not in frame_bytes:
        return LEAF_BYTES, chain[:-1]
    below = [(0, chain)]
    for callee in sorted(callees[function]):
        if callee in chain and not re.search(r"\bpb_\w+(\.c:|$)", callee):
            sys.exit(f"size: {callee} is recursive, so its stack has no bound")
        if chain.count(callee) < nanopb_visits:
            below.append(deepest(chain + [callee]))
    size, longest = max(below)
    return frame_bytes[function] + size, longest


total, chain = max(deepest([name]) for name in frame_bytes if "/nara.c:" in name)
names = [name.split(":")[-1] for name in chain]
print(total, f"{len(names)} calls deep, from {names[0]} to {names[-1]}")
