// What tools/pack-embed.js gives the element: the module of src/embed/, its bytes, the style and the strings.

declare module "fourfall:engine" {
  export function initSync(source: { module: WebAssembly.Module }): void;

  export class Embedded {
    /** It throws the key of a string. */
    constructor(text: string, stage: HTMLElement);
    /** `now` is in milliseconds. The number is a step, an index, or for "try" a seed. */
    command(name: Command, number: number, now: number): void;
    /** Says whether the key has a use. */
    key(code: string, isDown: boolean, now: number): boolean;
    draw(now: number): View;
    free(): void;
  }

  export type Command =
    "seek" | "chapter" | "branch" | "play" | "try" | "stop" | "release" | "wake";

  export interface View {
    /** Milliseconds until "wake" is due. There is none at rest. */
    wait?: number;
    unit: "page" | "step" | "piece";
    first: number;
    last: number;
    step: number;
    isPlaying: boolean;
    canTry: boolean;
    trial?: "playing" | "met" | "failed";
    /** The hold, the queue, and then each row from the top, as the `board` option has it. */
    signs: string[];
    /** A replay's, in milliseconds. */
    clock?: number;
    goal?: string;
    goalCount?: number;
    piecesLeft?: number;

    /** The rest are missing in a replay. */
    isCutShort?: boolean;
    linesOfWords?: number;
    /** Its letters, if it is longer than the board shows. */
    queue?: string;
    title?: string;
    comment?: string;
    chapters?: string[];
    chapter?: number;
    branches?: string[];
    branch?: number;
    /** The step's own, and what it clears. A spin is 1 for a mini, and 2 for a full one. */
    piece?: string;
    rows?: number;
    spin?: number;
    isPerfect?: boolean;
  }
}

declare module "fourfall:parts" {
  /** Gzipped, in Base64. */
  export const packedEngine: string;
  export const style: string;
  /** By language tag. */
  export const strings: Record<string, Record<string, string>>;
}
