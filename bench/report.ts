import { SCALE } from './scale';

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 50);

export function figure(value: number): string {
  return value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
}

export function detail(text: string): void {
  console.log(`        ${text}`);
}

/** Prints a result against its goal. A miss is printed, but fails nothing: figures depend on the machine. */
export function verdict(what: string, value: number, goal: { atLeast: number } | { atMost: number }): void {
  const isMet = 'atLeast' in goal ? value >= goal.atLeast : value <= goal.atMost;
  const aim = 'atLeast' in goal ? `at least ${goal.atLeast}` : `at most ${goal.atMost}`;
  const outcome = isMet ? 'met    ' : 'MISSED ';
  console.log(`${SCALE < 1 ? 'SCALED ' : outcome} ${what}: ${figure(value)} (goal: ${aim})`);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const beganMs = performance.now();
  await work();
  return performance.now() - beganMs;
}
