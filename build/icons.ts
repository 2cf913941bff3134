import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { SHARD_COUNT, shardOf } from '../src/console/kit/icons/shard.ts';

type Icons = Record<string, string>;

function filesUnder(folder: string, extension: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
}

/** Every Remix Icon is a single path on a 24 by 24 grid. */
function readIcons(): Map<string, string> {
  const folder = join(dirname(createRequire(import.meta.url).resolve('remixicon/package.json')), 'icons');
  const pathIn = (file: string): string => / d="([^"]+)"/.exec(readFileSync(file, 'utf8'))?.[1] ?? '';
  return new Map(filesUnder(folder, '.svg').map((file) => [basename(file, '.svg'), pathIn(file)]));
}

/**
 * Ships each icon with the code that names it, since the icon font alone outweighs the login page.
 * The whole set is also split into lazy shards, for names known only at run time.
 */
export function remixIcons(sourceRoot: string): Plugin {
  const consoleRoot = normalizePath(join(sourceRoot, 'console'));
  const all = readIcons();
  const pick = (names: string[]): Icons => Object.fromEntries(names.map((name) => [name, all.get(name) ?? '']));

  function registrationFor(code: string): string {
    const quoted = [...code.matchAll(/['"]([a-z0-9-]+)['"]/g)].map(([, word = '']) => word);
    const names = quoted.filter((word) => all.has(word));
    if (!names.length) return '';
    const store = JSON.stringify(`${consoleRoot}/kit/icons/store.ts`);
    return `\nimport { registerIcons as __icons } from ${store};\n__icons(${JSON.stringify(pick(names))});\n`;
  }

  function virtualModule(name: string): string {
    if (name === 'menu-icons') {
      const menus = filesUnder(join(sourceRoot, 'contract/menus'), '.ts').map((file) => readFileSync(file, 'utf8'));
      return registrationFor(
        menus
          .join('')
          .match(/icon: '.+?'/g)
          ?.join() ?? '',
      );
    }
    if (name === 'icon-shards') {
      const loaders = Array.from({ length: SHARD_COUNT }, (_, shard) => `() => import('virtual:icons-${shard}')`);
      return `export const shards = [${loaders.join()}];`;
    }
    const shard = Number(name.replace('icons-', ''));
    return `export default ${JSON.stringify(pick([...all.keys()].filter((icon) => shardOf(icon) === shard)))};`;
  }

  return {
    name: 'remix-icons',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^virtual:(menu-icons|icon-shards|icons-\d+)$/ },
      handler: (id) => id.replace('virtual:', '\0remix/'),
    },
    load: {
      filter: { id: /^\0remix\// },
      handler: (id) => virtualModule(basename(id)),
    },
    transform: {
      filter: { id: { include: `${consoleRoot}/**/*.{ts,tsx}`, exclude: '**/kit/icons/*' } },
      // Only appending, so the source map still holds.
      handler: (code) => ({ code: code + registrationFor(code), map: null }),
    },
  };
}
