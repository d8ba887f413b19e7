// The sweep, and how to find a point in it.
import { number } from "page/format.js";
import { readData } from "page/shell.js";

export const sweep = /** @type {import("page/sweep/types").Sweep} */ (readData());

/** @param {number[]} places For each axis, the index of a value. */
export const pointAt = (places) => places.reduce((point, place, axis) => point * sweep.axes[axis].values.length + place, 0);

/**
 * One or two axes, at fixed places on the others.
 * @typedef {{ across: number, down: number | null, places: number[] }} Slice
 */

/**
 * A row of points for each value of the axis `down`.
 * @param {Slice} slice
 */
export function rowsOf({ across, down, places }) {
  return (down === null ? [""] : sweep.axes[down].values).map((label, row) => ({
    label,
    points: sweep.axes[across].values.map((_, column) =>
      pointAt(places.map((place, axis) => (axis === across ? column : axis === down ? row : place))),
    ),
  }));
}

/** @param {string} name Enough decimals for three digits of its greatest value. */
export function decimalsFor(name) {
  const greatest = sweep.metrics[name].mean.reduce((most, value) => Math.max(most ?? 0, Math.abs(value ?? 0)), 0);
  return greatest ? Math.min(Math.max(2 - Math.floor(Math.log10(greatest)), 0), 6) : 0;
}

/**
 * @param {string} name
 * @param {number} point
 */
export function figure(name, point, decimals = decimalsFor(name)) {
  const { mean, ci95 } = sweep.metrics[name];
  return number(mean[point], decimals) + (ci95[point] ? ` ± ${number(ci95[point], decimals)}` : "");
}
