#!/usr/bin/env python3
"""Measures the tables in docs/governor.md with build/narasim, and prints them as Markdown."""

import argparse
import csv
import itertools
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

NARASIM = Path(__file__).resolve().parents[2] / "build/narasim"
BOARDS = ["heltec-v3", "wireless-paper", "t-beam", "rak4631", "t114", "t-echo", "t1000-e"]
LAYOUTS = ["spread", "field", "hilltop"]
TOWN_NODES = 300
TOWN_SIDE_M = 7000
TOWN_LOSS = {"model": "log-distance", "exponent": 3.5, "loss_at_1km_db": 153.5}
FIELD_SIDE_M = 200
# Hours and seeds by the number of nodes: small meshes need many to have enough messages.
EFFORT = {5: (24, 12), 10: (24, 8), 30: (24, 3), 100: (12, 2), 300: (6, 1), 1000: (3, 1)}


def mesh(layout, count, hours, **group):
    """Spread nodes are as dense as the town's. A hilltop router hears, and is heard by, them all."""
    side = FIELD_SIDE_M if layout == "field" else TOWN_SIDE_M * math.sqrt(count / TOWN_NODES)
    nodes = [{"name": "n", "count": count, "area": round(side), **group}]
    scenario = {"duration": f"{hours}h", "propagation": TOWN_LOSS, "nodes": nodes}
    if layout == "hilltop":
        nodes.append({"name": "hill", "at": [0, 0], "role": "ROUTER", "power": "usb"})
        scenario["links"] = [{"from": "hill", "to": "n", "loss_db": 135, "both_ways": True}]
    return scenario


def run(scenario, seeds=1, twin=True, tables=()):
    """Returns the summary, with the rows of each CSV table asked for under its file name."""
    with tempfile.TemporaryDirectory() as folder:
        path, out = Path(folder, "case.yaml"), Path(folder, "out")
        path.write_text(json.dumps(scenario))
        command = [NARASIM, "run", path, "--json", "--out", out, f"--seeds={seeds}"]
        command += [] if twin else ["--no-baseline"]
        command += [f"--set={setting}" for setting in options.set]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            sys.exit(result.stderr)
        summary = json.loads(result.stdout)
        for name in tables:
            summary[name] = list(csv.DictReader((out / name).read_text().splitlines()))
        return summary


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def figure(value, digits=1, most=math.inf, least=-math.inf):
    """Bold where it misses its target."""
    if value is None:
        return "-"
    text = f"{value:.{digits}f}"
    return text if least <= value <= most else f"**{text}**"


def cost(summary, name, most):
    interval = summary.get(f"ci95.cost.{name}")
    return figure(summary[f"cost.{name}"], most=most) + (f" ± {interval:.1f}" if interval else "")


def grid():
    heading("Preset", "Layout", "Nodes", "Playing", "Busy without", "Utilisation", "Worst node",
            "Reach", "Direct", "Battles", "Off")
    for preset, layout, count, percent in itertools.product(
            options.presets, options.layouts, options.nodes, [100, 5]):
        if count * percent < 150 or (layout == "hilltop" and (count < 30 or percent < 100)):
            continue  # Too few players for a battle, or no harder than another case.
        hours, seeds = EFFORT[count]
        scenario = mesh(layout, count, hours, players_percent=percent)
        summary = run({**scenario, "radio": {"preset": preset}}, seeds * options.effort)
        row(preset, layout, count, f"{percent} %",
            figure(summary["baseline.channel.utilization_mean_percent"]) + " %",
            figure(summary["cost.utilization_points"], 2, most=2),
            figure(summary["cost.worst_node_points"], 2, most=4),
            cost(summary, "reach_points", 2), cost(summary, "direct_points", 2),
            figure(2 * summary["nara.battles_finished"] / summary["nara.players"] * 24 / hours),
            figure(summary["nara.disabled_percent"], 0) + " %")


def quiet():
    heading("Square's side", "Battles, bare rules", "With the governor", "Share", "Airtime, share")
    for side in [200, 1000, 2000, 3000, 4000]:
        scenario = mesh("field", 10, 24, area=side)
        bare, governed = (run({**scenario, "nara": {"governor": on}}, 8 * options.effort, twin=False)
                          for on in (False, True))
        battles = "nara.battles_finished"
        row(f"{side} m", figure(bare[battles]), figure(governed[battles]),
            figure(100 * governed[battles] / bare[battles], 0, least=80) + " %",
            figure(100 * governed["airtime.nara_s"] / bare["airtime.nara_s"], 0) + " %")


