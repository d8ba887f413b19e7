"""Where a page's commands run: a copy of the tree, with the files that a reader brings."""
import functools
import os
import shutil
import subprocess
from pathlib import Path

from pages import CHECKOUT

BUILD = Path(os.environ["NARASIM_BUILD"])
HERE = Path(__file__).resolve().parent
SRTM3_BYTES = 1201 * 1201 * 2


@functools.cache
def tree():
    files = []
    for folder, folders, names in os.walk(CHECKOUT):
        folders[:] = [
            name
            for name in folders
            if name not in (".git", "node_modules", "runs") and not name.startswith("build")
        ]
        files += [str(Path(folder, name).relative_to(CHECKOUT)) for name in names]
    return files


def copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def make_history(git_folder):
    """Gives `./dev compare` the revisions that the pages name, all with the working core."""
    subprocess.run(
        [
            "sh",
            "-ec",
            """
        git init --quiet --bare
        git config core.bare false
        git add firmware-core
        git -c user.name=test -c user.email= commit --quiet --message=core
        git tag v1.2
        git update-ref refs/remotes/origin/main HEAD""",
        ],
        check=True,
        cwd=CHECKOUT,
        env={"PATH": os.environ["PATH"], "GIT_DIR": str(git_folder)},
    )


def make_folder(folder):
    for name in tree():
        copy(CHECKOUT / name, folder / name)
    (folder / "build").symlink_to(BUILD)
    copy(HERE / "bin/narasim", folder / "dev")

    shutil.copytree(HERE / "reader", folder, dirs_exist_ok=True)
    copy(CHECKOUT / "scenarios/hiker.gpx", folder / "hike.gpx")
    copy(CHECKOUT / "tests/cores/pushy.c", folder / "mine.c")
    for core in ("old", "my-change"):
        copy(BUILD / "libnara.so", folder / core / "libnara.so")
    shutil.copytree(CHECKOUT / "tests/data/firmware-tree", folder / "FIRMWARE")
    (folder / "srtm").mkdir()
    (folder / "srtm/N57E011.hgt").write_bytes(bytes(SRTM3_BYTES))


def environment(home, git_folder):
    return {
        "PATH": f"{HERE}/bin:{os.environ['PATH']}",
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "NARASIM_BUILD": str(BUILD),
        "NARASIM_CHECKOUT": str(CHECKOUT),
        "GIT_DIR": str(git_folder),
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": str(home / "step-summary.md"),
    }
