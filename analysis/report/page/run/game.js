// The game's own site.
import { barChart } from "page/charts.js";
import { note } from "page/dom.js";
import { run, sheet } from "page/run/data.js";
import { leaderboardCard } from "page/run/leaderboard.js";
import { petCard } from "page/run/pet.js";
import { shrineCards } from "page/run/shrines.js";
import { column, labelsOf, sheetCard, shown } from "page/sheets.js";
import { addCards, card, wide } from "page/shell.js";

/** @param {import("page/sheets.js").Sheet} funnel */
function funnelChart(funnel) {
  const ends = shown(funnel, 1);
  return barChart(labelsOf(funnel), [{ label: "Invites", colour: "game", values: column(funnel, 1), ends }], "Invites");
}

export function addGame() {
  const cards = run.game.pets.length
    ? [leaderboardCard(), petCard(), ...shrineCards(), wide(sheetCard(sheet("funnel"), funnelChart))]
    : [card("", "", note("Nobody plays in this run. Set players_percent or game in the scenario to add players."))];
  addCards("game", "Game", "What did the players get?", ...cards);
}
