// Checks the import rules of .dependency-cruiser.cjs, and those of layout-rules.mjs on the same graph.
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderCycles, foldersOfNoFeature, foreignWrites, routesWithSql } from './layout-rules.mjs';
import { main, ROOT, readJson, run, say, tool } from './shell.mjs';

const isProduct = (path) => /^src\/.*\.tsx?$/.test(path) && !/\.test\.|^src\/server\/testing\//.test(path);

main(async () => {
  const cruise = [...tool('dependency-cruiser', 'depcruise'), 'src', '--output-type', 'json'];
  const graph = join(ROOT, '.cache', 'imports.json');
  mkdirSync(dirname(graph), { recursive: true });
  if ((await run([...cruise, '--output-to', graph])).code !== 0) return 1;
  const { modules, summary } = readJson(graph);

  const files = modules.filter(({ source }) => isProduct(source));
  const paths = files.map(({ source }) => source);
  const imports = files.flatMap(({ source, dependencies }) =>
    dependencies.filter(({ resolved }) => isProduct(resolved)).map(({ resolved }) => [source, resolved]),
  );
  const server = paths.filter((path) => path.startsWith('src/server/'));
  const sources = Object.fromEntries(server.map((path) => [path, readFileSync(join(ROOT, path), 'utf8')]));
  const faults = [
    ...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`),
    ...folderCycles(imports),
    ...foldersOfNoFeature(paths, readJson(ROOT, 'src/features.json')),
    ...foreignWrites(sources),
    ...routesWithSql(sources),
  ];
  for (const fault of faults) say(fault);
  return faults.length ? 1 : 0;
});
