import { type Deviation, deviations } from './deviations';
import { plainNumber, plainTimestamp } from './spellings';

/**
 * Reads a message leniently. Real piles break the schemas, so each getter takes what it can,
 * gives null for what it cannot, and notes the deviation. A bad field never gets a message refused.
 */
export interface Fields<Name extends string = string> {
  /** Notes any of these that is absent. */
  expect(...names: Name[]): void;
  /** `standardLength` is the schema's limit. Longer text is kept, within reason. */
  text(name: Name, standardLength: number): string | null;
  /** One of `options`, whatever its letter case. */
  oneOf<Option extends string>(name: Name, options: readonly Option[]): Option | null;
  integer(name: Name): number | null;
  /**
   * A decimal times ten to the `power`, rounded to a whole number. `type` is how the standard writes it, and `isKilo`
   * says that it is in kWh or kW.
   */
  scaled(name: Name, power: number, type: 'number' | 'string', isKilo?: boolean): number | null;
  instant(name: Name): number | null;
  list(name: Name): Fields[];
  /** An absent object reads as one with no fields. */
  object(name: Name): Fields;
  flag(name: Name): boolean | null;
  has(name: Name): boolean;
}

export interface ReadingContext {
  parseTime(text: string): number | undefined;
  note(deviation: Deviation): void;
}

const MAX_TEXT = 255;
/** For the fields that the standard lets be longer than that, such as a setting's value. */
const MAX_LONG_TEXT = 2500;
/** No meter reads higher than this, and beyond it sums would leave the integers that a double holds exactly. */
const MAX_SCALED = 1e15;
const HALF_CHARACTER = /\p{Surrogate}/gu;
const WHOLE = /^\d{1,15}$/;
const DECIMAL = /^([+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30}))(?:e([+-]?\d{1,3}))?$/i;
const ZONE_AT_END = /(Z|UTC|GMT|:\d\d(\.\d+)? ?[+-]\d\d:?(\d\d)?)$/i;

export function fieldsOf(payload: unknown, context: ReadingContext, known?: readonly string[]): Fields {
  const values = isObject(payload) ? payload : {};
  for (const name of known ? Object.keys(values) : []) {
    if (!known?.includes(name)) context.note(deviations.unknownField(name.slice(0, 50)));
    else if (values[name] === null) context.note(deviations.isNull(name));
  }
  return new FieldReader(values, context);
}

/** A class, because each message needs several, and making their methods anew cost more than using them. */
class FieldReader implements Fields {
  constructor(
    private readonly values: Record<string, unknown>,
    private readonly context: ReadingContext,
  ) {}

  private unreadable(name: string): null {
    this.context.note(deviations.unreadable(name));
    return null;
  }

  /** A field's text, whether it came as a string or as a number. */
  private scalar(name: string, type: 'number' | 'string'): string | null {
    const value = this.values[name];
    if (value === undefined || value === null) return null;
    if (typeof value !== 'string' && typeof value !== 'number') return this.unreadable(name);
    if (typeof value !== type) this.context.note(deviations.wrongType(name));
    const text = String(value);
    if (!text.includes('\0')) return text.trim() || null;
    this.context.note(deviations.hasNul(name));
    return text.replaceAll('\0', '').trim() || null;
  }

  scaled(name: string, power: number, type: 'number' | 'string', isKilo = false): number | null {
    const text = this.scalar(name, type);
    if (text === null) return null;
    let value = WHOLE.test(text) && power >= 0 ? Number(text) * 10 ** power : withPointMoved(text, power);
    if (Number.isNaN(value) && text.length <= MAX_TEXT) {
      const { digits, shift } = plainNumber(text, isKilo);
      value = withPointMoved(digits, power + shift);
      if (!Number.isNaN(value)) this.context.note(deviations.oddlyWritten(name));
    }
    return Math.abs(value) <= MAX_SCALED ? value : this.unreadable(name);
  }

  integer(name: string): number | null {
    return this.scaled(name, 0, 'number');
  }

  expect(...names: string[]): void {
    for (const name of names) if (this.values[name] === undefined) this.context.note(deviations.missing(name));
  }

  text(name: string, standardLength: number): string | null {
    const text = this.scalar(name, 'string');
    if (text && text.length > standardLength) this.context.note(deviations.tooLong(name));
    // Half a character, sent so or left by the cut, would make PostgreSQL refuse the rows that travel with it as JSON.
    return (
      text?.slice(0, standardLength > MAX_TEXT ? MAX_LONG_TEXT : MAX_TEXT).replace(HALF_CHARACTER, '\uFFFD') ?? null
    );
  }

  oneOf<Option extends string>(name: string, options: readonly Option[]): Option | null {
    const text = this.scalar(name, 'string')?.toLowerCase();
    if (text === undefined) return null;
    return options.find((option) => option.toLowerCase() === text) ?? this.unreadable(name);
  }

  instant(name: string): number | null {
    const text = this.scalar(name, 'string')?.slice(0, MAX_TEXT);
    if (text === undefined) return null;
    const atMs = this.context.parseTime(text);
    if (atMs === undefined) return this.oddInstant(name, text);
    if (!text.endsWith('Z') && !ZONE_AT_END.test(text)) this.context.note(deviations.noZone(name));
    return atMs;
  }

  private oddInstant(name: string, text: string): number | null {
    const atMs = this.context.parseTime(plainTimestamp(text) ?? '');
    if (atMs === undefined) return this.unreadable(name);
    this.context.note(deviations.oddlyWritten(name));
    return atMs;
  }

  has(name: string): boolean {
    return this.values[name] !== undefined && this.values[name] !== null;
  }

  flag(name: string): boolean | null {
    const value = this.values[name];
    const text = typeof value === 'object' ? '' : String(value).toLowerCase();
    if (text === 'true' || text === '1') return true;
    return text === 'false' || text === '0' ? false : null;
  }

  object(name: string): Fields {
    const value = this.values[name] ?? {};
    if (!isObject(value)) this.context.note(deviations.wrongType(name));
    return fieldsOf(Array.isArray(value) ? value[0] : value, this.context);
  }

  list(name: string): Fields[] {
    const value = this.values[name];
    if (value === undefined || value === null) return [];
    if (!Array.isArray(value)) this.context.note(deviations.wrongType(name));
    const items: unknown[] = Array.isArray(value) ? value : [value];
    return items.filter(isObject).map((item) => new FieldReader(item, this.context));
  }
}

/** Moving the point in the text avoids the error of multiplying floats. */
function withPointMoved(text: string, power: number): number {
  const [, digits, exponent = '0'] = DECIMAL.exec(text) ?? [];
  return Math.round(Number(`${digits}e${Number(exponent) + power}`));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
