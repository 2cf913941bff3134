import { addDays, dayOf } from '../../calendar/business-time';
import { editRole } from '../../contract/accounts/roles';
import { editClient } from '../../contract/clients/clients';
import type { Terms } from '../../contract/clients/terms';
import { editFirm } from '../../contract/firms/firms';
import { PERMISSIONS } from '../../contract/kernel/access';
import type { Envelope } from '../../contract/kernel/endpoint';
import { vinCheckDigit } from '../../contract/kernel/formats';
import { type Application, sendApplication } from '../../contract/work-orders/applications';
import * as steps from '../../contract/work-orders/work-order-steps';
import { addPhoto } from '../../contract/work-orders/work-orders';
import type { Client, TestServer } from './test-server';

export const PASSING = { earthOhm: 2, leakagePassed: true, trialPassed: true };

export const inDays = (days: number): string => addDays(dayOf(Date.now(), 'Asia/Shanghai'), days);

export function vinOf(serial: number): string {
  const draft = `LGXCE4CB0P${String(serial).padStart(7, '0')}`;
  return `${draft.slice(0, 8)}${vinCheckDigit(draft)}${draft.slice(9)}`;
}

/** An application in Wuhan, whose every detail follows from its number. */
export function applicationOf(serial: number): Application {
  const phone = String(13_500_000_000 + serial);
  return {
    orderCode: `M-${serial}`,
    contactName: `车主${serial}`,
    phone,
    regionCode: '420111',
    address: `珞喻路${serial}号`,
    vin: vinOf(serial),
  };
}

export function sendPhoto(
  client: Client,
  fields: { id: number; slot?: string; uploadKey?: string },
): Promise<Envelope> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, String(value));
  form.set('file', new Blob([Buffer.from('ffd8ffe000104a464946', 'hex')]), 'site.jpg');
  return client.send(addPhoto, form);
}

/** A client, with an account whose role has every tick. */
export async function addMaker(
  server: TestServer,
  name: string,
  terms: Partial<Terms> = {},
): Promise<Client & { id: number }> {
  const { id } = await server.call(editClient, { name, ...terms });
  const role = `Maker${id}`;
  await server.call(editRole, { role, btnRolesCheckedList: [...PERMISSIONS] });
  // The client's from the start: an account that sees everything, even for a moment, is sent notices of everything.
  return { ...(await server.addUser([role], undefined, id)), id };
}

export type TestFirm = Client & { id: number; departmentId: number };

/** A firm, with an account whose role has every tick and is limited to it. */
export async function addFirm(server: TestServer, name: string, territory = ['420100']): Promise<TestFirm> {
  const firm = await server.call(editFirm, { name, territory });
  const role = `Firm${firm.id}`;
  await server.call(editRole, { role, btnRolesCheckedList: [...PERMISSIONS], limitedToDepartment: true });
  return { ...(await server.addUser([role], firm.departmentId)), ...firm };
}

/** An application that the firm has surveyed. */
export async function surveyedBy(
  server: TestServer,
  firm: TestFirm,
  clientId: number,
  serial: number,
): Promise<number> {
  const { id } = await server.call(sendApplication, { ...applicationOf(serial), clientId });
  await server.call(steps.dispatchWorkOrder, { id, departmentId: firm.departmentId, deadline: inDays(7) });
  await firm.call(steps.recordSurvey, { id, supply: 'homeMeter', cableM: 30 });
  return id;
}
