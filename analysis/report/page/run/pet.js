// Each Nara's page, which has an address of its own: #nara-NODE.
import { element, fill, note, scrolling, table } from "page/dom.js";
import { counted, number } from "page/format.js";
import { decode, nameOf, run } from "page/run/data.js";
import { card } from "page/shell.js";

const WIDTH = 128;
const HEIGHT = 64;

/** @param {number} node */
export const petLink = (node) => element("a", { href: `#nara-${node}` }, nameOf(node));

/** @param {string} base64 Row by row; the highest bit of a byte is its leftmost pixel. */
function screen(base64) {
  const bytes = decode(base64);
  const canvas = element("canvas", { class: "screen", width: WIDTH, height: HEIGHT, role: "img", "aria-label": "Its screen" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#e4f4ff";
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (bytes[pixel >> 3] & (0x80 >> pixel % 8)) {
      pen.fillRect(pixel % WIDTH, Math.floor(pixel / WIDTH), 1, 1);
    }
  }
  return canvas;
}

/** @param {import("./types").Pet} pet */
function facts(pet) {
  const { life_h } = run.nodes[pet.node];
  const entries = [
    ["Place", number(pet.place)],
    ["Points", number(pet.points)],
    pet.recovered > 0 && ["Of which recovered", number(pet.recovered)],
    pet.level !== undefined && ["Level", `${pet.level}, ${pet.title}`],
    ["Won–lost–drawn", `${pet.wins}–${pet.losses}–${pet.draws}`],
    life_h !== null && ["Battery life", `${number(life_h, 1)} h`],
  ];
  const items = entries.map((entry) => entry && element("div", {}, element("dt", {}, entry[0]), element("dd", {}, entry[1])));
  return element("dl", { class: "facts" }, ...items);
}

/** @param {import("./types").Pet} pet */
function page(pet) {
  const { name, role, board } = run.nodes[pet.node];
  const rivals = pet.rivals.map(([node, ...record]) => [petLink(node), ...record.map((count) => number(count))]);
  return [
    element("h3", {}, name),
    note(`${role} on a ${board}, with ${counted(pet.opponents, "opponent")}.${pet.dna ? ` DNA ${pet.dna}.` : ""}`),
    pet.screen === undefined ? note("Its screen is not in this page.") : screen(run.game.screens[pet.screen]),
    facts(pet),
    note("Battles count here once both sides hold the result. The screen has the Nara’s own count."),
    rivals.length > 0 && scrolling(table(["Rivals", "Won", "Lost", "Drawn"], rivals)),
  ];
}

export function petCard() {
  const { pets } = run.game;
  const made = card("", "", ...page(pets[0]));
  const follow = () => {
    const pet = pets.find(({ node }) => location.hash === `#nara-${node}`);
    if (pet) {
      fill(made, ...page(pet));
      requestAnimationFrame(() => made.scrollIntoView({ block: "nearest" }));
    }
  };
  made.id = "nara";
  addEventListener("hashchange", follow);
  follow();
  return made;
}
