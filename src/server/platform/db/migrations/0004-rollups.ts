import type { Schema } from './schema';

export async function rollupsTables(schema: Schema): Promise<void> {
  const bands = ['sharp', 'peak', 'flat', 'valley', 'deepValley'].flatMap((band) => [`${band}Wh`, `${band}Fen`]);
  const hours = Array.from({ length: 24 }, (_, hour) => `hour${hour}Wh`);
  const measures = ['orders', 'energyWh', 'amountFen', ...bands, ...hours].map((name) => `"${name}" bigint not null`);
  await schema.run(`
    create table "dailyTotals" (
      day text not null,
      "departmentId" bigint not null,
      province text not null,
      ${measures.join(', ')},
      primary key (day, "departmentId", province)
    ) ${schema.clustered};

    alter table orders add column "rolledUp" text;
  `);
}
