import { SYSTEM } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import { previewStep } from './preview';
import { beginRun, runStep } from './run';

/** While piles are connected, a repricing rests this many times as long as it worked. */
const REST_FACTOR = 2;
const MAX_REST_MS = 200;

/** Takes a repricing one step further. Returns how long to rest then, or undefined if there was nothing to do. */
export async function stepRepricing(app: App, id: number): Promise<number | undefined> {
  const beganMs = performance.now();
  const repricing = await app.db.selectFrom('repricings').selectAll().where('id', '=', id).executeTakeFirst();
  if (repricing?.status === 'previewing') await previewStep(app, repricing);
  else if (repricing?.status === 'running') await runStep(app, repricing);
  else if (repricing?.status === 'previewed' && repricing.isConfirmed)
    await app.change(SYSTEM, (change) => beginRun(change, id));
  else return undefined;
  return app.connectedPiles() ? Math.min((performance.now() - beganMs) * REST_FACTOR, MAX_REST_MS) : 0;
}
