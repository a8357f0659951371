/** What a battle and a replay share: the map, the order of battle and the log, on one timeline. */

/** @import { Child } from "../dom.js" */
/** @import { Page } from "../page.js" */
/** @import { Pick } from "../map/battle-map.js" */
/** @import { Scenario } from "../picture.js" */
/** @import { Report } from "../protocol.js" */
/** @import { Shortcut } from "./keyboard.js" */
/** @import { Frame } from "./timeline.js" */

import { byHand, isPhone } from "../device.js";
import { button, fill, h } from "../dom.js";
import { ruleLinks } from "../manual.js";
import { BattleMap } from "../map/battle-map.js";
import { isCommander } from "../map/counter.js";
import { findPiece } from "../map/marks.js";
import { openBriefing } from "./briefing.js";
import { listenForKeys } from "./keyboard.js";
import { openLegend } from "./legend.js";
import { Log } from "./log.js";
import { PlaybackControls } from "./playback-controls.js";
import { Scoreboard } from "./scoreboard.js";
import { SurveyMarks } from "./survey.js";
import { Timeline } from "./timeline.js";
import { Tree } from "./tree.js";
import { turnBar } from "./turn-bar.js";

export class Viewer {
  /** Called when the moment on the screen, or the selection, has changed. */
  onChange = () => {};
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} Whose view is shown. */
  side = null;
  /** @type {string[]} The pieces that can act. */
  ready = [];
  /** @type {Report[]} What happened before the first frame. */
  past = [];
  /** @type {Shortcut[]} */
  shortcuts = [];
  /** Whether the playback has moved the camera. */
  followed = false;
  /** @type {Frame | null} */
  #drawn = null;
  #panelsDue = false;
  /** @type {(open: boolean) => void} */
  showArmy = () => {};

  /** @param {Page} page @param {Scenario} scenario @param {Frame[]} frames */
  constructor(page, scenario, frames) {
    this.page = page;
    this.scenario = scenario;
    this.ruleLink = ruleLinks(page.connection, scenario.rules);
    this.map = new BattleMap(scenario);
    this.timeline = new Timeline(frames);
    this.playbackControls = new PlaybackControls(this.timeline);
    this.tree = new Tree(scenario, (id) => this.find(id));
    this.survey = new SurveyMarks(this.map, page.signal);
    this.log = new Log(scenario, this.ruleLink, (report) => this.map.showPlace(report));
    this.scoreboard = new Scoreboard(scenario);
    this.turnBar = h("div", { class: "turn-bar" });
    this.caption = h("p", { class: "caption" });
    this.panel = h("section", {
      class: "panel",
      tabindex: 0,
      "aria-label": "Orders and situation",
    });
    this.survey.onChange = () => {
      this.showPanels();
      this.onChange();
    };
    this.map.onPick = (pick) => this.selectAt(pick);
    this.map.onBack = () => this.select(null);
    this.timeline.onChange = (stepped) => this.showFrame(stepped);
    page.signal.addEventListener("abort", () => this.timeline.stop());
  }

  get view() {
    return this.timeline.frame.view;
  }

  get piece() {
    return findPiece(this.view, this.selected);
  }

  /**
   * Puts it on the page.
   * @param {{header: Child, menu: () => Child, overMap: Child, underPanel: Child, shortcuts: Shortcut[]}} parts
   */
  mount({ header, menu, overMap, underPanel, shortcuts }) {
    const { root, signal } = this.page;
    const army = h(
      "nav",
      { class: "army", id: "army", "aria-label": "Order of battle" },
      this.tree.element,
    );
    const toggle = button("Army", () => showArmy(Boolean(army.hidden)), {
      "aria-controls": "army",
      title: "Order of battle (O)",
    });
    const showArmy = (/** @type {boolean} */ open) => {
      army.hidden = !open;
      toggle.ariaExpanded = String(open);
    };
    showArmy(innerWidth >= 1200);
    this.showArmy = showArmy;
    this.map.element.append(h("div", { class: "over-map" }, overMap));
    const home = h(
      "a",
      { href: "#", class: "home", "aria-label": "Start page", title: "Start page" },
      h("img", { src: "icon.svg", alt: "" }),
    );
    fill(
      root,
      h(
        "div",
        { class: "viewer" },
        h(
          "header",
          {},
          home,
          toggle,
          h("h1", { title: this.scenario.title }, this.scenario.title),
          this.turnBar,
          header,
          this.menu(menu),
        ),
        army,
        h("main", {}, this.scoreboard.element, this.map.element),
        h("aside", { "aria-label": "Headquarters" }, this.panel, underPanel),
      ),
    );
    const { timeline } = this;
    this.shortcuts = [
      ...shortcuts,
      {
        keys: [","],
        name: ",",
        does: "Step back in time",
        act: () => timeline.seek(timeline.index - 1),
      },
      {
        keys: ["."],
        name: ".",
        does: "Step forward",
        act: () => timeline.seek(timeline.index + 1),
      },
      { keys: ["["], name: "[", does: "Back a turn", act: () => timeline.seekTurn(-1) },
      { keys: ["]"], name: "]", does: "On a turn", act: () => timeline.seekTurn(1) },
      {
        keys: ["o"],
        name: "O",
        does: "Show or hide the order of battle",
        act: () => toggle.click(),
      },
      { keys: ["?"], name: "?", does: "This key", act: () => this.openLegend() },
    ];
    listenForKeys(this.shortcuts, signal);
    this.showFrame(false);
    this.map.frameBattle(this.side);
  }

  /** @param {() => Child} items */
  menu(items) {
    const fillIn = () =>
      fill(
        list,
        button("Briefing", () => openBriefing(this.scenario)),
        button(byHand("Counters and keys", "Counters and gestures"), () => this.openLegend()),
        items(),
      );
    /** @type {HTMLElement} */
    const list = h("div", {
      class: "menu",
      id: "menu",
      popover: true,
      beforetoggle: (event) => event.newState === "open" && fillIn(),
      click: () => list.togglePopover(false),
    });
    return [h("button", { type: "button", popovertarget: "menu" }, "Menu"), list];
  }

  openLegend() {
    const all = [...this.view.pieces, ...this.view.absent];
    const own = all.filter((piece) => piece.side === this.side);
    const sample = [...own, ...all].find((piece) => !isCommander(piece)) ?? all[0];
    openLegend(
      this.scenario,
      sample,
      this.shortcuts.filter(({ when }) => when?.() ?? true).map(({ name, does }) => [name, does]),
    );
  }

  /** @param {boolean} stepped */
  showFrame(stepped) {
    const { frame, stepTime, playing } = this.timeline;
    if (frame !== this.#drawn) {
      this.#drawn = frame;
      this.scoreboard.show(frame.view);
      this.map.show(frame.view);
      this.map.drawEvents(frame.events, stepped ? (playing ? stepTime * 0.9 : 260) : 0);
      this.map.select(this.selected);
      const scene = frame.events.find((event) => event.at)?.at;
      const watched = playing || !this.timeline.atEnd;
      if (scene && stepped && watched && this.map.camera.reveal(this.map.grid.pixel(scene)))
        this.followed = true;
      this.caption.textContent =
        frame.events.find((event) => event.at)?.text ?? frame.events[0]?.text ?? "";
    }
    this.playbackControls.update();
    this.showPanels();
    this.onChange();
  }

  /** Many frames may pass between two paintings of the screen, so the panels wait for the next. */
  showPanels() {
    if (this.#panelsDue) return;
    this.#panelsDue = true;
    requestAnimationFrame(() => {
      this.#panelsDue = false;
      const { frames, index } = this.timeline;
      fill(this.turnBar, turnBar(this.scenario, this.view));
      this.tree.show(this.view, this.side, this.selected, this.ready, this.survey.flanks);
      this.survey.show(this.view, this.side, this.selected, this.timeline.atEnd);
      this.log.show([...this.past, ...frames.slice(0, index + 1).flatMap((frame) => frame.events)]);
    });
  }

  /** @param {string[]} ids */
  showReady(ids) {
    this.ready = ids;
    this.map.pieces.mark("ready", ids);
    this.showPanels();
  }

  /** @param {string | null} id */
  select(id) {
    this.selected = id;
    this.map.select(id);
    this.showPanels();
    this.onChange();
  }

  /** On a phone the list lies over the map, and would hide what was chosen from it. */
  putArmyAside() {
    if (isPhone()) this.showArmy(false);
  }

  /** Selects a piece and brings it into view. @param {string} id */
  find(id) {
    this.putArmyAside();
    this.select(id);
    if (this.piece?.at) this.map.goTo(this.piece.at);
  }

  /**
   * Selects the piece that was clicked. Clicking again goes through those that share its cell.
   * @param {Pick} pick
   */
  selectAt({ cell, piece }) {
    const stack = this.map
      .piecesAt(cell)
      .sort((a, b) => Number(isCommander(a)) - Number(isCommander(b)))
      .map(({ id }) => id);
    const next = stack[stack.indexOf(this.selected ?? "") + 1] ?? null;
    this.select(piece && piece !== this.selected ? piece : next);
  }
}
