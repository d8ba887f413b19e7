// A metric along one axis, with a curve for each value of another, and bands for the intervals.
import { axis, chart, legend } from "page/charts.js";
import { element } from "page/dom.js";
import { colour } from "page/shell.js";
import { figure, rowsOf, sweep } from "page/sweep/data.js";

const HUES = ["mesh", "game", "hue-7", "hue-5", "hue-4", "hue-1"];
export const CURVES_MAX = HUES.length;

/**
 * Where the values lie along the axis, if they are numbers; otherwise they are spaced evenly.
 * @param {string[]} values
 */
function positions(values) {
  const numbers = values.map(Number);
  return numbers.every(Number.isFinite) && values.length > 1 ? numbers : null;
}

/**
 * @param {string} name
 * @param {import("page/sweep/data.js").Slice} slice
 */
export function curves(name, slice) {
  const { key, values } = sweep.axes[slice.across];
  const { mean, ci95, unit } = sweep.metrics[name];
  const numbers = positions(values);
  const xs = numbers ?? values.map((_, index) => index);
  const order = xs.map((_, index) => index).sort((a, b) => xs[a] - xs[b]);
  const rows = rowsOf(slice);
  const limits = sweep.expect.filter(({ metric }) => metric === name);
  const ends = numbers ? [xs[order[0]], xs[order[order.length - 1]]] : [-0.5, xs.length - 0.5];

  /**
   * @param {number[]} points
   * @param {number} side -1 and 1 for the ends of the interval.
   */
  const along = (points, side) =>
    order.map((column) => {
      const value = mean[points[column]];
      return { x: xs[column], y: value === null ? NaN : value + side * (ci95[points[column]] ?? 0) };
    });

  // Noise just below zero should not cost the chart a whole step of its scale.
  const heights = rows.flatMap(({ points }) => [-1, 1].flatMap((side) => along(points, side).map(({ y }) => y || 0)));
  const barelyDips = Math.min(...heights) < 0 && -Math.min(...heights) < Math.max(...heights) / 40;

  const drawing = chart(`${name} by ${key}`, 260, () => {
    const lines = rows.map(({ label, points }, row) => ({
      label,
      data: along(points, 0),
      borderColor: colour(HUES[row]),
      backgroundColor: colour(HUES[row]),
      borderWidth: 2,
      clip: 5,
      pointRadius: values.length > 40 ? 0 : 2.5,
    }));
    const bands = rows.flatMap(({ points }, row) =>
      [-1, 1].map((side) => ({
        data: along(points, side),
        backgroundColor: `${colour(HUES[row])}2e`,
        borderWidth: 0,
        pointRadius: 0,
        pointHoverRadius: 0,
        fill: side > 0 ? "-1" : false,
      })),
    );
    const marks = limits.map(({ limit }) => ({
      data: ends.map((x) => ({ x, y: limit })),
      borderColor: colour("faint"),
      borderDash: [4, 3],
      borderWidth: 1,
      pointRadius: 0,
      pointHoverRadius: 0,
    }));
    return {
      type: "line",
      data: { datasets: [...lines, ...bands, ...marks] },
      options: {
        interaction: { mode: "index", intersect: false },
        scales: {
          x: {
            ...axis(key),
            type: "linear",
            min: ends[0],
            max: ends[1],
            grid: { drawOnChartArea: false },
            afterBuildTicks: (scale) => void (scale.ticks = order.map((column) => ({ value: xs[column] }))),
            ticks: { maxRotation: 0, callback: (x) => values[xs.indexOf(Number(x))] },
          },
          y: { ...axis(unit), min: barelyDips ? 0 : undefined, ticks: { maxTicksLimit: 7 } },
        },
        plugins: {
          tooltip: {
            filter: (item) => item.datasetIndex < rows.length,
            callbacks: {
              title: ([item]) => item && `${key}=${values[order[item.dataIndex]]}`,
              label: ({ datasetIndex, dataIndex }) =>
                [rows[datasetIndex].label, figure(name, rows[datasetIndex].points[order[dataIndex]])].filter(Boolean).join(": "),
            },
          },
        },
      },
    };
  });
  const downKey = slice.down === null ? "" : sweep.axes[slice.down].key;
  /** @type {import("page/charts.js").Key[]} */
  const keys = [
    ...(downKey ? rows : []).map(({ label }, row) => ({ label: `${downKey}=${label}`, colour: HUES[row], style: /** @type {const} */ ("line") })),
    ...limits.map(({ text }) => ({ label: `Expected ${text.slice(name.length)}`, colour: "faint", style: /** @type {const} */ ("dashed") })),
  ];
  return element("div", {}, legend(keys), drawing);
}
