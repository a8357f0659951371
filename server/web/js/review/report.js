/** The report after a battle, the casualty list, and saving the record. */

/** @import { Connection } from "../connection.js" */
/** @import { Child } from "../dom.js" */
/** @import { Scenario, Score } from "../picture.js" */
/** @import { BattleReport, Result, SideReport } from "../protocol.js" */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { download, facts, table } from "../fields.js";
import { capital, counted, percent } from "../format.js";
import { sideIcon, sideOf } from "../map/counter.js";
import { showError } from "../notices.js";
import { strengthChart } from "./chart.js";

/** @param {Scenario} scenario @param {Result | null} result */
export function verdict(scenario, result) {
  if (!result) return "The battle so far";
  const victory = result.degree ? `${capital(result.degree)} victory` : "Victory";
  return result.winner ? `${victory}: ${sideOf(scenario, result.winner).title}` : "A draw";
}

/**
 * @param {Connection} connection @param {Scenario} scenario @param {Child} actions
 * @param {Score | null} score At the end, where it explains the result.
 */
export async function openReport(connection, scenario, actions, score) {
  const report = await connection.ask("report").catch(showError);
  if (!report) return;
  const section = (/** @type {string} */ title, /** @type {Child[]} */ ...content) =>
    h("section", {}, h("h3", {}, title), ...content);
  const heads = () => [
    "",
    ...report.sides.map(({ name, title }) => [sideIcon(scenario, name), title]),
  ];
  /** @type {[string, string][]} */
  const objectives = report.objectives.map(({ name, points, held_by }) => [
    `${name}, ${counted(points, "point")}`,
    sideOf(scenario, held_by).title || "Nobody",
  ]);
  openDialog(
    verdict(scenario, report.result),
    "report",
    h("p", { class: "lead" }, report.result && (score?.summary ?? report.result.reason)),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        {},
        section("Strength, turn by turn", strengthChart(report)),
        section("The dice", diceCheck(report)),
      ),
      h(
        "div",
        {},
        section("The reckoning", table(heads(), totals(report))),
        section("Luck", table(heads(), luck(report.sides))),
        objectives.length > 0 && section("Objectives", facts(objectives)),
      ),
    ),
    h(
      "div",
      { class: "buttons" },
      button("Casualty report", () => showCasualties(scenario, report)),
      actions,
    ),
  );
}

/** @param {BattleReport} report */
function totals({ sides, result }) {
  /** @type {[string, (side: SideReport) => string | number | undefined][]} */
  const lines = [
    ["Points", ({ name }) => result?.points[name]],
    [
      "Holds the field",
      ({ name }) =>
        result?.holds_the_field ? (result.holds_the_field === name ? "Yes" : "No") : undefined,
    ],
    ["Losses", ({ losses, fielded }) => `${Math.round(losses)} of ${fielded}`],
    [
      "In command",
      ({ tallies }) =>
        tallies.units ? percent((tallies.in_command ?? 0) / tallies.units) : undefined,
    ],
    ["Charges", ({ tallies }) => tallies.charges],
    ["Dispatches", ({ tallies }) => tallies.dispatches],
  ];
  return lines
    .filter(([, value]) => sides.some((side) => value(side) !== undefined))
    .map(([name, value]) => [name, ...sides.map((side) => value(side) ?? 0)]);
}

/** @param {SideReport[]} sides */
function luck(sides) {
  const fortune = (/** @type {SideReport} */ side) => {
    const spared = Number((side.expected_losses - side.combat_losses).toFixed(1));
    return spared ? `${Math.abs(spared)} ${spared > 0 ? "fewer" : "more"}` : "even";
  };
  return [
    ["Expected losses in combat rolls", ...sides.map((side) => side.expected_losses.toFixed(1))],
    ["Actual losses in those rolls", ...sides.map((side) => side.combat_losses.toFixed(0))],
    ["Against the odds", ...sides.map(fortune)],
  ];
}

/** @param {BattleReport} report */
function diceCheck({ dice }) {
  const mark = dice.holds === null ? "" : dice.holds ? "✓ " : "✗ ";
  const entered = dice.entered ? `; typed in for ${counted(dice.entered, "order")}` : "";
  return [
    h("p", { class: dice.holds === false ? "warning" : "standing" }, mark, capital(dice.message)),
    facts([
      ["Rolls", `${dice.rolls}${entered}`],
      ["Seed", h("code", {}, dice.seed ?? "secret until the end")],
      ["Its hash, published at the start", h("code", {}, dice.seed_hash)],
    ]),
  ];
}

/** @param {Connection} connection @param {Scenario} scenario */
export function openCasualties(connection, scenario) {
  connection.ask("report").then((report) => showCasualties(scenario, report), showError);
}

/** People read a side's title in the place of its name. @param {BattleReport["casualties"]} casualties */
function casualtyTable({ columns, rows }) {
  const shown = columns.filter((name) => name !== "side_title");
  const side = columns.includes("side_title") ? "side_title" : "side";
  const places = shown.map((name) => columns.indexOf(name === "side" ? side : name));
  return table(
    shown.map(capital),
    rows.map((row) => places.map((place) => row[place])),
  );
}

/** @param {Scenario} scenario @param {BattleReport} report */
function showCasualties(scenario, { casualties, csv, result, turns }) {
  openDialog(
    `Casualty report: ${scenario.title}`,
    "report casualties",
    h(
      "p",
      { class: "lead" },
      `${verdict(scenario, result)}, in turn ${turns.at(-1)}. `,
      result?.reason,
    ),
    casualtyTable(casualties),
    h(
      "div",
      { class: "buttons" },
      button("Print", () => print()),
      button("Save as CSV", () => download("casualties.csv", "text/csv", `\ufeff${csv}`), {
        class: "primary",
      }),
    ),
  );
}

/** @param {Connection} connection */
export function saveRecord(connection) {
  connection
    .ask("record")
    .then(({ filename, text }) => download(filename, "application/json", text), showError);
}
