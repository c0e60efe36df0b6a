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
}

export interface Plan {
  depth: number;
  nodes: number;
  size: string;
  tablePays: boolean;
  firstMoves: Ply[];
  lines: string[][];
}

export interface Task {
  position: PositionText;
  line: string[];
  depth: number;
  statistics: boolean;
  hashMib: number;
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
}

export interface Found {
  step: "found";
  headline: string;
  stage: string;
  fen: string;
  route: PositionText | null;
  drawing: Drawing;
  wrongMoves: [sign: string, title: string, moves: string[]][];
  explanation: string[];
  rule: Named | null;
  mistakes: Named[];
  tests: string[];
  query: string;
}

export type Next = Question | Found | { step: "nothingFound"; isInDoubt: boolean };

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
  magic: [LookUp, { drawing: Drawing; mask: Square[]; steps: string[][] }];
  mailbox: [{ position: PositionText; square: Square; piece: string }, Entry[]];
  pace: [{ nodes: number; seconds: number; fraction: number }, { rate: string; spent: string; left: string | null }];
  plan: [Order, Plan];
  count: [Task, Count[]];
  compare: [Paste, Compared];
  candidates: [Paste, Candidates];
  next: [{ pastes: Paste[]; isOver: boolean }, Next];
}

/** These may take long, so only a worker is asked them. */
export type SlowRequest = "plan" | "count" | "compare" | "candidates" | "next";
export type QuickRequest = Exclude<keyof Requests, SlowRequest>;

export interface RefusalData {
  message: string;
  marked: [before: string, fault: string, after: string] | null;
}

export type Reply<T> = { ok: T } | { refusal: RefusalData };
