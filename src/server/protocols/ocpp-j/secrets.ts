import { SECRET_SETTING, withoutCredentials } from '../../../contract/commands/maintenance-requests';

const HIDDEN = '****';
const VALUE_FIELDS = ['value', 'attributeValue'];
const MAY_HOLD_SECRET = new RegExp(`${SECRET_SETTING.source}|:\\\\?/\\\\?/`, 'i');

function namesASecret(object: { key?: unknown; variable?: { name?: unknown } }): boolean {
  return [object.key, object.variable?.name].some((name) => typeof name === 'string' && SECRET_SETTING.test(name));
}

function mask(value: unknown, isSecret: boolean, found: string[]): unknown {
  if (typeof value === 'string') return withoutCredentials(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mask(item, isSecret, found));
  const hides = isSecret || namesASecret(value);
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => {
      if (!hides || !VALUE_FIELDS.includes(name)) return [name, mask(inner, hides, found)];
      found.push(String(inner));
      return [name, HIDDEN];
    }),
  );
}

/** JSON as the message log may keep it: with no keys, and no passwords in addresses. The keys are added to `found`. */
export function withoutSecrets(json: string, found: string[] = []): string {
  if (!MAY_HOLD_SECRET.test(json)) return json;
  try {
    return JSON.stringify(mask(JSON.parse(json.replaceAll('\0', '')), false, found));
  } catch {
    return HIDDEN;
  }
}

/** Hides secrets in a reply, because some piles quote what they were sent when they refuse it. */
export function withoutEchoes(text: string, secrets: string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}
