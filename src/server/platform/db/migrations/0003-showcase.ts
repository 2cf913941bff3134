import type { Schema } from './schema';

export async function showcaseTables(schema: Schema): Promise<void> {
  const editable = `id ${schema.id}, version integer not null default 1, "createdAtMs" bigint not null`;
  await schema.run(`
    create table samples (
      ${editable},
      uuid text not null,
      title text not null,
      "titleEn" text,
      description text,
      "descriptionEn" text,
      author text not null,
      "authorEn" text,
      status text not null,
      "imageNo" integer not null,
      recommended integer not null,
      "pageViews" integer not null,
      percent integer not null,
      rate integer not null,
      percentage integer not null
    );

    create table "sampleWorkflows" (
      ${editable},
      name text not null,
      "nameEn" text,
      graph text not null,
      "graphEn" text
    )
  `);
}
