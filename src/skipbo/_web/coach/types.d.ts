// The shapes in docs/coach-api.md. Browsers never load this file.
import type { GameEvent, Result, Rules, View } from "../lib/types.js";

export interface Position {
  rules: Rules;
  turn: number;
  turns: number;
  played: number;
  building: View["building"];
  draw: number[];
  seats: { stock: number[]; hand: number[]; discards: number[][] }[];
}

export interface Reason {
  kind: string;
  params: {
    card?: number;
    under?: number;
    stock?: number;
    seat?: number;
    pile?: number;
    value?: number;
    count?: number;
    partner?: boolean;
    source?: string;
    cards?: { card: number; value: number; source: string }[];
  };
}

export interface Advice {
  line: string[];
  chance: number;
  reasons: Reason[];
}

export interface Mistake extends Advice {
  at: number;
  seat: number;
  turn: number;
  cost: number;
  played: string[];
  faults: Reason[];
}

export interface Replay {
  names: string[];
  result: Result | null;
  frames: { event: GameEvent | null; position: Position }[];
}

export interface Side {
  seats: number[];
  start: number;
  luck: number;
  given_away: number;
  received: number;
  end: number;
}

export interface Review {
  names: string[];
  result: Result | null;
  chances: number[][];
  sides: Side[];
  seats: { decisions: number; mistakes: number; stand_in_moves?: number; costliest: Mistake[] }[];
}

export interface Puzzle {
  position: Position;
  stock: number[];
  draws: number[];
  best: number;
  solution: string[];
}

export interface PastGame {
  code: string;
  deal: number;
  finished: number;
  seat: number;
  won: boolean;
  helped: boolean;
  counted: boolean;
  rules: Rules | null;
  seats: { name: string; bot: string | null }[];
  review: { decisions: number; mistakes: number } | null;
}

export interface History {
  rounds: number;
  won: number;
  unreviewed: number;
  bots: { level: string; rounds: number; won: number }[];
  head_to_head: { names: string[]; rounds: number; wins: number[] }[];
  games: PastGame[];
  older: string | null;
  linked: boolean;
}

export interface Profile {
  name: string | null;
  setup: string | null;
  puzzles: Record<string, string[]>;
}
