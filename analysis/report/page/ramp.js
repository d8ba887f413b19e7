// A scale of colours for amounts: viridis, which reads in grey and for colour-blind readers.

const STOPS = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];

/** @param {number} share From 0 to 1. */
export function rampColour(share) {
  // The darkest tenth would vanish on a dark page.
  const at = (0.1 + 0.9 * Math.min(Math.max(share, 0), 1)) * (STOPS.length - 1);
  const index = Math.min(Math.floor(at), STOPS.length - 2);
  const mixed = STOPS[index].map((from, part) => from + (STOPS[index + 1][part] - from) * (at - index));
  return `rgb(${mixed.map(Math.round).join(",")})`;
}

export const rampGradient = `linear-gradient(90deg, ${[0, 0.25, 0.5, 0.75, 1].map(rampColour).join(",")})`;
