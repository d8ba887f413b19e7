"""Debian's validator judges each text by the schema, and narasim by its loader."""
import json
import re

import jsonschema
import yaml
from installed import BRIEFLY, PREFIX, InstalledTest

SCHEMA_PATH = PREFIX / "share/narasim/scenario.schema.json"
SCHEMA = json.loads(SCHEMA_PATH.read_text())
NODES = "nodes: [{ name: a, at: [0, 0] }, { name: b, at: [99, 0] }]\n"

# The spellings of docs/scenarios.md and docs/terrain-and-movement.md.
GOOD = """
{ warm_up: 90 min, time_of_day: 1h30m, sample_every: 45, reception: { detect: 50ms }, seed: "7" }
{ Radio: { Hop-Limit: "5", preset: long-fast, region: eu868, power dbm: 6 dBm, slot: AUTO } }
{ radio: { preset: LongFast, channel: 2024 }, traffic: { direct_percent: 25%, text_every: never } }
{ traffic: { background: "no", smart_position: off, broadcast_ack: 1 }, nara: { Governor: "ON" } }
{ defaults: { height: 100ft, role: repeater, board: RAK 4631, movement: none, favourites: [a] } }
{ nara: { invite_every: 600, hash_for: 0.05 }, core: built-in, terrain: none, name: 12 }
{ NODES: [{ at: [57.7012N, 11.9034E] }, { at: { lat: 57.7, lon: 11.9 }, count: 2, area: 1.5km }] }
{ nodes: [{ at: ["57°42'00\\"N", "11°54'E"] }], origin: { latitude: 57.7, longitude: 11.9 } }
{ anchors: { x: &x { height: 3m } }, nodes: [{ <<: *x, count: 2, spacing: 1e2 }] }
{ boards: { mine: { like: rak4631, battery_mah: 150 mAh } }, defaults: { board: mine } }
{ radio: , edit: , events: [], links: [{ from: a, to: [b], loss_db: cut, both_ways: yes }] }
{ events: [{ at: 1, nodes: all, do: Power Off }, { at: 2, nodes: a, do: text, to: b }] }
{ events: [{ at: 1, nodes: [a, b], do: traffic, text_every: 20m, over: 1h, percent: 80 }] }
{ defaults: { movement: { trips: [{ at: 8h, to: [2km, 1km] }, { at: 17h, to: home }] } } }
{ defaults: { movement: { track: [{ at: [0, 0] }, { at: [1km, 0] }], speed_kmh: 4 kmh } } }
{ expect: { nodes.count: 2, text.reach_percent: ["≥ 40%", "<60"], Text.Sent: "== 0" } }
{ sweep: { radio.hop_limit: [3, 5], seeds: 2 }, waive: invites_once_a_day }
{ core: CORE, nara: { governor: false } }
"""

BAD = """
{ durtion: 1h }
{ radio: { hop_limt: 3 } }
{ nodes: [{ count: 2, area: 1km, colour: red }] }
{ nodes: [{ at: [0, 0], nara: { governer: true } }] }
{ nara: { dialect: formal } }
{ radio: { preset: LONG_FSAT } }
{ defaults: { board: abacus } }
{ events: [{ at: 1h, nodes: a, do: explode }] }
{ events: [{ at: 1h, nodes: a }] }
{ radio: { hop_limit: many } }
{ radio: { hop_limit: 8 } }
{ radio: { hop_limit: 2.5 } }
{ radio: LONG_FAST }
{ warm_up: [1h] }
{ warm_up: 5 parsecs }
{ traffic: { background: perhaps } }
{ nodes: 5 }
{ warm_up: 30m1h }
{ defaults: { height: 1 k m } }
{ nodes: [{ at: [57.7 north, 11.9E] }] }
{ nodes: [{ at: [1, 2, 3] }] }
{ expect: { text.snet: "> 1" } }
{ expect: { text.sent: lots } }
{ waive: [gravity] }
"""


def problems(text):
    errors = jsonschema.Draft7Validator(SCHEMA).iter_errors(yaml.safe_load(text))
    return [f"{error.json_path}: {error.message[:200]}" for error in errors]


class Schema(InstalledTest):
    def judge(self, line):
        """Whether the schema and the loader take a line, with nodes added if it has none."""
        text = line.replace("CORE", str(PREFIX / "lib/narasim/cores/libnara.so"))
        if not re.search(r"(?i)^\{ nodes:|anchors", text):
            text = "{ " + NODES.strip() + "," + text[1:]
        (self.folder / "s.yaml").write_text(text)
        output = self.shell(
            "narasim run s.yaml --allow-code --set duration=1s --set start=cold || echo $?"
        )
        return problems(text), output

    def test_it_is_a_schema(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_it_takes_every_example_and_those_in_the_manual(self):
        texts = [path.read_text() for path in (PREFIX / "share/narasim").rglob("*.yaml")]
        self.assertGreater(len(texts), 10)
        page = (PREFIX / "share/doc/narasim/docs/scenarios.md").read_text()
        for text in texts + re.findall(r"(?s)```yaml\n(.*?)```", page):
            self.assertEqual(problems(text), [], text)

    def test_it_takes_what_narasim_writes(self):
        (self.folder / "mesh.csv").write_text(
            "name,latitude,longitude,role\nHill,57.70,11.90,CLIENT\nQuay,57.71,11.91,CLIENT\n"
            "Mast,,,ROUTER\n"
        )
        self.shell(
            "narasim init > plain.yaml; narasim init --nodes mesh.csv > real.yaml\n"
            "for s in plain.yaml real.yaml hiker two-towns; do\n"
            f"  narasim run $s {BRIEFLY} --no-baseline --out $s.run; done\n"
            f"grep -rF {PREFIX} *.run && exit 9; test $? = 1"
        )
        paths = list(self.folder.rglob("*.yaml"))
        self.assertEqual(len(paths), 6)
        for path in paths:
            self.assertEqual(problems(path.read_text()), [], path)
        self.assertIn(f"$schema={SCHEMA_PATH.as_uri()}\n", (self.folder / "plain.yaml").read_text())

    def test_both_take_the_documented_spellings(self):
        for line in GOOD.strip().splitlines():
            with self.subTest(line):
                found, output = self.judge(line)
                self.assertIn("Results are in", output)
                self.assertEqual(found, [])

    def test_both_refuse_unknown_keys_bad_choices_and_wrong_types(self):
        self.assertNotEqual(problems("duration: 1h"), [])
        for line in BAD.strip().splitlines():
            with self.subTest(line):
                found, output = self.judge(line)
                self.assertTrue(output.endswith("\n2\n"), output)
                self.assertNotEqual(found, [])

    def test_the_settings_of_another_core_are_not_judged(self):
        self.assertEqual(problems("nodes: [{ core: x.so, nara: { whistle_for: 1s } }]"), [])
