// The shapes in docs/http-api.md. Browsers never load this file.

export interface Rules {
  players: number;
  stock: number | number[];
  start: "any" | "one";
  completed: "aside" | "shuffle" | "restart";
  discard: "required" | "optional";
  first_turn_piles: number;
  wild_discard: boolean;
  teams: boolean;
}

export interface SeatView {
  stock_top: number | null;
  stock_count: number;
  hand_count: number;
  discards: number[][];
}

export interface View {
  rules: Rules;
  seat: number | null;
  turn: number;
  turns: number;
  played: number;
  hand: number[];
  legal: string[];
  draw_count: number;
  building: { value: number; cards: number[] }[];
  seats: SeatView[];
}

export interface GameEvent {
  seat: number;
  move: string;
  card: number | null;
  value: number | null;
  turned_up?: number | null;
  completed?: boolean;
  restarted?: number | null;
  shuffled?: boolean;
  drawn?: number;
  drawn_by?: number | null;
}

export interface Seat {
  id: string;
  name: string;
  bot: string | null;
  present: boolean;
  stand_in: boolean;
  left: boolean;
  ready: boolean;
  claimed: boolean;
}

export interface Result {
  winners: number[];
  points: number;
  blocked: boolean;
}

export interface ChatLine {
  id: number;
  seat: number;
  name: string;
  text: string | null;
  reaction: string | null;
  key?: string;
  gave?: string;
}

interface Common {
  code: string;
  version: number;
  build: string;
  phase: "lobby" | "playing" | "between" | "over";
  seat: number | null;
  host: number;
  owner: number | null;
  preset: string;
  previous: { deal: number; points: number; winners: string[]; match_winners: string[] } | null;
  watchers: number;
  rules: Rules;
  target: number | null;
  timer: number | null;
  starter: number | null;
  hints: boolean;
  solo: boolean;
  origin: string | null;
  deal: number;
  round: number;
  scores: number[];
  sheet: (Result & { deal: number })[];
  winners: number[];
  result: Result | null;
  moves: number;
  seed_hash: string | null;
  seed: string | null;
  helped: number[];
  can_undo: boolean;
  can_take_back: boolean;
  time_left: number | null;
  event: GameEvent | null;
  said: ChatLine | null;
}

/** A table in any phase. */
export interface State extends Common {
  seats: (Seat | null)[];
  view: View | null;
}

/** A table after the deal. */
export interface Dealt extends Common {
  seats: Seat[];
  view: View;
}

export type Value = string | number | boolean;

export interface Option {
  name: keyof Rules;
  values: Value[];
  default: Value;
  needs: { value: Value; other: keyof Rules; allowed: Value[] }[];
  house_rule: boolean;
}

export interface Info {
  options: Option[];
  build: string;
  presets: Record<string, Record<string, Rules>>;
  bots: string[];
  reactions: string[];
  limits: { name: number; chat: number };
  address: string | null;
  loopback_only: boolean;
}

export interface SavedGame {
  code: string;
  id: string;
  token: string;
  seat: number;
  phase: string;
  names: (string | null)[];
  turn: number | null;
  updated?: number;
  rules: Rules;
  preset: string;
  bots: (string | null)[];
  stocks: number[];
  round: number;
  target: number | null;
}
