// A canvas the size of the map. Leaflet's own shapes are too slow for ten thousand nodes.
import { element } from "page/dom.js";
import { run } from "page/run/data.js";
import { colour } from "page/shell.js";

export class Sketch {
  /** @param {import("leaflet").Map} map */
  constructor(map) {
    this.map = map;
    this.canvas = element("canvas");
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** @type {import("leaflet").Point[]} Each node's place on the canvas. */
    this.spots = [];
    this.radius = 0;
  }

  /** @param {import("./types").Place[]} places */
  begin(places) {
    const size = this.map.getSize();
    const density = Math.max(devicePixelRatio, 2);
    const corner = this.map.getPixelBounds().getTopLeft();
    this.canvas.width = size.x * density;
    this.canvas.height = size.y * density;
    this.pen.scale(density, density);
    this.spots = places.map((at) => this.map.project(at, this.map.getZoom()).subtract(corner));
    const view = L.bounds([0, 0], size);
    const inView = this.spots.filter((spot) => view.contains(spot)).length;
    this.radius = Math.min(Math.max(Math.min(size.x, size.y) / Math.sqrt(inView) / 7, 1.5), 7);
  }

  /**
   * @param {Sketch} other
   * @param {number} opacity
   */
  paste(other, opacity) {
    const size = this.map.getSize();
    this.pen.globalAlpha = opacity;
    this.pen.drawImage(other.canvas, 0, 0, size.x, size.y);
    this.pen.globalAlpha = 1;
  }

  /**
   * @param {number[]} ends Two nodes for each line.
   * @param {string} stroke
   * @param {number} opacity
   */
  lines(ends, stroke, opacity, width = 1) {
    const { pen, spots } = this;
    Object.assign(pen, { strokeStyle: stroke, globalAlpha: opacity, lineWidth: width });
    for (let index = 0; index < ends.length; index += 2) {
      pen.beginPath();
      pen.moveTo(spots[ends[index]].x, spots[ends[index]].y);
      pen.lineTo(spots[ends[index + 1]].x, spots[ends[index + 1]].y);
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /**
   * @param {number} node
   * @param {{ fill?: string, stroke?: string, wider?: number, width?: number }} look
   */
  dot(node, { fill, stroke, wider = 0, width = 1 }) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(this.spots[node].x, this.spots[node].y, this.radius + wider, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    if (fill) {
      pen.fill();
    }
    if (stroke) {
      pen.stroke();
    }
  }

  /**
   * @param {number} node
   * @param {string} stroke
   */
  cross(node, stroke, wider = 0) {
    const { pen } = this;
    const { x, y } = this.spots[node];
    const arm = this.radius + wider;
    Object.assign(pen, { strokeStyle: stroke, lineWidth: 1.5 + wider / 3 });
    pen.beginPath();
    for (const side of [-arm, arm]) {
      pen.moveTo(x - arm, y - side);
      pen.lineTo(x + arm, y + side);
    }
    pen.stroke();
  }

  /** @param {number} node */
  label(node, text = run.nodes[node].name, isBelow = false) {
    const { pen } = this;
    pen.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
    const half = pen.measureText(text).width / 2 + 4;
    const x = Math.max(Math.min(this.spots[node].x, this.map.getSize().x - half), half);
    const y = this.spots[node].y + (isBelow ? this.radius + 21 : -this.radius - 10);
    Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: 4, strokeStyle: colour("paper"), fillStyle: colour("ink") });
    if (this.spots[node].x >= 0 && this.spots[node].x <= this.map.getSize().x) {
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
  }

  /**
   * @param {import("leaflet").Point} point
   * @returns {number} The node under it, or -1.
   */
  nodeAt(point) {
    const distances = this.spots.map((spot) => spot.distanceTo(point));
    const least = distances.reduce((a, b) => Math.min(a, b));
    return least <= this.radius + 8 ? distances.indexOf(least) : -1;
  }
}
