// Charts in the page's style. Colours are names of variables in shell.css.
import { element } from "page/dom.js";
import { number } from "page/format.js";
import { colour, onPaint } from "page/shell.js";

/**
 * @typedef {{ label: string, colour: string, style?: "line" | "dashed" }} Key
 * @typedef {Key & { points: { x: number, y: number | null }[], filled?: boolean }} Curve
 * @typedef {Key & { values: (number | null)[], stack?: string, colours?: string[], ends?: string[] }} Bars
 * @typedef {import("chart.js").ChartConfiguration} Configuration
 * @typedef {import("chart.js").Chart} Drawn
 */

/** @param {Key[]} keys */
export function legend(keys) {
  const entries = keys.map((key) => {
    const swatch = { class: key.style ? `line ${key.style}` : "", style: `color: var(--${key.colour})` };
    return element("span", {}, element("i", swatch), key.label);
  });
  return element("div", { class: "legend" }, ...entries);
}

/**
 * Any chart. It is configured afresh whenever the page's colours change.
 * @param {string} description For those who cannot see it.
 * @param {number} heightPx
 * @param {() => Configuration} configure
 */
export function chart(description, heightPx, configure) {
  const canvas = element("canvas", { role: "img", "aria-label": description });
  onPaint(() => {
    Object.assign(Chart.defaults, {
      animation: false,
      maintainAspectRatio: false,
      locale: "en-US",
      color: colour("faint"),
      borderColor: colour("rule"),
      devicePixelRatio: Math.max(devicePixelRatio, 2),
    });
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    Chart.defaults.plugins.legend.display = false;
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, configure());
  });
  return element("div", { class: "chart", style: `height: ${heightPx}px` }, canvas);
}

/** @param {string} text With the unit. */
export const axis = (text) => ({ title: { display: true, text }, grid: { drawBorder: false, tickLength: 6 } });

/**
 * @param {object} plan
 * @param {Curve[]} plan.curves
 * @param {{ label: string, max: number, step: number, describe: (x: number) => string }} plan.x
 * @param {{ label: string, atLeast: number }} plan.y
 * @param {number} plan.heightPx
 * @param {(drawn: Drawn) => void} plan.annotate Draws over the curves.
 */
export function lineChart({ curves, x, y, heightPx, annotate }) {
  const drawing = chart(`${y.label} by ${x.label}`, heightPx, () => ({
    type: "line",
    data: {
      datasets: curves.map((curve) => ({
        label: curve.label,
        data: /** @type {{ x: number, y: number }[]} */ (curve.points),
        borderColor: colour(curve.colour),
        backgroundColor: colour(curve.colour),
        borderDash: curve.style === "dashed" ? [4, 3] : [],
        borderWidth: curve.filled ? 0 : 1.5,
        borderJoinStyle: "round",
        pointRadius: curve.points.length < 3 ? 3 : 0,
        fill: curve.filled ? "stack" : false,
      })),
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: {
          ...axis(x.label),
          type: "linear",
          min: 0,
          max: x.max,
          grid: { drawOnChartArea: false },
          ticks: { stepSize: x.step, maxRotation: 0, includeBounds: false },
        },
        y: {
          ...axis(y.label),
          min: 0,
          suggestedMax: y.atLeast,
          stacked: curves.some((curve) => curve.filled),
          ticks: { maxTicksLimit: 6 },
          afterFit: (scale) => void (scale.width = 54), // So that charts above each other line up.
        },
      },
      plugins: {
        tooltip: {
          callbacks: {
            title: ([item]) => x.describe(item.parsed.x),
            label: (item) => `${item.dataset.label}: ${number(item.parsed.y, 2)}`,
          },
        },
      },
    },
    plugins: [{ id: "annotate", afterDatasetsDraw: annotate }],
  }));
  return element("div", {}, legend(curves), drawing);
}

/** @param {string} label */
function shortened(label) {
  const letters = [...label];
  const most = innerWidth < 500 ? 23 : 28;
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : label;
}

/**
 * Writes a figure at the end of each lane of bars.
 * @param {Drawn} drawn
 * @param {Bars[]} series
 */
function writeEnds(drawn, series) {
  const { ctx } = drawn;
  ctx.save();
  Object.assign(ctx, { fillStyle: colour("faint"), font: `11px ${Chart.defaults.font.family}`, textBaseline: "middle" });
  series.forEach(({ ends }, index) => {
    drawn.getDatasetMeta(index).data.forEach(({ x, y }, row) => ctx.fillText(ends?.[row] ?? "", x + 5, y + 1));
  });
  ctx.restore();
}

/**
 * Level bars, a row for each label. Those that share a `stack` lie end to end.
 * @param {string[]} labels
 * @param {Bars[]} series
 * @param {string} axisLabel
 * @param {Key[]} keys
 */
export function barChart(labels, series, axisLabel, keys = series) {
  const lanes = new Set(series.map((bars) => bars.stack ?? bars.label)).size;
  const drawing = chart(axisLabel, 56 + labels.length * (lanes > 1 ? 13 * lanes + 16 : 30), () => ({
    type: "bar",
    data: {
      labels,
      datasets: series.map((bars) => ({
        label: bars.label,
        data: bars.values,
        stack: bars.stack ?? bars.label,
        backgroundColor: bars.colours?.map(colour) ?? colour(bars.colour),
        categoryPercentage: 0.7,
      })),
    },
    options: {
      indexAxis: "y",
      layout: { padding: { right: series.some((bars) => bars.ends) ? 44 : 0 } },
      interaction: { mode: "index", axis: "y", intersect: false },
      scales: {
        x: { ...axis(axisLabel), stacked: true, ticks: { maxTicksLimit: 6, maxRotation: 0 } },
        y: {
          stacked: true,
          grid: { display: false, drawBorder: false },
          ticks: { autoSkip: false, color: colour("ink"), callback: (_, index) => shortened(labels[index]) },
        },
      },
    },
    plugins: [{ id: "ends", afterDatasetsDraw: (drawn) => writeEnds(drawn, series) }],
  }));
  return element("div", {}, keys.length > 1 && legend(keys), drawing);
}
