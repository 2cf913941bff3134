import type { Compilable, CompiledQuery } from 'kysely';
import type { Db } from './database';
import { isPostgres } from './postgres';
import { reportQuery } from './watch-writes';

/** Stands in for a value while its query is compiled. No stored text has a NUL. */
const MARK = '\0';

interface Shape<Row> {
  isForPostgres: boolean;
  names: string[];
  query: CompiledQuery<Row>;
  /** For each parameter, the field of the values that fills it, or undefined for a constant. */
  fields: (string | undefined)[];
}

/**
 * Compiles a query once. It is meant for the queries that every pile's connection and charge run, where building the
 * SQL costs more than running it.
 * `build` is called once for each set of field names, with stand-ins: it must use the values only as parameters.
 * Give a limit as `sql.lit`: SQLite plans a statement anew each time that its limit is bound.
 */
export function precompiled<Values extends object, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): (db: Db, values: Values) => Promise<Row[]> {
  const shapes: Shape<Row>[] = [];

  function shapeFor(db: Db, names: string[]): Shape<Row> {
    const isForPostgres = isPostgres(db);
    const known = shapes.find((shape) => shape.isForPostgres === isForPostgres && areSame(shape.names, names));
    if (known) return known;
    const query = build(db, Object.fromEntries(names.map((name) => [name, MARK + name])) as Values).compile();

    const fields = query.parameters.map((parameter) => names.find((name) => parameter === MARK + name));
    const shape = { isForPostgres, names, query, fields };
    shapes.push(shape);
    return shape;
  }

  return async (db, values) => {
    const given = values as Record<string, unknown>;
    const names = Object.keys(given).filter((name) => given[name] !== undefined);
    const { query, fields } = shapeFor(db, names);
    const parameters = fields.map((field, at) => (field === undefined ? query.parameters[at] : given[field]));
    reportQuery(db, query.query);
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

function areSame(some: string[], others: string[]): boolean {
  return some.length === others.length && some.every((name, at) => name === others[at]);
}
