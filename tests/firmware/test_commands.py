import json
import unittest

from harness import FAULTY, FIRMWARE, REAL, FirmwareTest, mesh, setting, text

CHATTER = mesh({"name": "n", "count": 5}, duration="30m", traffic={"text_every": "3m"})


class Repeats(FirmwareTest):
    def test_one_seed_gives_one_digest_with_or_without_logs_and_another_seed_differs(self):
        digest = self.simulate(CHATTER)["trace.digest"]
        self.assertEqual(self.simulate(CHATTER)["trace.digest"], digest)
        self.assertNotEqual(self.simulate(CHATTER, "--seed", "2")["trace.digest"], digest)
        self.assertEqual(self.simulate(CHATTER, "--logs")["trace.digest"], digest)
        logs = list((self.folder / "out/logs").iterdir())
        self.assertEqual(len(logs), 5)
        for log in logs:
            self.assertIn(b"Received text msg", log.read_bytes())

    def test_the_number_of_jobs_changes_no_seed(self):
        self.simulate(CHATTER, "--seeds", "2")
        alone = self.table("seeds.csv")
        self.simulate(CHATTER, "--seeds", "2", jobs=2)
        self.assertEqual(self.table("seeds.csv"), alone)
        self.assertEqual(len({row["trace.digest"] for row in alone}), 2)


class Commands(FirmwareTest):
    def test_trace_tells_a_text(self):
        self.simulate(mesh({"name": "a"}, {"name": "b"}, events=[text("1m", "a", "b")]))
        story = self.narasim("trace", "out", "--node", "b", "--allow-code")
        self.assertRegex(story, r"0:01:0\d\.\d+ +b +reads text #\d+ from a")

    def test_diff_finds_where_two_runs_part(self):
        self.simulate(CHATTER, out="a")
        self.simulate(CHATTER, out="same")
        self.simulate(CHATTER, "--set", "radio.hop_limit=1", out="b")
        self.narasim("diff", "a", "same", "--allow-code")
        self.assertIn("The runs part", self.narasim("diff", "a", "b", "--allow-code", status=1))

    def test_report_is_made_again_and_names_the_firmware(self):
        version = self.simulate(CHATTER)["firmware.version"]
        self.assertRegex(version, r"^\d+\.\d+\.\d+\.\w+$")
        page = self.folder / "out/report.html"
        first = page.read_text()
        page.unlink()
        self.narasim("report", "out")
        self.assertTrue(page.read_text() == first)
        self.assertIn(version, self.narasim("report", "out", "--markdown"))

    def test_sweep_gives_each_point_its_setting(self):
        options = "--vary radio.hop_limit=0,3 --no-baseline --jobs 1 --out out".split()
        self.narasim("sweep", self.write(CHATTER), *REAL, *options)
        rows = self.table("sweep.csv")
        self.assertEqual([float(row["firmware.real_nodes"]) for row in rows], [5, 5])
        self.assertEqual([float(row["frames.kind.text.relay"]) > 0 for row in rows], [False, True])


class Compare(FirmwareTest):
    def regressions(self, *change, status):
        crowd = mesh({"name": "n", "count": 6}, traffic={"text_every": "2m", "direct_percent": 0})
        options = "--seeds 5 --no-baseline --jobs 1 --json".split()
        before = ("--before", setting(FIRMWARE))
        changes = [word for each in change for word in ("--change", each)]
        output = self.narasim(
            "compare", self.write(crowd), *before, *changes, *options, status=status
        )
        return json.loads(output[output.index("{"):])["regressions"]

    def test_a_firmware_passes_against_itself(self):
        self.assertFalse(self.regressions(setting(FIRMWARE), status=0))

    def test_longer_texts_fail(self):
        self.assertTrue(self.regressions(setting(FIRMWARE), "traffic.text_bytes=200", status=1))

    @unittest.skipUnless(FAULTY, "no firmware with a planted fault was given")
    def test_a_planted_fault_fails(self):
        self.assertTrue(self.regressions(setting(FAULTY), status=1))