def battery():
    cases = [(layout, count) for count in options.nodes if 10 <= count <= 300
             for layout in options.layouts if layout != "hilltop"]
    heading("Board", *(f"{count} {layout}" for layout, count in cases))
    for board in options.boards:
        losses = (run(mesh(layout, count, 12, board=board), options.effort)
                  for layout, count in cases)
        row(board, *(figure(summary["cost.battery_percent"], 2, most=2) for summary in losses))


def eink():
    heading("Power saving", "Game", "Life without", "Life with", "Loss", "Display", "Lost sleep")
    prototype = {"governor": False, "screen": "prototype", "invite_every": "4m",
                 "reinvite_after": "4m", "low_battery_percent": 0}
    games = {"defaults": {}, "prototype's screen": {"screen": "prototype"},
             "prototype's pace": {**prototype, "screen": "quiet"}, "both": prototype}
    for saving, (name, nara) in itertools.product([False, True], games.items()):
        scenario = mesh("field", 2, 24, board="wireless-paper", power_saving=saving)
        summary = run({**scenario, "nara": nara}, 4 * options.effort)
        added = (summary[f"charge.{cause}_mah"] - summary[f"baseline.charge.{cause}_mah"]
                 for cause in ("display", "lost_sleep"))
        row("on" if saving else "off", name,
            figure(summary["baseline.battery.life_players_h"]) + " h",
            figure(summary["battery.life_players_h"]) + " h",
            figure(summary["cost.battery_percent"]) + " %",
            *(figure(mah) + " mAh" for mah in added))


def recovery():
    heading("Mesh", "Loss of state", "Points from battles", "Regained after 1 h", "After 24 h")
    for (name, count, side), event in itertools.product(
            [("10 in a field", 10, 200), ("10 over 2 km", 10, 2000), ("40 over 2.5 km", 40, 2500)],
            ["wipe", "factory-reset"]):
        earned, regained = 0, {1: 0, 24: 0}
        for seed in range(1, 1 + 3 * options.effort):
            def victim_after(hours):
                scenario = mesh("field", count, 24 + hours, area=side)
                scenario["nodes"].append({"name": "victim", "area": side, "count": 1})
                if hours > 0:
                    scenario["events"] = [{"at": "24h", "nodes": "victim", "do": event}]
                summary = run({**scenario, "seed": seed}, twin=False, tables=["nodes.csv"])
                return summary["nodes.csv"][-1]
            before = victim_after(0)
            earned += int(before["losses"]) + 3 * int(before["wins"]) + 5 * int(before["draws"])
            for hours in regained:
                regained[hours] += int(victim_after(hours)["recovered_points"])
        row(name, event, earned, *(f"{100 * points / earned:.0f} %" for points in regained.values()))


def fairness():
    heading("Battles", "Draws (4.73 % in theory)", "Won by the inviter", "Won by the fast board")
    nodes = [{"name": name, "count": 1, "at": [x, 0], "hashes_per_s": speed, "power": "usb"}
             for x, name, speed in [(0, "fast", 50000), (100, "slow", 5000)]]
    summary = run({"duration": "15d", "nodes": nodes, "radio": {"region": "US"},
                   "nara": {"governor": False, "invite_every": "2m", "reinvite_after": "1m"}},
                  twin=False, tables=["nodes.csv"])
    fast_wins, fast_losses = (int(summary["nodes.csv"][0][name]) for name in ("wins", "losses"))

    def share(count, total):
        part = count / total
        return f"{100 * part:.2f} ± {196 * math.sqrt(part * (1 - part) / total):.2f} %"

    battles, draws = summary["nara.battles_finished"], summary["nara.draws"]
    row(battles, share(draws, battles), share(summary["nara.inviter_wins"], battles - draws),
        share(fast_wins, fast_wins + fast_losses))


TABLES = {table.__name__: table for table in (grid, quiet, battery, eink, recovery, fairness)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("table", nargs="+", choices=TABLES)
parser.add_argument("--set", action="append", default=[], help="passed on to narasim")
parser.add_argument("--effort", type=int, default=1, help="multiplies the number of seeds")
parser.add_argument("--nodes", type=int, nargs="+", choices=EFFORT, default=list(EFFORT),
                    help="sizes of mesh, for grid and battery")
parser.add_argument("--layouts", nargs="+", choices=LAYOUTS, default=LAYOUTS)
parser.add_argument("--presets", nargs="+", default=["LONG_FAST", "MEDIUM_FAST"])
parser.add_argument("--boards", nargs="+", default=BOARDS)
options = parser.parse_args()
for table_name in options.table:
    TABLES[table_name]()
