// The leaderboard: searchable, sortable, and shown a page at a time.
import { button, controls, element, fill, scrolling, table, tableRow } from "page/dom.js";
import { counted, number } from "page/format.js";
import { nameOf, run } from "page/run/data.js";
import { petLink } from "page/run/pet.js";
import { card } from "page/shell.js";

const PAGE_ROWS = 10;
const { pets } = run.game;
const collator = new Intl.Collator("en", { numeric: true });

/** @typedef {{ label: string, member: "place" | "node" | "level" | "points" | "wins" | "losses" | "draws" }} Column */
/** @type {Column[]} */
const COLUMNS = [
  { label: "Nara", member: "node" },
  { label: "Place", member: "place" },
  { label: "Points", member: "points" },
  { label: "Level", member: "level" },
  { label: "Won", member: "wins" },
  { label: "Lost", member: "losses" },
];
const columns = COLUMNS.filter(({ member }) => pets.some((pet) => member in pet));

/**
 * @param {string} query
 * @param {Column} column
 * @param {number} direction 1 or -1.
 */
function matching(query, { member }, direction) {
  return pets
    .filter((pet) => nameOf(pet.node).toLowerCase().includes(query.trim().toLowerCase()))
    .sort((a, b) => direction * (member === "node" ? collator.compare(nameOf(a.node), nameOf(b.node)) : (a[member] ?? 0) - (b[member] ?? 0)));
}

export function leaderboardCard() {
  const view = { column: columns[1], direction: 1, first: 0 };
  /** @param {Partial<typeof view>} change */
  const show = (change) => {
    Object.assign(view, change);
    const found = matching(search.value, view.column, view.direction);
    const page = found.slice(view.first, view.first + PAGE_ROWS);
    const rows = page.map((pet) => tableRow([petLink(pet.node), ...columns.slice(1).map(({ member }) => number(pet[member]))]));
    fill(board.tBodies[0], ...rows);
    columns.forEach((column, index) => {
      board.rows[0].cells[index].ariaSort = column !== view.column ? null : view.direction > 0 ? "ascending" : "descending";
    });
    status.textContent = page.length ? `${view.first + 1}–${view.first + page.length} of ${counted(found.length, "Nara")}` : "No Nara has that name.";
    previous.hidden = view.first === 0;
    next.hidden = view.first + PAGE_ROWS >= found.length;
  };
  /** @param {Column} column */
  const sortBy = (column) => {
    const usual = ["node", "place"].includes(column.member) ? 1 : -1;
    show({ column, direction: column === view.column ? -view.direction : usual, first: 0 });
  };

  const search = element("input", { type: "search", class: "grow", placeholder: "Search by name", "aria-label": "Search by name" });
  const board = table(columns.map((column) => button(column.label, () => sortBy(column))), []);
  const status = element("span", { class: "grow", role: "status" });
  const previous = button("Previous", () => show({ first: view.first - PAGE_ROWS }));
  const next = button("Next", () => show({ first: view.first + PAGE_ROWS }));
  board.id = "leaderboard";
  search.addEventListener("input", () => show({ first: 0 }));
  show({});
  return card("Leaderboard", "At the end of the run.", controls(search), scrolling(board), controls(status, previous, next));
}
