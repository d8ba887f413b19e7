// The map of nodes and links over time.
import { checkbox, controls, element, fill } from "page/dom.js";
import { moment, number } from "page/format.js";
import { reliefSwitch, tilesSwitch } from "page/run/backdrops.js";
import { COLOURINGS, PACES } from "page/run/colourings.js";
import { linksAt, movers, nameOf, placesAt, run, stateAt } from "page/run/data.js";
import { Player } from "page/run/player.js";
import { Sketch } from "page/run/sketch.js";
import { addCards, card, colour, onPaint } from "page/shell.js";

const NAMED_NODES_MAX = 12;
const LINKS_KEY = `Lines are links that work both ways${movers.length ? ", drawn until a node moves" : ""}`;
const times = run.timeline.time_s;
const worst = run.timeline.worst.map(Number);

class MeshMap {
  constructor() {
    this.box = element("div", { class: "map", role: "group", "aria-label": "Map of the nodes" });
    this.map = L.map(this.box, { zoomSnap: 0, zoomAnimation: false, scrollWheelZoom: false, maxZoom: 19, attributionControl: run.is_on_earth });
    this.links = new Sketch(this.map);
    this.nodes = new Sketch(this.map);
    this.key = element("div", { class: "legend" });
    this.tip = element("div", { class: "map-tip", hidden: "" });
    this.slider = element("input", { type: "range", class: "grow", max: times.length - 1, value: worst.indexOf(Math.max(...worst)), "aria-label": "Time" });
    this.clock = element("output");
    this.colouring = COLOURINGS[0];
    this.showsLinks = true;
    this.linksLook = "";
    this.pointedAt = -1;
    this.player = new Player(
      () => this.draw(),
      (nodes, time_s) => this.focus(nodes, time_s),
    );

    this.box.append(this.nodes.canvas, this.tip);
    L.control.scale({ imperial: false }).addTo(this.map);
    this.slider.addEventListener("input", () => this.draw());
    this.map.on("move resize", () => this.draw());
    this.map.on("mousemove click", (event) => this.point(/** @type {import("leaflet").LeafletMouseEvent} */ (event).containerPoint));
    this.map.on("mouseout movestart", () => this.point(L.point(-Infinity, 0)));
    // The wheel scrolls the page until the map is clicked.
    this.map.on("focus", () => this.map.scrollWheelZoom.enable());
    this.map.on("blur", () => this.map.scrollWheelZoom.disable());
  }

  places() {
    return placesAt(this.slider.valueAsNumber);
  }

  /**
   * @param {number[]} nodes To have in view; all if it is empty.
   * @param {number} [time_s]
   */
  focus(nodes, time_s) {
    if (time_s !== undefined) {
      this.slider.valueAsNumber = times.filter((end) => end < time_s).length;
    }
    const now = this.places();
    const roamed = movers.length ? times.map((_, frame) => L.latLngBounds(placesAt(frame))) : [];
    const whole = roamed.reduce((all, bounds) => all.extend(bounds), L.latLngBounds(now));
    this.map.invalidateSize();
    this.map.fitBounds(nodes.length ? nodes.map((node) => now[node]) : whole, { padding: [36, 36], animate: false });
    this.draw(true);
  }

  /** Links take long to draw, so they are kept for as long as they would look the same. */
  drawLinks(isForced = false) {
    const links = this.showsLinks ? linksAt(this.slider.valueAsNumber) : [];
    const look = JSON.stringify([this.map.getPixelBounds(), this.map.getZoom(), links === run.links || links]);
    if (look !== this.linksLook || isForced) {
      this.linksLook = look;
      this.links.begin(this.places());
      const opacity = Math.min(Math.max(9 / Math.sqrt(run.links.length), 0.09), 0.6);
      this.links.lines(links, colour("faint"), opacity, 0.5 + opacity);
    }
  }

  drawNodes() {
    const sketch = this.nodes;
    const paint = this.colouring.palette();
    const [paper, faint, ink] = ["paper", "faint", "ink"].map(colour);
    const own = linksAt(this.slider.valueAsNumber).filter((_, index, links) => links[index ^ 1] === this.pointedAt);
    sketch.lines(own.flatMap((other) => [this.pointedAt, other]), ink, 0.6);
    run.nodes.forEach((_, node) => {
      const state = stateAt(this.slider.valueAsNumber, node);
      const edge = sketch.radius > 3 ? faint : undefined;
      sketch.dot(node, state.isOn ? { fill: paint(state), stroke: edge, width: 0.5 } : { fill: paper, stroke: faint });
    });
    if (run.nodes.length <= NAMED_NODES_MAX) {
      run.nodes.forEach((_, node) => sketch.label(node));
    }
  }

  draw(isForced = false) {
    if (!this.map.getSize().x) {
      return; // The page is in a hidden frame.
    }
    this.drawLinks(isForced);
    this.nodes.begin(this.places());
    this.nodes.paste(this.links, this.player.isShowing() ? 0.25 : 1);
    this.clock.value = `at ${moment(times[this.slider.valueAsNumber])}`;
    if (this.player.isShowing()) {
      this.player.draw(this.nodes);
      fill(this.key, ...this.player.key());
    } else {
      this.drawNodes();
      fill(this.key, ...this.colouring.key(), element("span", {}, "○ Node is off"), element("span", {}, LINKS_KEY));
    }
  }

  /** @param {import("leaflet").Point} at */
  point(at) {
    const node = this.nodes.spots.length ? this.nodes.nodeAt(at) : -1;
    if (node === this.pointedAt) {
      return;
    }
    this.pointedAt = node;
    this.tip.hidden = node < 0;
    if (node >= 0) {
      const state = stateAt(this.slider.valueAsNumber, node);
      const now = state.isOn ? `${number(state.utilization, 1)} % busy, battery ${state.battery} %. ${PACES[state.pace].label}.` : "Off.";
      const { role, board } = run.nodes[node];
      fill(this.tip, element("b", {}, nameOf(node)), `${role}, ${board}. `, this.player.isShowing() ? this.player.describe(node) : now);
      const size = this.map.getSize();
      this.tip.style.left = `${Math.max(0, Math.min(at.x + 12, size.x - this.tip.offsetWidth))}px`;
      this.tip.style.top = `${at.y < size.y / 2 ? at.y + 16 : at.y - 16 - this.tip.offsetHeight}px`;
    }
    this.draw();
  }

  switches() {
    const choice = element("select", {}, ...COLOURINGS.map(({ name }) => element("option", {}, name)));
    choice.addEventListener("change", () => {
      this.colouring = COLOURINGS[choice.selectedIndex];
      this.player.close();
    });
    const links = checkbox("Links", true, (isOn) => {
      this.showsLinks = isOn;
      this.draw();
    });
    const time = element("label", { class: "grow" }, this.slider, this.clock);
    return controls(element("label", {}, "Colour by", choice), links, reliefSwitch(this.map), tilesSwitch(this.map), time);
  }
}

export function addMap() {
  const view = new MeshMap();
  addCards("map", "Map", "Where did it happen?", card("", "The map opens at the run’s busiest moment. Point at a node, or drag the slider through time.", view.switches(), view.box, view.key, view.player.panel));
  onPaint(() => view.focus([]));
}
