"""The package that `./dev package` left, unpacked far from the checkout."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["NARASIM_BUILD"])
(DEB,) = BUILD.glob("narasim_*.deb")
BRIEFLY = "--set duration=20m --set warm_up=0"

_scratch = tempfile.TemporaryDirectory(prefix="narasim-")
SCRATCH = Path(_scratch.name).resolve()
subprocess.run(["dpkg-deb", "--extract", DEB, SCRATCH / "root"], check=True)
PREFIX = SCRATCH / "root/usr"


class InstalledTest(unittest.TestCase):
    """Each test has an empty working folder, which is also its home."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        self.environment = {
            "PATH": f"{PREFIX}/bin:/usr/bin:/bin",
            "HOME": str(self.folder),
            "LANG": "C.UTF-8",
        }

    def shell(self, script, **variables):
        """Returns the output of a script that must succeed, standard error included."""
        result = subprocess.run(
            ["bash", "--posix", "-o", "pipefail", "-ec", script],
            cwd=self.folder,
            env=self.environment | variables,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.assertEqual(result.returncode, 0, f"{script}\n{result.stdout}")
        return result.stdout
