// A metric over two axes, as a table whose cells are coloured by their values.
import { element, note, scrolling, table } from "page/dom.js";
import { number } from "page/format.js";
import { rampColour } from "page/ramp.js";
import { decimalsFor, figure, rowsOf, sweep } from "page/sweep/data.js";

/**
 * @param {string} name
 * @param {import("page/sweep/data.js").Slice} slice
 */
export function heatMap(name, slice) {
  const { mean, ci95, unit } = sweep.metrics[name];
  const across = sweep.axes[slice.across];
  const rows = rowsOf(slice);
  const values = rows.flatMap(({ points }) => points.flatMap((point) => mean[point] ?? []));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const decimals = decimalsFor(name);
  const limits = sweep.expect.filter(({ metric }) => metric === name).map(({ text }) => text);
  const isUnmet = (/** @type {number} */ point) => sweep.points[point].unmet.some((text) => limits.includes(text));

  /** @param {number} point */
  function cell(point) {
    const value = mean[point];
    const share = most > least ? ((value ?? least) - least) / (most - least) : 0;
    const style = value === null ? "" : `background: ${rampColour(share)}; color: ${share > 0.5 ? "#111" : "#fff"}`;
    const interval = ci95[point] ? element("small", {}, `± ${number(ci95[point], decimals)}`) : null;
    return element("div", { style, title: figure(name, point, decimals) }, number(value, decimals), isUnmet(point) && " ✕", interval);
  }

  const made = table(
    [slice.down === null ? "" : sweep.axes[slice.down].key, ...across.values],
    rows.map(({ label, points }) => [label, ...points.map(cell)]),
  );
  made.className = "heat";
  made.createCaption().append(across.key);
  const misses = limits.length ? ` ✕ marks a point that does not meet ${limits.join(" and ")}.` : "";
  return element("div", {}, scrolling(made), note(`In ${unit}.${misses}`));
}
