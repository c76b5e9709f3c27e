// Short names for the server's shapes, which `scripts/types` writes. Browsers never load these files.
import type * as schema from "./schema.js";

export type {
  ChatLine,
  HeldSeats,
  HintDict as Advice,
  HistoryAnswer as History,
  Household,
  KeptGame,
  LinkOffer,
  ListedDevice,
  ListedGame as PastGame,
  MistakeDict as Mistake,
  PositionDict as Position,
  Profile,
  PuzzleDict as Puzzle,
  ReasonDict as Reason,
  ReplayDict as Replay,
  ResultDict as Result,
  ReviewDict as Review,
  RulesDict as Rules,
  SeatState as Seat,
  SeatViewDict as SeatView,
  SideReviewDict as Side,
  Standing,
  StateAnswer as State,
  UnfinishedGame as SavedGame,
  ViewDict as View,
} from "./schema.js";

/** Before the server has answered a move, only its start is known. */
export type GameEvent = Partial<schema.EventDict> &
  Pick<schema.EventDict, "seat" | "move" | "card" | "value">;

export interface Option extends schema.OptionDict {
  name: keyof schema.RulesDict;
  needs: (schema.Need & { other: keyof schema.RulesDict })[];
}

export interface Info extends schema.Info {
  options: Option[];
}

export type Value = schema.OptionDict["default"];

/** A table after the deal. */
export interface Dealt extends schema.StateAnswer {
  seats: schema.SeatState[];
  view: schema.ViewDict;
}
