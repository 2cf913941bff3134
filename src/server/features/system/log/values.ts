import { minuteText } from '../../../../calendar/business-time';
import { permissionNameIn } from '../../../../contract/accounts/permission-names';
import { roleNamesIn } from '../../../../contract/accounts/role-names';
import type { CommandAction } from '../../../../contract/commands/commands';
import { ACTIONS } from '../../../../contract/commands/commands';
import type { Trigger } from '../../../../contract/commands/maintenance-requests';
import { planWords, RESET_MODE_NAMES, TRIGGER_NAMES } from '../../../../contract/commands/request-words';
import type { SchedulePlan } from '../../../../contract/commands/schedule-plan';
import type { Permission } from '../../../../contract/kernel/access';
import { PERMISSIONS } from '../../../../contract/kernel/access';
import { fieldNameIn } from '../../../../contract/kernel/field-words';
import type { Language } from '../../../../contract/kernel/text';
import { BAND_NAMES } from '../../../../contract/tariffs/band-names';
import { fenToYuan } from '../../../../pricing/money';
import type { Period, Rates } from '../../../../pricing/tariff';
import type { View } from '../../../kernel/view';
import { divisionName } from '../../regions/divisions';

const SWITCHES = [
  'disabled',
  'limitedToDepartment',
  'plugAndCharge',
  'clockIsUtc',
  'enabled',
  'criticalOnly',
  'isDefault',
  'takesWork',
  'skipVinCheck',
];

const isPermission = (name: string): name is Permission => (PERMISSIONS as readonly string[]).includes(name);
const eachOf = (list: string, say: (item: string) => string): string => list.split(', ').map(say).join(', ');

function ratesWords({ periods, seasons, tiers }: Rates, language: Language): string {
  const priceWords = (day: Period[]): string =>
    day
      .map(
        ({ band, from, to, price, serviceFee }) =>
          `${BAND_NAMES[band][language]} ${from}–${to} ${price}${Number(serviceFee) ? ` + ${serviceFee}` : ''}`,
      )
      .join(', ');
  const steps = tiers?.steps.map(({ aboveKwh, extra }) => `> ${aboveKwh} kWh + ${extra}`).join(', ');
  return [
    priceWords(periods),
    ...(seasons ?? []).map((season) => `${season.from}–${season.to}: ${priceWords(season.periods)}`),
    steps,
  ]
    .filter(Boolean)
    .join('; ');
}

/** Undefined for a value that was cut short, or is of an earlier shape. */
function fromJson<Value>(text: string, say: (value: Value) => string): string | undefined {
  try {
    return say(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function wordsFor(field: string, value: string, { language, zone }: View): string | undefined {
  if (value === 'true' || (value === '1' && SWITCHES.includes(field))) return { zh: '是', en: 'Yes' }[language];
  if (value === 'false' || (value === '0' && SWITCHES.includes(field))) return { zh: '否', en: 'No' }[language];
  if (/^-?\d+$/.test(value)) {
    if (field.endsWith('AtMs') || field.endsWith('fromMs')) return minuteText(Number(value), zone);
    if (field.endsWith('Fen') || field === 'fenPerMetre') return `¥${fenToYuan(Number(value))}`;
    if (field.endsWith('Wh')) return `${Number(value) / 1000} kWh`;
    if (field === 'ratedW') return `${Number(value) / 1000} kW`;
  }
  if (field.endsWith('At') && Date.parse(value)) return minuteText(Date.parse(value), zone);
  switch (field) {
    case 'regionCode':
      return divisionName(value);
    case 'territory':
      return eachOf(value, divisionName);
    case 'roles':
    case 'secondFactorRoles':
      return roleNamesIn(language, value.split(', '));
    case 'permissions':
      return eachOf(value, (name) => (isPermission(name) ? permissionNameIn(language, name) : name));
    case 'filters':
      return eachOf(value, (name) => fieldNameIn(language, name));
    case 'action':
      return ACTIONS[value as CommandAction]?.name[language];
    case 'mode':
      return RESET_MODE_NAMES[value as 'idle']?.[language];
    case 'message':
      return TRIGGER_NAMES[value as Trigger]?.[language];
    case 'plan':
      return fromJson<SchedulePlan>(value, (plan) => planWords(plan, language));
    case 'rates':
      return fromJson<Rates>(value, (rates) => ratesWords(rates, language));
    default:
      return undefined;
  }
}

/** A logged value as people read it: units, places and permissions in words. */
export function valueText(field: string, value: string, view: View): string {
  return wordsFor(field, value, view) || value;
}
