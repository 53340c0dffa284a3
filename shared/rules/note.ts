import type { Square } from '../maze/square.ts';

/** A square's colour and label from now on. With neither, the square is wiped. */
export interface NotedSquare extends Square {
  readonly color?: string;
  readonly text?: string;
}

/** A bot's own debug drawing. */
export interface Drawing {
  readonly text?: string;
  /** Wipes every square before `squares` are drawn. */
  readonly clear?: boolean;
  readonly squares?: readonly NotedSquare[];
}

export interface Note extends Drawing {
  /** The moves that the bot had made when it drew this. */
  readonly move: number;
}

/** A run's notes, up to its allowance. */
export class Notebook {
  readonly #mostBytes: number;
  #bytes: number;
  #fresh: Note[] = [];

  constructor(mostBytes: number, usedBytes = 0) {
    this.#mostBytes = mostBytes;
    this.#bytes = usedBytes;
  }

  /** Past the allowance once a note has been dropped, which is how the warning is given only once. */
  get bytes(): number {
    return this.#bytes;
  }

  /** Returns a warning for the first note that does not fit; that one and all later ones are dropped. */
  add(note: Note): string | undefined {
    if (this.#bytes > this.#mostBytes) return undefined;
    this.#bytes += new TextEncoder().encode(JSON.stringify(note)).length;
    if (this.#bytes > this.#mostBytes) {
      return `This run's notes are past the limit of ${this.#mostBytes} bytes. The rest are dropped.`;
    }
    this.#fresh.push(note);
    return undefined;
  }

  /** The notes added since the last call. */
  take(): Note[] {
    const notes = this.#fresh;
    this.#fresh = [];
    return notes;
  }
}
