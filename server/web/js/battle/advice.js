/** A computer commander's proposals for the phase, to accept, change or drop. */

/** @import { Grid } from "../map/grid.js" */
/** @import { Cell } from "../picture.js" */
/** @import { Proposal } from "../protocol.js" */
/** @import { OrderController } from "./order-controller.js" */

import { button, h } from "../dom.js";
import { capital, counted } from "../format.js";
import { bearingBetween, nearestFacing } from "../map/compass.js";
import { arrow, findPiece } from "../map/marks.js";
import { notify, showError } from "../notices.js";
import { phaseOf } from "./match-client.js";
import { previewing } from "./order-buttons.js";

/** How far and which way, since a cell's numbers mean little. @param {Grid} grid @param {Cell} from @param {Cell} to */
function wayTo(grid, from, to) {
  const far = grid.distance(from, to);
  const way = nearestFacing(bearingBetween(grid.pixel(from), grid.pixel(to)));
  const cells = grid.hex ? `${far} ${far === 1 ? "hex" : "hexes"}` : counted(far, "square");
  return far ? `${cells} ${way}, to ${grid.describe(to)}` : grid.describe(to);
}

export class Advice {
  /** @type {Proposal[] | null} */
  proposals = null;
  thinking = false;
  accepting = false;
  /** Settles once “Accept all” has given its last order. */
  accepted = Promise.resolve();
  #phase = "";

  /** @param {OrderController} controller */
  constructor(controller) {
    this.controller = controller;
  }

  get #now() {
    const {
      state: { seat, view },
      actingFor,
    } = this.controller.client;
    return `${actingFor ?? seat} ${phaseOf(view)}`;
  }

  get showing() {
    return (this.thinking || this.proposals !== null) && this.#phase === this.#now;
  }

  async ask() {
    if (this.thinking || !this.controller.open) return;
    [this.thinking, this.proposals, this.#phase] = [true, null, this.#now];
    this.controller.draft = null;
    this.controller.viewer.select(null);
    try {
      const { progress } = this.controller;
      const { connection, actingFor } = this.controller.client;
      this.proposals = (await connection.ask("advice", { acting_for: actingFor })).proposals;
      progress.advised = this.showing && !this.proposals.length;
      if (this.showing && this.proposals.length) this.follow(this.proposals[0]);
    } catch (error) {
      showError(error);
    }
    this.thinking = false;
    this.controller.onChange();
  }

  /** Brings a proposal's piece and place into view. @param {Proposal} proposal */
  follow({ order, label }) {
    const { map } = this.controller.viewer;
    const cells = [map.cellOf(String(order.piece)), label.at];
    map.camera.revealAll(cells.flatMap((cell) => (cell ? [map.grid.pixel(cell)] : [])));
  }

  /** @param {(proposal: Proposal) => boolean} isDone */
  drop(isDone) {
    if (!this.proposals) return;
    const left = this.proposals.filter((proposal) => !isDone(proposal));
    this.proposals = left.length ? left : null;
    this.controller.point(null);
    this.controller.onChange();
  }

  /** An answer that is still on its way is not shown when it comes. */
  close() {
    this.#phase = "";
    this.controller.point(null);
    this.controller.onChange();
  }

  /** Once each has been accepted or dropped, nothing was overlooked. @param {Proposal} proposal */
  settle(proposal) {
    this.drop((other) => other === proposal);
    if (!this.proposals) this.controller.progress.advised = true;
  }

  /** @param {Proposal} proposal */
  async accept(proposal, quietly = false) {
    // The order would not go while another is on its way, and the proposal would be lost.
    if (this.controller.sending) return false;
    this.follow(proposal);
    this.settle(proposal);
    return this.controller.give(proposal.order, { reason: proposal.reason, quietly });
  }

  acceptAll() {
    if (!this.accepting && !this.controller.sending) this.accepted = this.#acceptEach();
  }

  /** The adviser imagined his own dice, so some of his later orders may no longer be possible. */
  async #acceptEach() {
    this.accepting = true;
    let missed = 0;
    while (this.showing && this.controller.open && this.proposals?.length) {
      if (this.controller.sending) break;
      if (!(await this.accept(this.proposals[0], true))) missed++;
    }
    this.accepting = false;
    this.controller.onChange();
    if (missed) notify(`${counted(missed, "proposal")} no longer fitted the position.`);
  }

  /** The proposals as arrows on the map. */
  marks() {
    const { map, piece } = this.controller.viewer;
    if (!this.showing || !this.controller.open || piece) return [];
    return this.proposals?.map(({ order, label }) => {
      const from = map.cellOf(String(order.piece));
      return from && label.at && arrow(map.grid, [from, label.at], "proposed");
    });
  }

  panel() {
    const close = button("×", () => this.close(), {
      class: "close",
      "aria-label": "Close the advice",
    });
    const items = this.proposals?.map((proposal, index) => this.item(proposal, index)) ?? [];
    const idle = this.thinking
      ? "Your chief of staff is thinking…"
      : "He sees no order worth giving in this phase.";
    return h(
      "div",
      { class: "advice" },
      h("div", { class: "draft-head" }, h("h2", {}, "Advice"), close),
      items.length
        ? [
            button("Accept all", () => this.acceptAll(), {
              class: "wide strong",
              "data-key": "all",
            }),
            h("ol", {}, items),
          ]
        : h("p", { class: "hint" }, idle),
    );
  }

  /** @param {Proposal} proposal @param {number} index */
  item(proposal, index) {
    const { viewer } = this.controller;
    const { order, label, reason } = proposal;
    const piece = findPiece(viewer.view, String(order.piece));
    const { pointerenter: preview, pointerleave } = previewing(this.controller, order);
    const pointerenter = () => {
      this.follow(proposal);
      preview();
    };
    const drop = () => this.settle(proposal);
    const change = () => {
      this.drop((other) => other.order.piece === order.piece);
      viewer.find(String(order.piece));
    };
    const { grid } = viewer.map;
    const where =
      label.at &&
      !viewer.map.enemyAt(label.at, piece?.side) &&
      `: ${piece?.at ? wayTo(grid, piece.at, label.at) : grid.describe(label.at)}`;
    return h(
      "li",
      { pointerenter, pointerleave, focusin: pointerenter },
      h("p", {}, piece && h("b", {}, `${piece.name}. `), label.text, where),
      reason && h("small", {}, capital(reason)),
      button("Accept", () => this.accept(proposal), { "data-key": `accept ${index}` }),
      piece && button("Change", change, { class: "quiet", "data-key": `change ${index}` }),
      button("Drop", drop, { class: "quiet", "data-key": `drop ${index}` }),
    );
  }
}
