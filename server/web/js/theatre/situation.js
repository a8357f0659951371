/** The battle as a whole: the turn and phase, the objectives, dispatches, and the briefing. */

/** @import { Scenario, View } from "../picture.js" */
/** @import { Theatre } from "./theatre.js" */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { facts, paragraphs } from "../fields.js";
import { sideIcon, sideOf } from "../map/counter.js";

import { capital, counted } from "../words.js";

/** @param {Scenario} scenario @param {View} view */
export function calendar(scenario, view) {
  const phases = scenario.phases.map((phase) =>
    h("li", { "aria-current": phase === view.phase ? "step" : null }, capital(phase)),
  );
  const count = `${Math.max(view.turn, 1)} of ${scenario.turns}`;
  const [turn, time] = view.time.endsWith(count) ? [view.time, ""] : [`Turn ${count}`, view.time];
  return [
    h("p", { class: "turn" }, h("b", {}, turn), time && h("span", {}, time)),
    h("ol", { class: "phases", "aria-label": "Phases" }, phases),
  ];
}

/** @param {Theatre} theatre */
export function situation(theatre) {
  const { view, scenario, map } = theatre;
  const objectives = [...Map.groupBy(view.objectives, ({ held_by }) => held_by)].map(
    ([holder, held]) =>
      h(
        "li",
        {},
        h("b", {}, sideIcon(scenario, holder), sideOf(scenario, holder).title || "Held by nobody"),
        held.map(({ name, at, points }) =>
          button([name, h("b", {}, points)], () => map.goTo(at), {
            title: counted(points, "point"),
            "data-key": name,
          }),
        ),
      ),
  );
  return [
    dispatches(theatre),
    objectives.length > 0 && [
      h("h3", {}, "Objectives"),
      h("ul", { class: "objectives" }, objectives),
    ],
    view.facts.length > 0 && [h("h3", {}, "Situation"), facts(view.facts)],
  ];
}

/** @param {Theatre} theatre */
function dispatches({ view }) {
  const items = (view.dispatches ?? []).map(({ text, delivered, due }) => {
    const stage = due ? `Takes effect in turn ${due}` : delivered ? "Delivered" : "On the road";
    return h("li", {}, capital(text), h("small", {}, stage));
  });
  return items.length > 0 && [h("h3", {}, "Dispatches"), h("ul", { class: "dispatches" }, items)];
}

/** @param {Scenario} scenario */
export function openBriefing(scenario) {
  const briefings = scenario.sides
    .filter((side) => side.briefing)
    .map((side) => [
      h("h3", {}, sideIcon(scenario, side.name), side.title),
      ...paragraphs(side.briefing),
    ]);
  const notes = scenario.notes && [h("h3", {}, "Notes"), ...paragraphs(scenario.notes)];
  openDialog(scenario.title, "prose", paragraphs(scenario.summary), briefings, notes);
}
