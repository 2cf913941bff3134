/** OCPP-J framing, which 1.6 and 2.0.1 share. */
export type Frame =
  | { kind: 'call'; id: string; action: string; payload: unknown }
  | { kind: 'result'; id: string; payload: unknown }
  | { kind: 'error'; id: string; code: string; description: string };

/** `id` is set when the text is a call whose id can still be read, so that it can be answered. */
export type Undecodable = { kind: 'unreadable' | 'unknownType' | 'tooManyParts'; id: string | undefined };

const [CALL, RESULT, ERROR] = [2, 3, 4];

/** The standard says 36. Longer ids are answered too, within reason. */
const MAX_ID_LENGTH = 128;
const CALL_OPENING = /^\s{0,9}\[\s{0,9}2\s{0,9},\s{0,9}"([^"\\]{1,128})"/;

/** A frame costs by its parts, not its bytes. A whole MiB of the shortest real readings stays below these. */
export const MAX_PARTS = { items: 50_000, fields: 100_000, depth: 500 };

export function encodeFrame(frame: Frame): string {
  if (frame.kind === 'call') return JSON.stringify([CALL, frame.id, frame.action, frame.payload]);
  if (frame.kind === 'result') return JSON.stringify([RESULT, frame.id, frame.payload]);
  return JSON.stringify([ERROR, frame.id, frame.code, frame.description, {}]);
}

export function decodeFrame(text: string): Frame | Undecodable {
  if (hasTooManyParts(text)) return { kind: 'tooManyParts', id: CALL_OPENING.exec(text)?.[1] };
  const parts = parseArray(text);
  if (!parts) return { kind: 'unreadable', id: CALL_OPENING.exec(text)?.[1] };

  const [type, rawId, third, fourth] = parts;
  const id = typeof rawId === 'number' ? String(rawId) : rawId;
  if (typeof id !== 'string' || id.length > MAX_ID_LENGTH) return { kind: 'unreadable', id: undefined };

  switch (type) {
    case CALL:
      if (typeof third !== 'string') return { kind: 'unreadable', id };
      return { kind: 'call', id, action: third, payload: fourth ?? {} };
    case RESULT:
      return { kind: 'result', id, payload: third ?? {} };
    case ERROR:
      return { kind: 'error', id, code: textOr(third, 'GenericError'), description: textOr(fourth, '') };
    default:
      return { kind: 'unknownType', id };
  }
}

/** Counts without parsing, because parsing such a frame is already the harm. */
function hasTooManyParts(text: string): boolean {
  if (text.length <= 2 * MAX_PARTS.depth) return false;
  const open: string[] = [];
  let [items, fields, isInString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (isInString) {
      if (char === '\\') at++;
      else if (char === '"') isInString = false;
      continue;
    }
    if (char === '"') isInString = true;
    else if (char === ':') fields++;
    else if (char === '[' || char === '{') open.push(char);
    else if (char === ']' || char === '}') open.pop();
    if (char === '[' || (char === ',' && open.at(-1) === '[')) items++;
    if (items > MAX_PARTS.items || fields > MAX_PARTS.fields || open.length > MAX_PARTS.depth) return true;
  }
  return false;
}

function parseArray(text: string): unknown[] | undefined {
  try {
    // Some firmware sends its whole buffer, NUL padding included.
    const value: unknown = JSON.parse(text.includes('\0') ? text.replaceAll('\0', '') : text);
    return Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function textOr(value: unknown, fallback: string): string {
  return typeof value === 'string' ? value : fallback;
}
