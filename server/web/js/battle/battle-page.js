/** The page of a match: ties the seat, the theatre and the desk together. */

/** @import { Page } from "../main.js" */
/** @import { Update } from "../protocol.js" */
/** @import { Shortcut } from "../theatre/keyboard.js" */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { notify } from "../notices.js";
import { held } from "../storage.js";
import { Theatre } from "../theatre/theatre.js";
import { Advice } from "./advice.js";
import { Chat } from "./chat.js";
import { Desk } from "./desk.js";
import { Guide } from "./guide.js";
import { Headquarters } from "./headquarters.js";
import { matchMenu, showReport } from "./match-menu.js";
import { Players } from "./players.js";
import { Sitting, takeSeat } from "./sitting.js";
import { TurnNotice } from "./turn-notice.js";

/** @param {Page} page */
export async function showBattle(page) {
  const sitting = new Sitting(page.connection, await takeSeat(page.connection, page.address));
  const battle = new Battle(page, sitting);
  await sitting.catchUp();
  const { match, table } = sitting.state;
  const { invites = {} } = held(match);
  if (table.seats.some(({ name, taken }) => !taken && name in invites)) await battle.players.open();
}

class Battle {
  /** Whether the rest of the enemy's turn is shown without playback. */
  #skipping = false;
  /** @type {{x: number, y: number, zoom: number} | null} The camera, when the last turn ended. */
  #left = null;
  #reported = false;
  #due = false;

  /** @param {Page} page @param {Sitting} sitting */
  constructor(page, sitting) {
    const { scenario, view, side } = sitting.state;
    this.sitting = sitting;
    this.theatre = new Theatre(page, scenario, [{ view, events: [] }]);
    this.theatre.side = side;
    this.desk = new Desk(this.theatre, sitting);
    this.advice = new Advice(this.desk);
    this.guide = new Guide(this.desk);
    this.headquarters = new Headquarters(this.desk, this.advice, () => this.skip());
    this.players = new Players(sitting, page.signal);
    this.chat = new Chat(sitting, this.theatre.log.element);
    this.notice = new TurnNotice(sitting);
    this.listenToSeat();
    this.listenToPlayer();
    const { card, orderBar, playBar } = this.headquarters;
    this.theatre.mount({
      header: this.players.element,
      overMap: [card, orderBar, playBar],
      underPanel: this.chat.element,
      shortcuts: this.shortcuts(),
      menu: () => [
        button("Players and links", () => this.players.open()),
        side !== null && !this.guide.over && button("Guide me", () => this.guide.keep([])),
        ...matchMenu(this.desk),
      ],
    });
    this.theatre.panel.before(this.guide.element);
  }

  listenToSeat() {
    const { sitting, theatre } = this;
    sitting.onJoin = (past) => {
      const { view, side } = sitting.state;
      const changedSeats = side !== theatre.side;
      theatre.past = past;
      theatre.side = side;
      if (changedSeats) theatre.selected = null;
      theatre.timeline.replace([{ view, events: [] }]);
      if (changedSeats) theatre.map.frameBattle(side);
      // Nothing is played back for someone who was away, so the enemy's last turn is left as arrows.
      const since = past.findLastIndex((report) => report.side === side && report.path.length > 0);
      theatre.map.enact(
        past.slice(since + 1).filter(({ turn }) => turn >= view.turn - 1),
        0,
      );
      this.chat.showAll();
      this.notice.update();
    };
    sitting.onUpdate = (update, own, awaited) => this.update(update, own, awaited);
    sitting.onTable = () => this.redraw();
    sitting.onLine = (line) => this.chat.add(line);
    sitting.onClosed = (message) => {
      const home = h("a", { href: "#", class: "button primary" }, "Go to the start page");
      openDialog("You are no longer in this match", "narrow", h("p", {}, message), home);
    };
  }

  listenToPlayer() {
    const { desk, theatre } = this;
    theatre.onChange = () => {
      desk.refresh();
      this.redraw();
    };
    desk.onChange = () => this.redraw();
    desk.onGiven = (order) => this.guide.given(order);
    theatre.map.onPick = (pick) => desk.pick(pick);
    theatre.map.onBack = () => desk.back();
    theatre.map.onPoint = (cell) => {
      desk.point(cell);
      this.headquarters.dodge();
    };
  }

  /** @param {Update} update @param {boolean} own @param {boolean} awaited */
  update({ events, reason }, own, awaited) {
    const { sitting, theatre } = this;
    // A subordinate's moves in one's own phase are not played back, which would lock the desk.
    const alongside = awaited && theatre.timeline.atEnd;
    const atOnce = own || alongside || this.#skipping;
    if (sitting.isAwaited) this.#skipping = false;
    theatre.timeline.append({ view: sitting.state.view, events, reason }, atOnce);
    this.notice.update();
  }

  skip() {
    this.#skipping = !this.sitting.mayOrder && this.sitting.state.seat !== null;
    this.theatre.timeline.seek(this.theatre.timeline.last);
  }

  /** Everything that one message or click changes is drawn once. */
  redraw() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      const { desk, sitting, theatre } = this;
      this.headquarters.show();
      this.players.show(theatre.view.active);
      this.guide.show();
      if (theatre.timeline.atEnd) this.announceTurn(desk.open);
      if (sitting.state.result && theatre.timeline.atEnd && !this.#reported) {
        this.#reported = true;
        showReport(sitting);
      }
    });
  }

  /**
   * The playback carries the camera off, so a player's turn begins where the last one ended.
   * @param {boolean} open
   */
  announceTurn(open) {
    const { camera } = this.theatre.map;
    if (!open) this.#left ??= { x: camera.x, y: camera.y, zoom: camera.zoom };
    if (!open || !this.#left) return;
    if (this.sitting.isAwaited) notify("Your turn", "turn");
    const { x, y, zoom } = this.#left;
    if (this.theatre.followed) camera.set(x, y, zoom, true);
    [this.#left, this.theatre.followed] = [null, false];
  }

  /** @returns {Shortcut[]} */
  shortcuts() {
    const { desk, advice } = this;
    const fire = () => {
      const offer = desk.general.offers.find(({ order }) => order.type === "fire_at_best");
      if (offer) desk.give(offer.order);
    };
    return [
      { keys: ["n"], name: "N", does: "The next piece that can act", act: () => desk.next() },
      {
        keys: ["m"],
        name: "M",
        does: "Move the selected piece's whole formation",
        act: () => desk.march(),
      },
      { keys: ["f"], name: "F", does: "Fire at the best targets", act: fire },
      { keys: ["a"], name: "A", does: "Ask for advice", act: () => advice.ask() },
      { keys: ["u", "Control+z"], name: "U", does: "Undo", act: () => desk.undo() },
      {
        keys: ["e"],
        name: "E",
        does: "End the phase; again, despite a warning",
        act: () => desk.endPhase(),
      },
      { keys: ["s"], name: "S", does: "Skip the playback", act: () => this.skip() },
      { keys: ["escape"], name: "Esc", does: "Cancel, or deselect", act: () => desk.back() },
    ];
  }
}
