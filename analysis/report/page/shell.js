// What every kind of report shares: its data, sections, cards and colours.
import { element, note } from "page/dom.js";

/** @returns {unknown} What report.json holds. */
export const readData = () => JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * Adds a section to the page, and its name to the menu.
 * @param {string} id
 * @param {string} name
 * @param {...import("page/dom.js").Child} children
 */
export function addSection(id, name, ...children) {
  document.querySelector("nav")?.append(element("a", { href: `#${id}` }, name));
  document.querySelector("main")?.append(element("section", { id }, ...children));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string} heading
 * @param {...import("page/dom.js").Child} cards
 */
export function addCards(id, name, heading, ...cards) {
  addSection(id, name, element("h2", {}, heading), element("div", { class: "cards" }, ...cards));
}

/**
 * @param {string} title
 * @param {string} explanation
 * @param {...import("page/dom.js").Child} children
 */
export function card(title, explanation, ...children) {
  const heading = title && element("h3", {}, title);
  return element("div", { class: "card" }, heading, explanation && note(explanation), ...children);
}

/** @param {HTMLElement} made A card, which is to take a whole row. */
export function wide(made) {
  made.classList.add("wide");
  return made;
}

/** @param {string} name Of a variable in shell.css, such as "game". */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @type {(() => void)[]} */
const painters = [];

/** @param {() => void} painter Called once the page is laid out, and whenever its colours change. */
export function onPaint(painter) {
  painters.push(painter);
}

export const paint = () => painters.forEach((painter) => painter());

/** @param {() => void} draw Replaces every chart on a page that is painted already. */
export function redraw(draw) {
  document.querySelectorAll("canvas").forEach((canvas) => Chart.getChart(canvas)?.destroy());
  painters.length = 0;
  draw();
  paint();
}

/** Call once, after the last section is added. */
export function paintPage() {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
  for (const event of ["beforeprint", "afterprint"]) {
    addEventListener(event, () => {
      document.documentElement.classList.toggle("printing", event === "beforeprint");
      paint();
    });
  }
  paint();
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
