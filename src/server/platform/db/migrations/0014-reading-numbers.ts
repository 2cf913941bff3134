import type { Schema } from './schema';

/** A reading keeps the number of the event that brought it, so that storing it need not rewrite its order. */
export async function readingNumbers({ run }: Schema): Promise<void> {
  await run('alter table readings add column sequence bigint not null default -1');
}
