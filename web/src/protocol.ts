// What the page asks of the workshop, and what it gets back. `web/wasm/src` has the same types.

/** Like `e4`. */
export type Square = string;
/** Like `white knight`. */
export type Piece = string;
/** A position in any form that the command line takes, with any moves after it. */
export type PositionText = string;
/** In decimal, because a `number` would round it. */
export type Count = string;

export interface Drawing {
  title: string;
  shapes: string;
  flipped: string;
  pieces: (Piece | null)[];
  marked: Square[];
  description: string;
}

export interface Ply {
  uci: string;
  san: string;
  number: string;
  from: Square;
  to: Square;
  promotion: Piece | null;
}

export interface Game {
  start: string;
  chess960: number | null;
  played: Ply[];
  fen: string;
  legal: Ply[];
  movers: Square[];
  status: string;
  notes: string[];
  drawing: Drawing;
}

export interface Catalogue {
  definitions: string;
  pieces: [Piece, shapes: string][];
  rulePositions: [name: string, fen: string][];
  columns: [title: string, short: string][];
}

export interface Draft {
  pieces: (Piece | null)[];
  sideToMove: string;
  isChess960: boolean;
  castlingRooks: Square[];
  enPassant: Square | null;
  halfmoveClock: number;
  fullmoveNumber: number;
}

export interface Edited {
  draft: Draft;
  possibleRooks: Square[];
  possibleEnPassant: Square[];
  fen: string | null;
  fault: string | null;
  drawing: Drawing;
}

export interface Order {
  position: PositionText;
  depth: string;
  statistics: boolean;
  hash: boolean;
  workers: number;
}

export interface Unit {
  line: string[];
  slice: string;
  share: number;
}

export interface Plan {
  depth: number;
  nodes: number;
  size: string;
  excess: string | null;
  workers: number;
  hashMib: number;
  firstMoves: Ply[];
  units: Unit[];
}

export interface Task {
  position: PositionText;
  depth: number;
  statistics: boolean;
  hashMib: number;
  unit: Unit;
}

export interface Estimated {
  digits: [low: Count, nodes: Count, high: Count];
  size: string;
  margin: number;
}

export interface Paste {
  position: PositionText;
  depth: number | null;
  text: string | null;
}

export interface Row {
  name: string;
  yours: Count | null;
  ours: Count | null;
  difference: string | null;
}

export interface ComparedCount {
  position: PositionText;
  depth: number;
  total: Row;
  moves: Row[];
  statistics: Row[];
}

export interface Compared {
  counts: ComparedCount[];
  isWrong: boolean;
  clues: string[];
  notes: string[];
}

export interface Named {
  id: string;
  text: string;
}

export interface Candidates {
  fits: [Named, worth: string][];
  appraisal: string;
}

export interface Question {
  step: "ask";
  position: PositionText;
  depth: number;
  hasMoves: boolean;
  reason: string | null;
  candidates: Candidates | null;
}

export interface Finding {
  headline: string;
  fen: string;
  yours: string | null;
  route: string | null;
  drawings: Drawing[];
  wrongMoves: [sign: string, title: string, moves: string[]][];
  explanation: string[];
  rule: Named | null;
  mistakes: Named[];
  isStageOpen: boolean;
  test: [title: string, lines: string[]];
}

export interface NothingFound {
  step: "nothingFound";
  isPass: boolean;
  counts: number;
  isInDoubt: boolean;
}

export type Next = Question | { step: "found"; finding: Finding } | NothingFound;

export interface Traced {
  findings: Finding[];
  outlook: string;
  gaps: string[];
  warnings: string[];
}

export interface LookUp {
  position: PositionText;
  slider: string;
  square: Square;
  toggled: Square[];
}

export type Topic =
  | { moves: { position: PositionText; square: Square | null } }
  | { bitboard: { set: string } }
  | { magic: LookUp }
  | { make: { position: PositionText; uci: string } }
  | { zobrist: { position: PositionText } }
  | { mailbox: { square: Square } };

export type Block = { heading: string } | { text: string } | { diagrams: Drawing[] } | { table: string[][] };

export type Change =
  | { toggle: Square }
  | { shift: { files: number; ranks: number; masked: boolean } }
  | { invert: null }
  | { typed: string };

export interface BitboardPad {
  set: string;
  hexadecimal: string;
  decimal: string;
  bits: [bit: number, isSet: boolean][];
  code: string | null;
  names: string[];
  orders: [first: Square, name: string][];
}

export interface Entry {
  square: Square | null;
  piece: Piece | null;
  step: number | null;
}

/** Each request, with its argument and its reply. */
export interface Requests {
  catalogue: [null, Catalogue];
  game: [PositionText, Game];
  play: [{ position: PositionText; text: string }, Ply[]];
  draft: [PositionText, Draft];
  edit: [Draft, Edited];
  page: [Topic, Block[]];
  picture: [{ topic: Topic; section: string | null }, string];
  dangers: [PositionText, Drawing[]];
  bitboard: [{ position: PositionText; set: string; order: Square; change: Change | null }, BitboardPad];
  magic: [LookUp, { drawing: Drawing; isImagined: boolean; mask: Square[]; steps: string[][] }];
  mailbox: [{ position: PositionText; square: Square; piece: string }, Entry[]];
  pace: [{ nodes: number; seconds: number; fraction: number }, { rate: string; spent: string; left: string | null }];
  plan: [Order, Plan];
  count: [Task, [uci: string, columns: Count[]][]];
  estimate: [Order, Estimated];
  trace: [string, Traced | null];
  compare: [Paste, Compared];
  next: [{ pastes: Paste[]; isOver: boolean }, Next];
}

/** These may take long, so only a worker is asked them. */
export type SlowRequest = "plan" | "count" | "estimate" | "trace" | "compare" | "next";
export type QuickRequest = Exclude<keyof Requests, SlowRequest>;

export interface RefusalData {
  message: string;
  marked: [before: string, fault: string, after: string] | null;
  drawing: Drawing | null;
}

export type Reply<T> = { ok: T } | { refusal: RefusalData };

/** A worker sends this now and then before its reply. It is the part of a count that is done. */
export interface Progress {
  fraction: number;
}
