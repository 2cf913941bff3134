import type { OCPP20 } from 'typed-ocpp';
import { handle, outcomeOf, type Peer } from '../ocpp-j/dialect';
import type { Fields } from '../ocpp-j/fields';
import { maintenanceOutcome } from '../ocpp-j/maintenance';
import type { CommandOutcome } from '../port';

type Address = Pick<OCPP20.SetVariablesRequest['setVariableData'][number], 'component' | 'variable'>;

/** A variable's name as operators see and type it: `Component(instance):evse:connector.Variable(instance)`. */
const NAME =
  /^([^.():]{1,50})(?:\(([^()]{1,50})\))?(?::(\d{1,4})(?::(\d{1,4}))?)?\.([^()]{1,50})(?:\(([^()]{1,50})\))?$/;

function addressOf(name: string): Address | undefined {
  const [, component, instance, evse, plug, variable, variableInstance] = NAME.exec(name) ?? [];
  if (!component || !variable) return undefined;
  const place = evse ? { id: Number(evse), connectorId: plug ? Number(plug) : undefined } : undefined;
  return {
    component: { name: component, instance, evse: place },
    variable: { name: variable, instance: variableInstance },
  };
}

function nameOf(entry: Fields): string {
  const [component, variable] = [entry.object('component'), entry.object('variable')];
  const named = (part: Fields): string => {
    const instance = part.text('instance', 50);
    return `${part.text('name', 50) ?? ''}${instance ? `(${instance})` : ''}`;
  };
  const evse = component.object('evse');
  const place = [evse.integer('id'), evse.integer('connectorId')].flatMap((id) => (id === null ? [] : `:${id}`));
  return `${named(component)}${place.join('')}.${named(variable)}`;
}

export async function setVariable(pile: Peer, name: string, attributeValue: string): Promise<CommandOutcome> {
  const address = addressOf(name);
  if (!address) {
    return {
      status: 'rejected',
      problem: {
        zh: 'OCPP 2.0.1 的参数名应写作“组件.变量”，如 OCPPCommCtrlr.HeartbeatInterval',
        en: 'In OCPP 2.0.1 a name is Component.Variable, such as OCPPCommCtrlr.HeartbeatInterval',
      },
    };
  }
  const request: OCPP20.SetVariablesRequest = { setVariableData: [{ ...address, attributeValue }] };
  const answer = await pile.call('SetVariables', request);
  if (answer.kind !== 'result') return outcomeOf(answer);
  const [result] = answer.fields.list('setVariableResult');
  if (!result) return { status: 'unknown' };
  // The verdict is in the result's own field, where other calls have a plain `status`.
  return maintenanceOutcome({ kind: 'result', fields: { ...result, text: () => result.text('attributeStatus', 50) } });
}

/** Reads one variable, as a pile may take only one in a message. Empty when the pile does not say. */
export async function getVariable(pile: Peer, name: string): Promise<string> {
  const answer = await pile.call('GetVariables', { getVariableData: [addressOf(name)] });
  const [result] = answer.kind === 'result' ? answer.fields.list('getVariableResult') : [];
  return result?.text('attributeValue', 2500) ?? '';
}

export async function getCount(pile: Peer, name: string): Promise<number | null> {
  const value = await getVariable(pile, name);
  return /^\d+$/.test(value) ? Number(value) : null;
}

/** A report comes in pages, and each is stored as it comes. */
export const notifyReport = handle<OCPP20.NotifyReportRequest, OCPP20.NotifyReportResponse>(
  ['requestId', 'generatedAt', 'reportData', 'tbc', 'seqNo'],
  async (pile, message) => {
    message.expect('requestId', 'generatedAt', 'seqNo');
    const settings = message.list('reportData').flatMap((entry) => {
      const actual = entry.list('variableAttribute').find((each) => /^(Actual)?$/i.test(each.text('type', 20) ?? ''));
      if (!actual) return [];
      const readOnly = actual.text('mutability', 20)?.toLowerCase() === 'readonly';
      return { name: nameOf(entry), value: actual.text('value', 2500), readOnly };
    });
    await pile.settings(settings);
    return {};
  },
);
