/** The page of a match: ties the match client, the viewer and the order controller together. */

/** @import { Page } from "../page.js" */
/** @import { View } from "../picture.js" */
/** @import { Report, Update } from "../protocol.js" */
/** @import { Shortcut } from "../viewer/keyboard.js" */

import { playMissed } from "../club/in-match.js";
import { isRefusal } from "../connection.js";
import { closeDialogs, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { joinMatch } from "../join.js";
import { same } from "../map/grid.js";
import { notify } from "../notices.js";
import { savedMatch } from "../storage.js";
import { Viewer } from "../viewer/viewer.js";
import { Advice } from "./advice.js";
import { attackWithBrigade } from "./brigade-attack.js";
import { Chat } from "./chat.js";
import { offerLastDiceAgain } from "./dice-form.js";
import { Ending } from "./ending.js";
import { FirstBriefing } from "./first-briefing.js";
import { dragFrontage } from "./frontage.js";
import { Guide } from "./guide.js";
import { MatchClient } from "./match-client.js";
import { matchMenu, showReport } from "./match-menu.js";
import { OrderController } from "./order-controller.js";
import { OrderPanel } from "./order-panel.js";
import { Players } from "./players.js";
import { RefereeBar } from "./referee-bar.js";
import { announceRematch } from "./rematch.js";
import { SharedScreen } from "./shared-screen.js";
import { TurnNotice } from "./turn-notice.js";
import { dragToTurn, turningKeys } from "./turning.js";

/** @param {Page} page @param {typeof BattlePage} InTheSaddle The page for a match that is played so. */
export async function showBattle(page, InTheSaddle) {
  const client = new MatchClient(page.connection, await joinMatch(page.connection, page.address));
  const screen = new SharedScreen(page, client);
  await screen.open();
  const battle = new (client.state.scenario.saddle ? InTheSaddle : BattlePage)(
    page,
    client,
    screen,
  );
  battle.mount();
  // After a break the client catches up by itself.
  await client.catchUp().catch((error) => {
    if (!isRefusal(error, "offline")) throw error;
  });
  battle.chat.count(client.state.unread);
  await playMissed(client, battle.viewer, client.state.seen);
  battle.arrived();
  const { match, table } = client.state;
  const { invites = {} } = savedMatch(match);
  if (table.seats.some(({ name, taken }) => !taken && name in invites)) await battle.players.open();
}

export class BattlePage {
  /** Whether the rest of the enemy's turn is shown without playback. */
  #skipping = false;
  /** @type {{x: number, y: number, zoom: number} | null} The camera, when the last turn ended. */
  #left = null;
  #reported = false;
  /** Until what a player has missed is being played back, the report would spoil it. */
  #arriving = true;
  #due = false;

  /** @param {Page} page @param {MatchClient} client @param {SharedScreen} screen */
  constructor(page, client, screen) {
    const { scenario, view, side } = client.state;
    this.client = client;
    this.screen = screen;
    this.viewer = new Viewer(page, scenario, [{ view, events: [] }]);
    this.viewer.side = side;
    this.viewer.survey.connection = page.connection;
    this.controller = new OrderController(this.viewer, client);
    this.advice = new Advice(this.controller);
    this.ending = new Ending(this.controller, this.advice);
    this.guide = new Guide(this.controller);
    this.orderPanel = new OrderPanel(this.controller, this.advice, this.ending, () => this.skip());
    this.refereeBar = new RefereeBar(this.controller);
    this.players = new Players(client, page.signal);
    this.chat = new Chat(client, this.viewer.log.element);
    this.briefing = new FirstBriefing(client);
    this.notice = new TurnNotice(client);
  }

  mount() {
    this.listenToServer();
    this.listenToPlayer();
    const { card, orderBar, playBar } = this.orderPanel;
    this.viewer.mount({
      header: this.players.element,
      overMap: [card, orderBar, playBar],
      underPanel: this.chat.element,
      shortcuts: this.shortcuts(),
      menu: () => [
        button("Players and links", () => this.players.open()),
        this.client.state.side !== null &&
          !this.guide.over &&
          button("Guide me", () => this.guide.keep([])),
        ...matchMenu(this.controller),
      ],
    });
    this.viewer.panel.before(this.refereeBar.element, this.briefing.element, this.guide.element);
  }

  arrived() {
    this.#arriving = false;
    if (this.client.state.result) this.redraw();
  }

  listenToServer() {
    const { client, viewer } = this;
    client.onJoin = (past) => {
      const { view, side } = client.state;
      const changedSeats = side !== viewer.side;
      viewer.past = past;
      viewer.side = side;
      if (changedSeats) viewer.selected = null;
      viewer.timeline.replace([{ view, events: [] }]);
      if (changedSeats) viewer.map.frameBattle(side);
      // Nothing is played back for someone who was away, so the enemy's last turn is left as arrows.
      const since = past.findLastIndex((report) => report.side === side && report.path.length > 0);
      viewer.map.drawEvents(
        past.slice(since + 1).filter(({ turn }) => turn >= view.turn - 1),
        0,
      );
      this.chat.showAll();
      this.briefing.show();
      this.screen.joined();
      this.noteTurn();
    };
    client.onUpdate = (update, own, awaited) => this.update(update, own, awaited);
    client.onTable = (before) => {
      if (client.state.table.rematch_id !== before.rematch_id) announceRematch(client);
      // A computer may have begun or ceased to stand in.
      this.noteTurn();
      viewer.onChange();
    };
    client.onLine = (line) => {
      this.chat.add(line);
      if (line.topic) this.redraw();
    };
    client.onClosed = (message) => {
      const home = h("a", { href: "#", class: "button primary" }, "Go to the start page");
      openDialog("You are no longer in this match", "narrow", h("p", {}, message), home);
    };
  }

  listenToPlayer() {
    const { controller, viewer } = this;
    viewer.onChange = () => {
      controller.refresh();
      this.redraw();
    };
    controller.onChange = () => this.redraw();
    controller.onGiven = (order) => this.guide.given(order);
    viewer.map.onPick = (pick) => {
      this.chat.close();
      controller.pick(pick);
    };
    viewer.map.onDrag = (start, piece, touch) =>
      dragFrontage(controller, start, touch) ?? dragToTurn(controller, piece);
    viewer.map.onBack = () => controller.back();
    viewer.map.onPoint = (cell) => {
      controller.point(cell);
      this.orderPanel.moveCardAside();
    };
  }

  /** @param {Update} update @param {boolean} own @param {boolean} awaited */
  update({ events, reason }, own, awaited) {
    const { client, viewer } = this;
    // A subordinate's moves in one's own phase are not played back, which would block one's orders.
    const alongside = awaited && viewer.timeline.atEnd;
    const writing = client.isReferee && (!!this.controller.draft || this.controller.sending);
    const atOnce = own || alongside || writing || this.#skipping;
    if (events.some(({ kind }) => kind === "taken_back")) this.takenBack();
    if (client.isAwaited) this.#skipping = false;
    const before = viewer.view;
    viewer.timeline.append({ view: client.state.view, events, reason }, atOnce);
    const undone = own && events.find(({ kind }) => kind === "undone");
    if (undone) this.showUndone(undone, before);
    this.noteTurn();
  }

  noteTurn() {
    this.notice.update();
    this.screen.update();
  }

  /** What the referee takes back may have ended the battle. */
  takenBack() {
    offerLastDiceAgain();
    if (this.#reported) closeDialogs();
    this.#reported = false;
  }

  /** Says what was taken back, and draws each piece's way back. @param {Report} report @param {View} before */
  showUndone(report, before) {
    const { map } = this.viewer;
    notify(report.text);
    const returns = before.pieces.flatMap(({ id, at }) => {
      const now = map.cellOf(id);
      return now && !same(now, at) ? [{ ...report, piece: id, at: now, path: [at, now] }] : [];
    });
    map.drawEvents(returns, 0);
    const place = returns[0]?.at ?? report.at;
    if (place) map.camera.reveal(map.grid.pixel(place));
  }

  skip() {
    this.#skipping = !this.client.mayOrder && this.client.state.seat !== null;
    this.viewer.timeline.seek(this.viewer.timeline.last);
  }

  /** Everything that one message or click changes is drawn once. */
  redraw() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      this.draw();
    });
  }

  draw() {
    const { controller, client, viewer } = this;
    this.ending.goOn();
    this.orderPanel.show();
    this.refereeBar.show();
    this.players.show(viewer.view.active);
    this.guide.show();
    if (viewer.timeline.atEnd) this.announceTurn(controller.open);
    if (client.state.result && viewer.timeline.atEnd && !this.#reported && !this.#arriving) {
      this.#reported = true;
      showReport(client);
    }
  }

  greeting() {
    return "Your turn";
  }

  /**
   * The playback carries the camera off, so a player's turn begins where the last one ended.
   * @param {boolean} open
   */
  announceTurn(open) {
    const { camera } = this.viewer.map;
    if (!open) this.#left ??= { x: camera.x, y: camera.y, zoom: camera.zoom };
    if (!open || !this.#left) return;
    if (this.client.isAwaited) notify(this.greeting(), "turn");
    const { x, y, zoom } = this.#left;
    if (this.viewer.followed) camera.set(x, y, zoom, true);
    [this.#left, this.viewer.followed] = [null, false];
  }

  /** @returns {Shortcut[]} */
  shortcuts() {
    const { controller, advice, ending } = this;
    const fire = () => {
      const offer = controller.general.offers.find(({ order }) => order.type === "fire_at_best");
      if (offer) controller.give(offer.order);
    };
    const back = () => {
      const isOnTop = !(controller.question || controller.draft || controller.viewer.piece);
      if (isOnTop && advice.showing) advice.close();
      else controller.back();
    };
    return [
      { keys: ["n"], name: "N", does: "The next piece that can act", act: () => controller.next() },
      {
        keys: ["m"],
        name: "M",
        does: "Move the selected piece's whole formation",
        act: () => controller.march(),
      },
      ...turningKeys(controller),
      {
        keys: ["b"],
        name: "B",
        does: "Attack with the selected piece's brigade",
        act: () => attackWithBrigade(controller),
      },
      { keys: ["f"], name: "F", does: "Fire at the best targets", act: fire },
      { keys: ["a"], name: "A", does: "Ask for advice", act: () => advice.ask() },
      { keys: ["u", "Control+z"], name: "U", does: "Undo", act: () => controller.undo() },
      {
        keys: ["e"],
        name: "E",
        does: "End the phase; again, despite a warning",
        act: () => ending.phase(),
      },
      { keys: ["t"], name: "T", does: "End the turn", act: () => ending.turn() },
      { keys: ["s"], name: "S", does: "Skip the playback", act: () => this.skip() },
      { keys: ["escape"], name: "Esc", does: "Cancel, or deselect", act: back },
    ];
  }
}
