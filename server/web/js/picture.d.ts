/** What the server draws for the browser: see rules/picture.py and rules/orders.py. */

export type Cell = [number, number];
export type Point = [number, number];
export type Fact = [string, string];

export interface Side {
  name: string;
  title: string;
  colour: string;
  exits: Cell[];
  briefing: string;
}

export interface Ground {
  name: string;
  colour: string;
  passable: boolean;
}

export interface Board {
  grid: "hex" | "square";
  columns: number;
  rows: number;
  legend: Record<string, Ground>;
  terrain: string[];
  height: string[];
  roads: Cell[][];
  places: { name: string; at: Cell }[];
}

export interface Scenario {
  rules: string;
  title: string;
  summary: string;
  notes: string;
  turns: number;
  fog: boolean;
  phases: string[];
  sides: Side[];
  map: Board;
}

export interface Piece {
  id: string;
  side: string;
  name: string;
  at: Cell | null;
  status: "present" | "waiting" | "left" | "lost" | "unseen";
  arrives: number;
  symbol: string;
  strength: number;
  full_strength: number;
  formation: string;
  condition: string;
  nerve: [number, number] | null;
  facts: Fact[];
  superior?: string | null;
  under?: string | null;
  in_command?: boolean;
  exception?: string | null;
  why?: string;
  level?: string;
  range?: number | null;
  post?: string | null;
  staff?: boolean;
  replacement?: boolean;
  rides_with?: string | null;
}

export type Placed = Piece & { at: Cell };

export interface Formation {
  id: string;
  side: string;
  name: string;
  level: string;
  under: string | null;
  commander: string | null;
  mission: { purpose: string; place: Cell; text: string } | null;
  couriers: number | null;
  march: Cell | null;
  seat: string | null;
  delegated: { task: string; place: Cell } | null;
}

export interface Objective {
  name: string;
  at: Cell;
  points: number;
  held_by: string | null;
}

export interface View {
  turn: number;
  phase: string;
  active: string[];
  prompt: string;
  time: string;
  facts: Fact[];
  objectives: Objective[];
  last_seen: { id: string; at: Cell; turn: number }[];
  pieces: Placed[];
  absent: Piece[];
  formations?: Formation[];
  couriers?: { id: number; side: string; at: Cell; to: string; returning: boolean }[];
  dispatches?: {
    id: number;
    side: string;
    to: string;
    text: string;
    delivered: boolean;
    due: number | null;
  }[];
}

export interface Report {
  kind: string;
  text: string;
  rule: string;
  side: string | null;
  piece: string | null;
  at: Cell | null;
  path: Cell[];
  details: string[];
  turn: number;
}

export interface Result {
  winner: string | null;
  reason: string;
  points: Record<string, number>;
}

export interface Order {
  type: string;
  [field: string]: unknown;
}

export interface Label {
  text: string;
  at: Cell | null;
}

export interface Preview {
  text: string;
  rule: string;
  route: Cell[];
  odds: { outcome: string; probability: number }[];
  modifiers: { name: string; value: number }[];
  warnings: string[];
  arrivals: [string, Cell][];
}

export interface Parameter {
  name: string;
  label: string;
  kind: "choice" | "choices" | "cell" | "integer" | "text" | "flag";
  options: { value: string; label: string; at: Cell | null }[];
  low: number;
  high: number;
  default: string | number | boolean | null;
}

export interface Template {
  label: string;
  order: Order;
  parameters: Parameter[];
  rule: string;
}
