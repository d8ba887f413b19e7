"""Checks what a page refers to: links, paths in the tree, and the commands that its prose names."""
import fnmatch
import functools
import re
import subprocess
from urllib.parse import unquote, urlsplit

from pages import CHECKOUT, Page
from scratch import BUILD, tree

PATH = re.compile(r"[\w.*-]*(/[\w.*-]+)*(/|/[\w.*-]+|\w\.(c|h|cpp|def|proto|py|js|md|cmake|yaml))")
# Paths that are not the tree's.
ELSEWHERE = re.compile(
    "|".join(
        [
            # Written by commands.
            r"(build|runs|core|baseline|before|after|parts)/.*|(scenario|comparison)\.\w+",
            r"(/|bin/|share/|lib/).*",  # Installed, on a device, or on a server.
            # Other projects'.
            r"(src/)?modules/.*|logs/.*|docs/sim-realism-plan\.md|batumi\.yaml|string\.h",
            r"(?!Nara|README|CHANGELOG)[A-Z].*",  # Likewise, and placeholders.
            r"\d+/.*",  # Texts that are hashed.
        ]
    )
)


def dead_links(page):
    for line, link in page.links:
        address = urlsplit(link)
        if address.scheme:
            continue
        target = (page.path.parent / unquote(address.path)).resolve() if address.path else page.path
        if not target.exists():
            yield line, f"the link to {link} leads to no file"
        elif address.fragment and unquote(address.fragment) not in anchors(target):
            yield line, f"the link to {link} leads to no heading"


@functools.cache
def anchors(path):
    return Page(path).anchors


def is_in_tree(path):
    """A page may leave out the folders that its context gives."""
    ending = re.sub(r"^(\.\.?/)+", "", path).rstrip("/")
    return any(
        fnmatch.filter(tree(), pattern.format(ending))
        for pattern in ("{}", "*/{}", "{}/*", "*/{}/*", "scenarios/{}.yaml")
    )


def missing_paths(page):
    for line, span in page.spans:
        word = span.split(" ")[0]
        if PATH.fullmatch(word) and not ELSEWHERE.fullmatch(word) and not is_in_tree(word):
            yield line, f"{word} is not in the tree"


@functools.cache
def usage(*command):
    return subprocess.run([*command, "--help"], text=True, capture_output=True).stdout


def unknown_commands(page):
    """Covers what is not run: commands in prose, which may have placeholders, and skipped ones."""
    for line, text in page.spans + [(step.line, step.command) for step in page.steps]:
        for name in re.findall(r"\./dev ([a-z][\w-]*)", text):
            if name != "help" and not re.search(
                rf"^  {name}\s", usage(CHECKOUT / "dev"), re.MULTILINE
            ):
                yield line, f"./dev has no command {name}"
        for name, rest in re.findall(r"(?:^|&& )narasim ([a-z]+)([^&|#]*)", text):
            if not re.search(rf"^  {name} ", usage(BUILD / "narasim"), re.MULTILINE):
                yield line, f"narasim has no command {name}"
                continue
            for option in re.findall(r" (--[\w-]+)", rest):
                if not re.search(rf" {option}[= ]", usage(BUILD / "narasim", name)):
                    yield line, f"narasim {name} has no option {option}"


def faults(page):
    return [*dead_links(page), *missing_paths(page), *unknown_commands(page)]
