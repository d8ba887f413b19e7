// The verdict, word for word as the terminal prints it.
import { element, list, note, table } from "page/dom.js";
import { run } from "page/run/data.js";
import { addSection, card } from "page/shell.js";

function costTable() {
  const { rows } = run.verdict;
  const made = table(
    ["", "Game off", "Game on", "Cost", ""],
    rows.map((row) => [row.label, row.without, row.with, row.amount, element("span", { class: row.finding }, row.reading)]),
  );
  made.className = "verdict";
  [...made.rows].forEach((row, index) => {
    row.dataset.cost = rows[index - 1]?.cost ?? "";
    row.cells[3].className = "cost";
    row.cells[4].className = "reading";
  });
  return made;
}

export function addVerdict() {
  const { heading, headline, cautions, remarks } = run.verdict;
  const method = note(
    "“Game off” is a twin of this run: the same nodes, links and people’s messages, with nobody playing. " +
      "A positive cost is worse, and ± is its 95\u00a0% interval. “Within noise” means that the run cannot tell it from zero.",
  );
  addSection(
    "verdict",
    "Verdict",
    note(element("b", {}, element("bdi", {}, run.title)), ` · ${heading}`),
    element("h1", {}, headline),
    ...cautions.map((text) => element("p", { class: "caution" }, element("b", {}, "Caution. "), text)),
    card("", "", costTable(), run.twin_timeline && method),
    element("div", { class: "remarks" }, list(remarks)),
  );
}
