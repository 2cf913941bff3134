import { type Circuit, type Clock, roomAt } from './circuits';
import { CELL_MS, type Grid } from './limits';

export interface Draw {
  lines: number[];
  guns: number;
}

/** What is left on each line in each cell, once all that the piles may be allowed is taken off. */
export class Budget {
  private constructor(private readonly left: Int32Array[]) {}

  /** Only leases can keep to a timed cap, so caps are left out from `cappedCells` on. */
  static of(circuits: Circuit[], { startMs, cells }: Grid, clock: Clock, cappedCells: number): Budget {
    const lineOf = (circuit: Circuit, phase: number): Int32Array => {
      const [line, uncapped] = [new Int32Array(cells), { ...circuit, caps: [] }];
      for (let cell = 0; cell < cells; cell++)
        line[cell] = roomAt(cell < cappedCells ? circuit : uncapped, phase, startMs + cell * CELL_MS, clock);
      return line;
    };
    return new Budget(circuits.flatMap((circuit) => [0, 1, 2].map((phase) => lineOf(circuit, phase))));
  }

  copy(): Budget {
    return new Budget(this.left.map((line) => line.slice()));
  }

  /** Counts a pile with one envelope in place of another. */
  swap({ lines, guns }: Draw, before: Int16Array | undefined, after: Int16Array): void {
    for (const line of lines) {
      const left = this.left[line] as Int32Array;
      for (let cell = 0; cell < after.length; cell++)
        left[cell] = (left[cell] ?? 0) - ((after[cell] ?? 0) - (before?.[cell] ?? 0)) * guns;
    }
  }

  /** Whether that would fit in every cell where it gives more than `sure`. */
  allows({ lines, guns }: Draw, before: Int16Array, after: Int16Array, sure: Int16Array | undefined): boolean {
    return after.every(
      (amps, cell) =>
        amps <= (sure?.[cell] ?? 0) ||
        lines.every((line) => (this.left[line]?.[cell] ?? 0) >= (amps - (before[cell] ?? 0)) * guns),
    );
  }

  /** Whether, in the first `cells`, a pile has more than `amps` while one of its lines is over. */
  isInTheWay({ lines }: Draw, envelope: Int16Array, amps: number, cells: number): boolean {
    for (let cell = 0; cell < cells; cell++)
      if ((envelope[cell] ?? 0) > amps && lines.some((line) => (this.left[line]?.[cell] ?? 0) < 0)) return true;
    return false;
  }

  /** By line, the least that is left in the first `cells`. */
  leastIn(cells: number): number[] {
    return this.left.map((line) => Math.min(...line.subarray(0, cells)));
  }

  /** The first cell after `from` in which a line has less than in all before it. */
  firstDropAfter(from: number): number | undefined {
    const least = this.leastIn(from + 1);
    const cells = this.left
      .map((line, index) => line.findIndex((amps) => amps < (least[index] ?? 0)))
      .filter((cell) => cell > 0);
    return cells.length ? Math.min(...cells) : undefined;
  }
}
