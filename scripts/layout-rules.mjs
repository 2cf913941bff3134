// The rules of the layout that an import checker cannot see. Each function returns its faults, in words.

const WRITES = [
  /\.(?:insertInto|updateTable|deleteFrom)\(\s*'(\w+)/g,
  /\b(?:saveRecord|deleteRecord|scrubColumn|insertRows|upsertRows|updateRows)\([^']*'(\w+)'/g,
  /\b(?:insert into|delete from) "?(\w+)/g,
  /\bupdate "?(\w+)"? set\b/g,
];
const TOUCHES_THE_STORE =
  /\.(?:selectFrom|insertInto|updateTable|deleteFrom)\(|\bsql[`<]|\b(?:commit|saveRecord|deleteRecord)\(/;

/** These copy or create every table. */
const MAY_WRITE_ANY = /^src\/server\/platform\/(backup|db\/migrations)\//;

/** A feature's folder, or a layer such as the kernel. */
const homeOf = (path) => /^src\/server\/(features\/)?[^/]+/.exec(path)?.[0];

/** The tables that a file declares, as the members of an interface whose name ends in `Tables`. */
function tablesDeclaredIn(text) {
  const bodies = [...text.matchAll(/^(?:export )?interface \w*Tables \{\n(.*?)^\}/gms)];
  return bodies.flatMap(([, body]) => [...body.matchAll(/^ {2}(\w+):/gm)].map(([, table]) => table));
}

/** `sources` is the text of each of the server's files, by path. */
export function foreignWrites(sources) {
  const files = Object.entries(sources);
  const homes = new Map(files.flatMap(([path, text]) => tablesDeclaredIn(text).map((table) => [table, homeOf(path)])));
  return files
    .filter(([path]) => !MAY_WRITE_ANY.test(path))
    .flatMap(([path, text]) =>
      WRITES.flatMap((pattern) => [...text.matchAll(pattern)])
        .filter(([, table]) => homes.has(table) && homes.get(table) !== homeOf(path))
        .map(([, table]) => `${path} writes ${table}, which only ${homes.get(table)} may`),
    );
}

export function routesWithSql(sources) {
  return Object.entries(sources)
    .filter(([path, text]) => path.endsWith('routes.ts') && TOUCHES_THE_STORE.test(text))
    .map(([path]) => `${path} touches the store: a route calls one action or query`);
}

/** Cycles between the entries of one folder, where each subfolder counts as one. `imports` are pairs of paths. */
export function folderCycles(imports) {
  const arrows = new Map();
  for (const [from, to] of imports.map((pair) => pair.map((path) => path.split('/')))) {
    const depth = from.findIndex((name, at) => name !== to[at]) + 1;
    const [tail, head] = [from, to].map((names) => names.slice(0, depth).join('/'));
    arrows.set(tail, (arrows.get(tail) ?? new Set()).add(head));
  }
  const [cycles, done] = [[], new Set()];
  function walk(entry, trail) {
    if (trail.includes(entry)) cycles.push([...trail.slice(trail.indexOf(entry)), entry].join(' → '));
    else if (!done.has(entry)) for (const next of arrows.get(entry) ?? []) walk(next, [...trail, entry]);
    done.add(entry);
  }
  for (const entry of arrows.keys()) walk(entry, []);
  return cycles.map((cycle) => `Folders import each other: ${cycle}`);
}

export function foldersOfNoFeature(paths, features) {
  const folders = paths.flatMap(
    (path) => /^src\/(contract|server\/features|console\/pages)\/[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)]
    .filter((folder) => folder !== 'src/contract/kernel' && !features.includes(folder.split('/').at(-1)))
    .map((folder) => `${folder} is not named after a feature in src/features.json`);
}
