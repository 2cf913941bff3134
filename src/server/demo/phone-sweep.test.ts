import { sql } from 'kysely';
import { afterAll, expect, test } from 'vitest';
import { editCard } from '../../contract/owners/cards';
import { editOwner } from '../../contract/owners/owners';
import { withExports } from '../http/exports';
import { at } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { apiRoutes } from '../wiring/routes';
import { seedDemo } from './demo';

// The demo has a record of nearly every kind, which makes it the place to try masking on all of them.
const server = await startTestServer({ demo: true, databaseUrl: undefined });
afterAll(server.close);

const SPELLINGS = ['13912340003', '139.1234.0003', '+86 139-1234-0003', '１３９１２３４０００３', '027-81234003'];
const ANY_SPELLING = /139\D?1234\D?0003|１３９１２３４|81234003/;
/** Free text that the demo leaves empty or writes in Latin letters. The rest is known by its Chinese. */
const FREE_TEXT = /^(name|note|label|description|vendor|model|firmware|decisionReason|gridAccount|fileName)$/;
/** Staff are shown by user name, which may well be a phone. */
const NOT_CUSTOMERS = /_search|^kysely|^(users|roles|installation|dailyTotals|orderCounts|pileSettings)$/;

async function plantPhones() {
  const planted = [];
  await server.app.commit(async (tx) => {
    for (const table of await tx.introspection.getTables()) {
      if (NOT_CUSTOMERS.test(table.name)) continue;
      for (const { name, dataType } of table.columns) {
        if (dataType.toLowerCase() !== 'text') continue;
        const [from, column] = [sql.table(table.name), sql.ref(name)];
        const phone = ` ${SPELLINGS[planted.length % SPELLINGS.length]} `;
        const { rows } = await sql`select distinct ${column} as text from ${from}`.execute(tx);
        const edits = rows.flatMap(({ text }) => {
          const edited = FREE_TEXT.test(name)
            ? `${text ?? ''}${phone}`
            : text?.replace(/\p{Script=Han}/u, `$&${phone}`);
          return edited && edited !== text ? [[text, edited]] : [];
        });
        for (const [text, edited] of edits)
          await sql`update ${from} set ${column} = ${edited} where ${column} is ${text}`.execute(tx);
        if (edits.length) planted.push(`${table.name}.${name}`);
      }
    }
  });
  return planted;
}

test('a phone in any text is in no reply, export or line of the system log', async () => {
  await seedDemo(server.app);
  const { id } = await server.call(editOwner, { name: `王芳${SPELLINGS[0]}`, phone: SPELLINGS[0], note: SPELLINGS[4] });
  await server.call(editCard, { ownerId: id, tag: 'SWEEP', label: SPELLINGS[1] });
  expect(await plantPhones()).toEqual(
    expect.arrayContaining(['piles.name', 'cards.label', 'alarmNotes.text', 'workOrderEvents.note', 'notices.text']),
  );

  const month = at('10:00').slice(0, 7);
  const questions = [1, 2, 7].flatMap((id) => [{ id }, { pileId: id }, { ownerId: id, month }]);
  const [leaking, masking] = [new Set(), new Set()];
  for (const { endpoint } of withExports(apiRoutes(server.app.settings, server.importQueue))) {
    if (
      endpoint.method !== 'GET' ||
      endpoint.access === 'owner' ||
      /^\/(events|expireToken|refreshToken|Login\/logout)$/.test(endpoint.path)
    )
      continue;
    const takes = (question) => Object.keys(question).every((name) => endpoint.input?.shape?.[name]);
    for (const question of [{}, { keyword: '王' }, ...questions].filter(takes)) {
      const url = `${server.url}/api${endpoint.path}?${new URLSearchParams(question)}`;
      const response = await fetch(url, { headers: { authorization: `Bearer ${server.token}` } });
      const text = await response.text();
      expect([200, 400, 404], `${endpoint.path} ${text.slice(0, 200)}`).toContain(response.status);
      if (ANY_SPELLING.test(text)) leaking.add(endpoint.path);
      if (/139\*{4}0003|027\*{4}4003/.test(text)) masking.add(endpoint.path);
    }
  }
  expect([...leaking]).toEqual([]);
  expect([...masking]).toEqual(
    expect.arrayContaining(['/pile/getList', '/order/getList/export', '/systemLog/getList', '/workOrder/getDetail']),
  );
}, 180_000);
