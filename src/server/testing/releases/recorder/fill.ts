import { OAuth2Server } from 'oauth2-mock-server';
import type { ApiDocument } from '../api-breaks';
import { startReceiver } from '../receiver';
import type { Secrets } from '../recording';
import type { Question } from '../replies';
import { signedIn } from './caller';
import { fillFleet, fillOrders, leaveChargesOpen } from './fill-charging';
import { fillFieldWork } from './fill-field-work';
import { fillOffice, PASSWORDS } from './fill-office';
import { fillAlarms, fillOperations, WEBHOOK_SECRET } from './fill-operations';
import { questionsFor } from './questions';
import { type Release, whileServing } from './release-process';

/** Has a release fill its new store, through its API and its pile sockets alone, and stops it. */
export async function fill(release: Release): Promise<Secrets & { document: ApiDocument; questions: Question[] }> {
  const receiver = await startReceiver();
  const provider = new OAuth2Server();
  await provider.issuer.keys.generate('RS256');
  await provider.start(0, '127.0.0.1');
  provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
  // Settings are not stored, so a server that opens the store later calls neither of these addresses.
  const env = {
    ...release.env,
    ADMIN_PASSWORD: PASSWORDS.admin,
    YKC_PORT: '0',
    PHONE_CODE_WEBHOOK: `${receiver.url}/codes`,
    OIDC_ISSUER: provider.issuer.url,
    OIDC_CLIENT_ID: 'homepile',
  };
  try {
    return await whileServing({ ...release, env }, async (server) => {
      const document = (await (await fetch(`${server.url}/api/openapi.json`)).json()) as ApiDocument;
      const admin = await signedIn(server.url, 'admin', PASSWORDS.admin);
      const { departmentId, fitterId, ...secrets } = await fillOffice(server.url, admin);
      const fleet = await fillFleet(server, admin, departmentId);
      await fillOrders(release, server, admin, fleet);
      await fillOperations(server, admin, fleet);
      await fillFieldWork(admin, fleet, { departmentId, fitterId });
      await fillAlarms(admin, fleet, receiver, fitterId);
      const questions = await questionsFor(admin, document);
      const openCharges = await leaveChargesOpen(admin, fleet);
      questions.push(
        ...openCharges.map(({ order }) => ({ user: 'admin', path: `/api/order/getDetail?id=${order.id}` })),
      );
      return { ...secrets, webhookSecret: WEBHOOK_SECRET, openCharges, document, questions };
    });
  } finally {
    receiver.close();
    await provider.stop();
  }
}
