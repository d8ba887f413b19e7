// Shows the tables of figures that sheet.h describes.
import { element, note, scrolling, table } from "page/dom.js";
import { number } from "page/format.js";
import { card } from "page/shell.js";

/**
 * @typedef {object} Sheet
 * @property {string} id
 * @property {string} title
 * @property {string} note
 * @property {{ label: string, decimals: number }[]} columns
 * @property {[string, ...(number | null)[]][]} rows
 */

/** @param {Sheet} sheet */
export const labelsOf = (sheet) => sheet.rows.map(([label]) => label);

/**
 * @param {Sheet} sheet
 * @param {number} index From 1, since column 0 holds the labels.
 */
export const column = (sheet, index) => sheet.rows.map(([, ...values]) => values[index - 1]);

/**
 * A column as text.
 * @param {Sheet} sheet
 * @param {number} index
 */
export const shown = (sheet, index) => column(sheet, index).map((value) => number(value, sheet.columns[index].decimals));

/** @param {Sheet} sheet */
export function sheetTable(sheet) {
  const cells = sheet.columns.slice(1).map((_, index) => shown(sheet, index + 1));
  const rows = labelsOf(sheet).map((label, row) => [label, ...cells.map((texts) => texts[row])]);
  return scrolling(table(sheet.columns.map(({ label }) => label), rows));
}

/**
 * A chart with its figures folded beneath it or, with no `draw`, the figures alone.
 * @param {Sheet} sheet
 * @param {(sheet: Sheet) => Node} [draw]
 */
export function sheetCard(sheet, draw) {
  const made = card(sheet.title, sheet.note);
  made.id = `sheet-${sheet.id}`;
  if (!sheet.rows.length) {
    made.append(note("There were none."));
  } else if (draw) {
    made.append(draw(sheet), element("details", {}, element("summary", {}, "Figures"), sheetTable(sheet)));
  } else {
    made.append(sheetTable(sheet));
  }
  return made;
}
