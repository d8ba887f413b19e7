// The run's data, and ways into it.
import { readData } from "page/shell.js";

export const run = /** @type {import("./types").Run} */ (readData());

/** @param {number} node */
export const nameOf = (node) => run.nodes[node].name;

/** @param {string} id */
export const sheet = (id) => run.tables.filter((table) => table.id === id)[0];

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

const film = new DataView(decode(run.film).buffer);

/**
 * A node's state in one frame of the timeline. See film.h.
 * @param {number} frame
 * @param {number} node
 */
export function stateAt(frame, node) {
  const at = 4 * (frame * run.nodes.length + node);
  const tenths = film.getUint16(at);
  return { isOn: tenths !== 0xffff, utilization: tenths / 10, battery: film.getUint8(at + 2), pace: film.getUint8(at + 3) };
}
