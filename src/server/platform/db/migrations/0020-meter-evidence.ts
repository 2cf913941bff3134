import type { Schema } from './schema';

/** A reading says whether its register had another label, and an order keeps the figures behind its flags. */
export async function meterEvidence({ run }: Schema): Promise<void> {
  await run(`
    alter table readings add column elsewhere bigint not null default 0;
    alter table orders add column "flagFigures" text`);
}
