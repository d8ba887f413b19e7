// The verdict, word for word as the terminal prints it.
import { element, list, note, table } from "page/dom.js";
import { run } from "page/run/data.js";
import { addSection, card } from "page/shell.js";

function costTable() {
  const { rows } = run.verdict;
  const made = table(
    ["", "Game off", "Game on", "Cost", "Limit", ""],
    rows.map((row) => [row.label, row.without, row.with, row.amount, row.limit, row.reading && element("span", { class: row.finding }, row.reading)]),
  );
  made.className = "verdict";
  [...made.rows].forEach((row, index) => {
    row.dataset.cost = rows[index - 1]?.cost ?? "";
    row.cells[3].className = "cost";
    row.cells[4].className = "limit";
    row.cells[5].className = "reading";
  });
  return made;
}

function title() {
  const { result, headline } = run.verdict;
  const end = result ? headline.indexOf(". ") + 1 : headline.length;
  return element("h1", { class: result ?? "" }, headline.slice(0, end), element("span", {}, headline.slice(end)));
}

export function addVerdict() {
  const { heading, cautions, remarks } = run.verdict;
  const method = note(
    "“Game off” is a twin of this run: the same nodes, links and people’s messages, with nobody playing. " +
      "A positive cost is worse, and ± is its 95\u00a0% interval. A cost is within its limit, or over it, only if that whole interval is.",
  );
  addSection(
    "verdict",
    "Verdict",
    title(),
    note(element("b", {}, element("bdi", {}, run.title)), ` · ${heading}`),
    ...cautions.map((text) => element("p", { class: "caution" }, element("b", {}, "Caution. "), text)),
    card("", "", costTable(), run.twin_timeline && method),
    element("div", { class: "remarks" }, list(remarks)),
  );
}
