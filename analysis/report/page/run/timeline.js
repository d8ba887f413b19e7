// Utilisation and the governor over time.
import { lineChart } from "page/charts.js";
import { checkbox, controls, element, list, note } from "page/dom.js";
import { moment } from "page/format.js";
import { run } from "page/run/data.js";
import { addCards, card, colour, paint, wide } from "page/shell.js";

/** @typedef {import("page/charts.js").Curve} Curve */

const times = run.timeline.time_s;
const duration = times[times.length - 1];
const unit =
  duration > 4 * 86400
    ? { name: "days", seconds: 86400 }
    : duration > 2 * 3600
      ? { name: "hours", seconds: 3600 }
      : { name: "minutes", seconds: 60 };
const end = duration / unit.seconds;

const x = {
  label: `Time (${unit.name})`,
  max: end,
  step: [1, 2, 3, 6, 12, 15, 30].find((step) => end / step <= 10) ?? 60,
  /** @param {number} at */
  describe: (at) => `Up to ${moment(Math.round(at * unit.seconds))}`,
};

// Both charts have one scale, which takes in the firmware's limits until the reader zooms.
const wholeScale = Math.max(run.gates[1] + 5, ...[...run.timeline.worst, ...(run.twin_timeline?.worst ?? [])].map(Number));
const busy = { label: "Utilisation (%)", atLeast: wholeScale };

/** @param {(number | null)[]} values */
const points = (values) => values.map((y, index) => ({ x: times[index] / unit.seconds, y }));

/** @param {import("page/charts.js").Drawn} drawn */
function drawEvents({ ctx, chartArea, scales }, isNumbered = false) {
  let free = 0;
  ctx.save();
  run.events.forEach((event, index) => {
    const [left, right] = [event.from_s, event.to_s].map((at) => scales.x.getPixelForValue(at / unit.seconds));
    ctx.fillStyle = colour("faint");
    ctx.globalAlpha = right - left > 3 ? 0.12 : 0.5;
    ctx.fillRect(left, chartArea.top, Math.max(right - left, 1), chartArea.height);
    ctx.globalAlpha = 1;
    if (isNumbered && left >= free) {
      ctx.font = `600 11px ${Chart.defaults.font.family}`;
      ctx.fillText(`${index + 1}`, left + 4, chartArea.top + 12);
      free = left + 18;
    }
  });
  ctx.restore();
}

/** @param {import("page/charts.js").Drawn} drawn */
function drawGates({ ctx, chartArea, scales }) {
  const meanings = ["polite broadcasts wait", "all background waits"];
  ctx.save();
  ctx.strokeStyle = ctx.fillStyle = colour("faint");
  ctx.font = `11px ${Chart.defaults.font.family}`;
  ctx.setLineDash([2, 3]);
  run.gates.forEach((percent, index) => {
    const y = scales.y.getPixelForValue(percent);
    if (y < chartArea.top + 14) {
      return;
    }
    ctx.beginPath();
    ctx.moveTo(chartArea.left, y);
    ctx.lineTo(chartArea.right, y);
    ctx.stroke();
    const label = `${percent} %: ${meanings[index]}`;
    const width = ctx.measureText(label).width + 4;
    ctx.clearRect(chartArea.left + 1, y - 15, width + 2, 13);
    ctx.fillText(label, chartArea.left + 4, y - 5);
  });
  ctx.restore();
}

/**
 * @param {"median" | "worst"} name
 * @param {string} title
 * @param {string} explanation
 */
function utilizationCard(name, title, explanation) {
  /** @type {Curve[]} */
  const curves = [];
  if (run.twin_timeline) {
    curves.push({ label: "Game off", colour: "mesh", style: "dashed", points: points(run.twin_timeline[name]) });
  }
  curves.push({ label: "Game on", colour: "game", style: "line", points: points(run.timeline[name]) });
  /** @param {import("page/charts.js").Drawn} drawn */
  const annotate = (drawn) => {
    drawEvents(drawn, true);
    drawGates(drawn);
  };
  return card(title, explanation, lineChart({ curves, x, y: busy, heightPx: 280, annotate }));
}

function governorCard() {
  const { slowed, off } = run.timeline;
  /** @type {Curve[]} */
  const curves = [
    { label: "Off", colour: "game", points: points(off), filled: true },
    { label: "Slowed", colour: "game-light", points: points(slowed), filled: true },
  ];
  const y = { label: "Naras (%)", atLeast: 100 };
  const drawing = [...slowed, ...off].some(Boolean)
    ? lineChart({ curves, x, y, heightPx: 150, annotate: (drawn) => drawEvents(drawn) })
    : note("Every Nara played at full pace throughout.");
  return card("Naras slowed or off", "The game’s governor holds back when the mesh is large or busy, or the battery is low.", drawing);
}

function eventsCard() {
  const items = run.events.map(({ from_s, to_s, label }) => {
    const when = to_s > from_s ? `From ${moment(from_s)} to ${moment(to_s)}` : `At ${moment(from_s)}`;
    return `${when}: ${label}`;
  });
  return card("The scenario’s events", "Marked on the charts.", element("ol", { class: "events" }, ...list(items).children));
}

export function addTimeline() {
  const mean = `Each point is a mean over ${moment(times[0])}.`;
  const zoom = checkbox("Zoom in on the curves", false, (isOn) => {
    busy.atLeast = isOn ? 0 : wholeScale;
    paint();
  });
  addCards(
    "channel",
    "Channel",
    "How busy was the channel?",
    utilizationCard("median", "The median node", `As the firmware measures it. ${mean}`),
    utilizationCard("worst", "The worst node", "Whichever is busiest at each point."),
    run.game.pets.length > 0 && wide(governorCard()),
    run.events.length > 0 && wide(eventsCard()),
  );
  document.querySelector("#channel h2")?.after(controls(zoom));
}
