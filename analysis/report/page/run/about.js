// How to repeat the run, and how far to trust it.
import { element, list } from "page/dom.js";
import { run } from "page/run/data.js";
import { addCards, card, wide } from "page/shell.js";

const LEFT_OUT = [
  "Radio: buildings and trees one by one, antenna patterns, weather, decoding below sensitivity, and " +
    "interference from anything but Meshtastic, except as a raised noise floor.",
  "Mesh: MQTT, store and forward, traceroute, remote administration, and whatever a phone’s app does unasked.",
  "People: they write at random times and to random nodes, where real people talk in bursts and to those they can reach.",
  "Batteries: temperature, ageing and self-discharge. Some boards’ currents are estimates.",
  "The intervals cover chance. They do not cover errors in these models.",
];

export function addAbout() {
  const scenario = element("details", {}, element("summary", {}, "The resolved scenario"), element("pre", {}, run.scenario));
  const how = `In the folder that holds this page. The same build gives the same records, with digest ${run.digest}.`;
  const real = run.real_nodes
    ? `Meshtastic is the real firmware on ${run.real_nodes} of ${run.nodes.length} nodes. The radio and the boards are models.`
    : "The game is its real firmware core. Meshtastic, the radio and the boards are models.";
  addCards(
    "method",
    "Method",
    "How far can it be trusted?",
    wide(card("What the models leave out", real, list(LEFT_OUT))),
    card("What this page sampled", "The verdict and the tables count everything.", list(run.sampled.length ? run.sampled : ["Nothing."])),
    card("Repeat this run", how, element("pre", { class: "command" }, run.command), scenario),
  );
}
