// What can lie beneath the map's nodes, each with its switch.
import { checkbox, element } from "page/dom.js";
import { decode, run } from "page/run/data.js";

/** @param {import("leaflet").Map} map */
export function reliefSwitch(map) {
  if (!run.relief) {
    return null;
  }
  const { corners, side, shades } = run.relief;
  const pixels = new ImageData(side, side);
  decode(shades).forEach((shade, index) => {
    const grey = shade > 128 ? 255 : 0;
    pixels.data.set([grey, grey, grey, Math.abs(shade - 128)], 4 * index);
  });
  const canvas = element("canvas", { width: side, height: side });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  const relief = L.imageOverlay(canvas.toDataURL(), corners, { className: "relief" }).addTo(map);
  return checkbox("Relief", true, (isOn) => (isOn ? relief.addTo(map) : relief.remove()));
}

/** @param {import("leaflet").Map} map */
export function tilesSwitch(map) {
  if (!run.is_on_earth) {
    return null;
  }
  const attribution = '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors';
  const tiles = L.tileLayer("https://tile.openstreetmap.org/{z}/{x}/{y}.png", { maxZoom: 19, attribution });
  map.attributionControl.setPrefix("");
  return checkbox("Fetch tiles from OpenStreetMap", false, (isOn) => (isOn ? tiles.addTo(map) : tiles.remove()));
}
