// The ways to colour the map's nodes.
import { legend } from "page/charts.js";
import { element } from "page/dom.js";
import { rampColour, rampGradient } from "page/ramp.js";
import { run } from "page/run/data.js";
import { colour } from "page/shell.js";

/**
 * @typedef {ReturnType<typeof import("page/run/data.js").stateAt>} State
 * @typedef {{ name: string, key: () => Node[], palette: () => (state: State) => string }} Colouring
 */

export const PACES = [
  { label: "Full pace", colour: "hue-7" },
  { label: "Slowed", colour: "hue-6" },
  { label: "Turned off", colour: "hue-3" },
  { label: "Does not play", colour: "hue-0" },
];

/**
 * @param {string} name
 * @param {"utilization" | "battery"} member
 * @param {number} top The percentage at the end of the scale.
 * @returns {Colouring}
 */
function byPercent(name, member, top) {
  const swatch = () => element("i", { class: "ramp", style: `background: ${rampGradient}` });
  return {
    name,
    key: () => [element("span", {}, `${name}: 0 %`, swatch(), `${top} %`)],
    palette: () => (state) => rampColour(state[member] / top),
  };
}

const busiest = Math.max(1, ...run.timeline.worst.map(Number));

/** @type {Colouring[]} */
export const COLOURINGS = [
  byPercent("Utilisation", "utilization", busiest > 5 ? 5 * Math.ceil(busiest / 5) : Math.ceil(busiest)),
  byPercent("Battery", "battery", 100),
  {
    name: "Governor",
    key: () => [...legend(PACES).children],
    palette() {
      const colours = PACES.map((pace) => colour(pace.colour));
      return (state) => colours[state.pace];
    },
  },
];
