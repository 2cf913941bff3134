import type { Db } from './database';

/** A named fact about this installation, such as a set of rules or a key pair. Its feature gives it a type. */
export interface Fact<Value> {
  read(db: Db): Promise<Value | undefined>;
  write(tx: Db, value: Value): Promise<void>;
  /** Leaves a stored value as it is, and returns whether it wrote. Of several nodes that try, only one does. */
  writeIfAbsent(tx: Db, value: Value): Promise<boolean>;
}

/** A fact that is stored as it is. */
export function textFact(name: string): Fact<string> {
  return {
    read: async (db) =>
      (await db.selectFrom('installation').select('value').where('name', '=', name).executeTakeFirst())?.value,
    async write(tx, value) {
      const insert = tx.insertInto('installation').values({ name, value });
      await insert.onConflict((conflict) => conflict.column('name').doUpdateSet({ value })).execute();
    },
    async writeIfAbsent(tx, value) {
      const insert = tx
        .insertInto('installation')
        .values({ name, value })
        .onConflict((conflict) => conflict.doNothing());
      return (await insert.returning('name').executeTakeFirst()) !== undefined;
    },
  };
}

export function jsonFact<Value>(name: string): Fact<Value> {
  const text = textFact(name);
  return {
    read: async (db) => JSON.parse((await text.read(db)) ?? 'null') ?? undefined,
    write: (tx, value) => text.write(tx, JSON.stringify(value)),
    writeIfAbsent: (tx, value) => text.writeIfAbsent(tx, JSON.stringify(value)),
  };
}
