"""Reads a page of the manual into its commands, YAML examples, links and code spans."""
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import yaml
from markdown_it import MarkdownIt

CHECKOUT = Path(__file__).resolve().parents[2]
# What a YAML example without `nodes` is tried on.
NODES = """
nodes:
  - { name: mast, at: [0, 0] }
  - { name: home, at: [1km, 0] }
  - { name: resident, count: 5, area: 1km }
  - { file: my-mesh.txt }
"""


@dataclass
class Step:
    line: int
    command: str
    output: str = ""  # What the page shows under it.
    before: str = ""  # A command that writes the example which this one loads.

    @property
    def status(self):
        stated = re.search(r"# Exits (\d+)", self.command)
        return int(stated[1]) if stated else 0


def is_whole(command):
    return (
        not command.endswith("\\\n")
        and not subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True).stderr
    )


def shell_steps(first_line, text):
    """With prompts, the other lines are output."""
    has_prompts = text.startswith("$ ")
    steps = []
    is_open = False
    for number, line in enumerate(text.splitlines(keepends=True), first_line):
        if is_open:
            steps[-1].command += line
        elif has_prompts and not line.startswith("$ "):
            steps[-1].output += line
            continue
        elif re.match(r"\s*(#|$)", line):
            continue
        else:
            steps.append(Step(number, line.removeprefix("$ ")))
        is_open = not is_whole(steps[-1].command)
    return steps


def yaml_steps(first_line, text):
    """A workflow's commands are run. Anything else is a scenario, which a first line may name."""
    try:
        document = yaml.safe_load(text) or {}
    except yaml.YAMLError:
        document = {}  # narasim will say why.
    if "jobs" in document:
        return [
            Step(
                first_line + text[: text.find(step["run"].split("\n")[0])].count("\n"), step["run"]
            )
            for job in document["jobs"].values()
            for step in job["steps"]
            if "run" in step
        ]
    named = re.match(r"# (\S+\.yaml)\n", text)
    name = named[1] if named else f"line-{first_line}.yaml"
    whole = text if "nodes" in document else text + NODES
    command = "sweep" if "sweep" in document else "check"
    return [
        Step(
            first_line,
            f"narasim {command} {name}",
            before=f"printf %s {shlex.quote(whole)} >{name}",
        )
    ]


class Page:
    def __init__(self, path):
        self.path = path
        self.name = str(path.relative_to(CHECKOUT))
        self.steps, self.links, self.spans, self.anchors = [], [], [], set()
        tokens = MarkdownIt().enable("table").parse(path.read_text())
        line = 0
        for previous, token in zip([None, *tokens], tokens):
            line = token.map[0] + 1 if token.map else line
            if token.type in ("fence", "code_block"):
                self.read_block(line + (token.type == "fence"), token.info, token.content)
            elif token.type == "inline":
                self.read_text(line, token.children, previous.type)

    def read_block(self, line, language, text):
        if language == "yaml":
            self.steps += yaml_steps(line, text)
        elif language in ("sh", "bash", "shell", "console") or (
            not language and re.search(r"^(\$ |narasim |\./)", text, re.MULTILINE)
        ):
            self.steps += shell_steps(line, text)

    def read_text(self, line, parts, within):
        if within == "heading_open":
            self.add_anchor("".join(part.content for part in parts))
        for part in parts:
            if part.type == "softbreak":
                line += 1
            elif part.type in ("link_open", "image"):
                self.links.append((line, part.attrs.get("href", part.attrs.get("src"))))
            elif part.type == "code_inline":
                self.spans.append((line, part.content))
                if within == "td_open" and self.name == "README.md":
                    self.steps.append(Step(line, part.content))

    def add_anchor(self, heading):
        """As GitHub names them."""
        anchor = plain = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in self.anchors:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        self.anchors.add(anchor)
