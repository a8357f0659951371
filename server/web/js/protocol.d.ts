/** The messages that the browser reads: see docs/protocol.md. */

import type {
  Label,
  Objective,
  Order,
  Piece,
  Preview,
  Report,
  Result,
  Scenario,
  Template,
  View,
} from "./picture.js";

export interface Patch {
  set: Partial<View>;
  pieces: Piece[];
}

export interface Clock {
  kind: "bank" | "days";
  seconds?: number;
  increment?: number;
  days?: number;
  on_timeout?: string;
}

export type Clocks = Record<string, { seconds: number; running: boolean }>;

export interface Chair {
  name: string;
  side: string | null;
  formations: string[];
  player: string;
  nickname: string;
  taken: boolean;
  present: boolean;
  standing_in: boolean;
}

export interface Table {
  seats: Chair[];
  spectators: number;
  clock: Clock | null;
  started: boolean;
  draw_offer: string | null;
  rematch: boolean;
}

export interface Line {
  kind: "chat" | "notice" | "fault";
  seat: string | null;
  nickname: string;
  to: string;
  text: string;
}

export interface Progress {
  seq: number;
  cursor: number;
  waiting_for: string[];
  result: Result | null;
  can_undo: boolean;
  clocks: Clocks;
}

export interface State extends Progress {
  match: string;
  seat: string | null;
  side: string | null;
  key: string | null;
  view: View;
  scenario: Scenario;
  table: Table;
  chat: Line[];
  seed_hash: string;
}

export interface Update extends Progress {
  type: "update";
  events: Report[];
  patch: Patch;
  reason: string;
}

export type Pushed =
  | Update
  | { type: "table"; table: Table; clocks: Clocks }
  | { type: "said"; line: Line }
  | { type: "closed"; code: string; message: string };

export interface Summary {
  name: string;
  rules: string;
  title: string;
  summary: string;
  turns: number;
  fog: boolean;
  picture: string;
  sides: {
    name: string;
    title: string;
    colour: string;
    briefing: string;
    formations: { id: string; name: string; under: string | null }[];
  }[];
}

export interface Welcome {
  version: string;
  password_required: boolean;
  commanders: { name: string; description: string }[];
  address: string;
}

export interface Proposal {
  order: Order;
  label: Label;
  reason: string;
}

export interface SideReport {
  name: string;
  title: string;
  colour: string;
  strength: number[];
  losses: number;
  expected_losses: number;
  combat_losses: number;
  tallies: Record<string, number>;
}

export interface BattleReport {
  result: Result | null;
  turns: number[];
  sides: SideReport[];
  objectives: Objective[];
  casualties: { columns: string[]; rows: (string | number)[][] };
  csv: string;
  dice: {
    seed: string | null;
    seed_hash: string;
    holds: boolean | null;
    message: string;
    rolls: number;
    entered: number;
  };
}

export interface Replay {
  viewer: string;
  scenario: Scenario;
  players: Record<string, string>;
  result: Result | null;
  view: View;
  frames: {
    step: number;
    side: string | null;
    label: string;
    reason: string;
    events: Report[];
    patch: Patch;
  }[];
}

/** The reply to each type of request. */
export interface Replies {
  hello: Welcome;
  scenarios: { scenarios: Summary[]; rules: { name: string; title: string }[] };
  describe: { scenario: Summary; svg: string };
  rule: { title: string; text: string };
  lobby: {
    matches: {
      match: string;
      title: string;
      turn: number;
      fog: boolean;
      clock: Clock | null;
      seats: Chair[];
    }[];
  };
  status: {
    matches: {
      match: string;
      title: string;
      seat: string | null;
      turn: number;
      your_turn: boolean;
      result: Result | null;
    }[];
  };
  create: { match: string; invites: Record<string, string>; watch: string };
  join: State;
  legal: { orders: Order[]; labels: Label[]; templates: Template[]; pieces: string[] };
  preview: Preview;
  order: { seq: number };
  history: { cursor: number; events: Report[] };
  advice: { proposals: Proposal[] };
  chat: object;
  draw: object;
  rematch: { match: string; token: string };
  report: BattleReport;
  replay: Replay;
  record: { filename: string; text: string };
  open_record: object;
}
