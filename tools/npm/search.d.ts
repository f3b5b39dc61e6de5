import type { InitInput, Piece, Placement } from "./fourfall.js";

export type { Piece, Placement };

/** Loads the module. Call it once before the other functions, each of which blocks until it is done. */
export default function init(source?: {
  module_or_path: InitInput | Promise<InitInput>;
}): Promise<void>;

export interface SolveOptions {
  /** Rows of 10 down to the floor, with "/" between them, or a fumen. Empty if left out. */
  board?: string;
  /** The rows to clear, 1 to 6. Otherwise 4, or the nearest that board and pattern allow. */
  lines?: number;
  /** With false, the pieces are played strictly in order. */
  hold?: boolean;
  /** false turns by quarters only, as solution-finder does. "jstris" is for published percentages. */
  halfTurns?: boolean | "jstris";
  /** Whose kicks. */
  rules?: "standard" | "league";
}

export interface Solution {
  /** All its pieces in one picture. */
  fumen: string;
  /** In the order of play, each on the field as the last has left it. */
  placements: Placement[];
}

/** A perfect clear of a queue such as "IOLJSZT", or of any queue of a pattern such as "I,*p4". */
export function solve(pattern: string, options?: SolveOptions): Solution | null;

export interface Analysis {
  /** The queues that have a perfect clear. */
  solved: number;
  queues: number;
  /** In alphabetical order. */
  failed: string[];
  /** The best first. null if there are too many. */
  solutions: { fumen: string; queues: number }[] | null;
  /** The fumens of the fewest solutions that solve all that can be solved. */
  fewest: string[] | null;
  /** Whether no smaller set exists. */
  proved: boolean;
  /** The queues that can leave each piece over. null unless they are one longer than the clear. */
  saves: Record<Piece, number> | null;
}

/** A set-up's chance of a perfect clear, its solutions, and the fewest to learn. */
export function analyse(pattern: string, options?: SolveOptions): Analysis;

export interface SuggestOptions {
  /** About how many placements to weigh: 100,000 if left out. */
  nodes?: number;
  /** With a queue only: rows or a fumen. */
  board?: string;
  /** With a queue only. */
  hold?: Piece | null;
  /** A replay has its own. */
  rules?: "standard" | "league";
}

/**
 * The legal placements as the bot ranks them, the best first.
 * @param position a game's `replay()`, a fumen that has a queue, or the letters of a queue with the piece in play first
 */
export function suggest(position: string, options?: SuggestOptions): Placement[];

export interface ReviewedMove {
  /** When it locked, in its round. */
  timeMs: number;
  tookMs: number;
  verdict: "sound" | "slip" | "mistake" | "blunder";
  /** Such as "covers-holes". null if it is sound. */
  reason: string | null;
  misdrop: boolean;
}

export interface Review {
  players: {
    name: string;
    accuracy: number | null;
    pps: number;
    apm: number;
    vs: number;
    habits: string[];
  }[];
  rounds: {
    /** An index into `players`. */
    winner: number | null;
    /** The first player's chance to win, at each whole second. */
    chance: number[];
    /** `turningPoint` is a piece, counted from 1. */
    players: { accuracy: number | null; turningPoint: number | null; moves: ReviewedMove[] }[];
  }[];
  /** Sentences that say what is left out, and why. */
  notes: string[];
}

/** Goes over a replay, a link to one, or the text of a TETR.IO file. */
export function review(game: string): Review;
