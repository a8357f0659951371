/** What the desk shows: the side panel, the bar of buttons, questions, and marks on the map. */

/** @import { Advice } from "./advice.js" */
/** @import { Desk } from "./desk.js" */

import { verdict } from "../after/report.js";
import { button, fill, h } from "../dom.js";
import { keyCap, tick } from "../fields.js";
import { sideOf } from "../map/counter.js";
import { keyOf } from "../map/grid.js";
import { findPiece, pin, reach, target } from "../map/marks.js";
import { pieceFacts, pieceHeading } from "../theatre/piece-card.js";
import { situation } from "../theatre/situation.js";
import { capital } from "../words.js";
import { draftForm } from "./draft-form.js";
import { afterwards, drawOffer, showReport } from "./match-menu.js";
import { generalOrders, pieceOrders, pieceSettings, previewing } from "./order-buttons.js";

export class Headquarters {
  /** @param {Desk} desk @param {Advice} advice @param {() => void} skip Ends the playback. */
  constructor(desk, advice, skip) {
    this.desk = desk;
    this.advice = advice;
    const { theatre } = desk;
    this.question = h("div", { class: "question", role: "status" });
    this.card = h("div", { class: "card" }, desk.previews.element, this.question);
    this.undo = button(["Undo", keyCap("U")], () => desk.undo());
    this.next = button(["Next", keyCap("N")], () => desk.next(), {
      class: "next-piece",
      title: "The next piece that can act",
    });
    this.advise = button(["Advice", keyCap("A")], () => advice.ask(), { class: "ask-advice" });
    this.end = button("", () => desk.endPhase(), { class: "primary end-phase" });
    this.orderBar = h("div", { class: "bar" }, this.undo, this.next, this.advise, this.end);
    const toPresent = button(["Skip to now", keyCap("S")], skip, { class: "primary" });
    this.playBar = h(
      "div",
      { class: "bar playback" },
      theatre.caption,
      theatre.transport.element,
      toPresent,
    );
  }

  show() {
    const { desk } = this;
    const { theatre, sitting } = desk;
    const busy = desk.loading || desk.sending || this.advice.thinking || this.advice.accepting;
    theatre.panel.ariaBusy = String(busy);
    fill(theatre.panel, drawOffer(sitting), this.panel());
    this.showQuestion();
    this.showMarks();
    this.orderBar.hidden = !desk.open;
    this.playBar.hidden = desk.open || (theatre.timeline.atEnd && !theatre.timeline.playing);
    this.undo.disabled = !sitting.state.can_undo;
    this.next.disabled = !desk.general.pieces.length;
    this.end.disabled = !desk.ending && !desk.loading;
    const label = desk.ending?.label.text ?? `End the ${theatre.view.phase} phase`;
    if (this.end.firstChild?.textContent !== label) fill(this.end, label, keyCap("E"));
  }

  panel() {
    const { desk, advice } = this;
    const { theatre, sitting } = desk;
    const { piece, view } = theatre;
    if (desk.draft) return draftForm(desk, desk.draft);
    if (piece) {
      return [
        pieceHeading(theatre, piece),
        pieceOrders(desk, piece),
        pieceFacts(theatre, piece),
        pieceSettings(desk),
      ];
    }
    if (desk.open && advice.showing) return advice.panel();
    const { result } = sitting.state;
    if (result && theatre.timeline.atEnd) {
      const report = button("Read the report", () => showReport(sitting), { class: "wide strong" });
      const actions = h("div", { class: "orders" }, report, afterwards(sitting));
      return [
        h("h2", {}, verdict(theatre.scenario, result)),
        h("p", {}, result.reason),
        actions,
        situation(theatre),
      ];
    }
    const change = (/** @type {{target: HTMLInputElement}} */ event) => {
      desk.typedDice = event.target.checked;
    };
    return [
      h("h2", {}, this.heading()),
      desk.open && view.prompt && h("p", { class: "prompt" }, view.prompt),
      sitting.isReferee &&
        tick("Type in the dice from the table", {
          checked: desk.typedDice,
          change,
          "data-key": "dice",
        }),
      generalOrders(desk),
      situation(theatre),
    ];
  }

  heading() {
    const { theatre, sitting, open } = this.desk;
    const { view, scenario, timeline } = theatre;
    const active = view.active.map((side) => sideOf(scenario, side).title).join(" and ");
    if (open && !sitting.isReferee) return `Your ${view.phase} phase`;
    if (open || !timeline.atEnd || timeline.playing)
      return active ? `${active}: ${view.phase}` : capital(view.phase);
    const awaited = sitting.state.waiting_for.map((seat) => sideOf(scenario, seat).title || seat);
    return `Waiting for ${awaited.join(" and ")}…`;
  }

  showQuestion() {
    const { desk } = this;
    const { offers = [], pieces = [], warnings = [] } = desk.question ?? {};
    const answers = offers.map(({ order, label }, index) =>
      button(label.text, () => (order.type === "end_phase" ? desk.endPhase() : desk.give(order)), {
        ...(offers.length > 1 ? previewing(desk, order) : {}),
        class: index ? null : "primary",
      }),
    );
    const selections = pieces.map((id) =>
      button(`Select ${findPiece(desk.theatre.view, id)?.name}`, () => desk.theatre.select(id)),
    );
    const buttons = h(
      "div",
      { class: "orders" },
      answers,
      selections,
      button("Cancel", () => desk.back(), { class: "quiet" }),
    );
    fill(
      this.question,
      warnings.map((text) => h("p", { class: "warning" }, text)),
      offers.length > 0 && buttons,
    );
  }

  showMarks() {
    const { theatre, own, general, draft } = this.desk;
    const { grid, layers } = theatre.map;
    const offered = draft ? [] : own.offers.flatMap(({ label }) => (label.at ? [label.at] : []));
    const cells = [...new Map(offered.map((cell) => [keyOf(cell), cell])).values()];
    const isTarget = (/** @type {import("../picture.js").Cell} */ cell) =>
      theatre.map.enemyAt(cell, theatre.piece?.side);
    const friends = theatre.view.pieces
      .filter(({ side }) => side === theatre.piece?.side)
      .map(({ at }) => at);
    fill(
      layers.reach,
      this.advice.marks(),
      reach(
        grid,
        cells.filter((cell) => !isTarget(cell)),
        friends,
      ),
    );
    fill(
      layers.targets,
      cells.filter(isTarget).map((cell) => target(grid, cell)),
      draft?.cells().map((cell) => pin(grid, cell)),
    );
    theatre.map.frame.classList.toggle("aiming", !!draft?.place);
    theatre.showReady(general.pieces);
  }

  /** Keeps the card from covering what is pointed at. */
  dodge() {
    const { cursor, camera, grid, frame } = this.desk.theatre.map;
    if (!cursor || this.desk.question) return;
    const [x, y] = camera.toFrame(grid.pixel(cursor));
    if (y > frame.clientHeight * 0.4)
      this.card.classList.toggle("right", x < frame.clientWidth / 2);
  }
}
