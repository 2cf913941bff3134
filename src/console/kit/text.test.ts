import { describe, expect, test } from 'vitest';
import { routeCatalogue } from '../../contract/menus/catalogue';
import { flattenRoutes } from './routes';
import { defineText, setLanguage, type TextHook } from './text';

const modules = import.meta.glob<Record<string, TextHook<string>>>(['../**/text.ts', '../**/*-text.ts'], {
  eager: true,
});
const sources = import.meta.glob<string>(['../**/*.{ts,tsx}', '!../**/*.test.*'], {
  eager: true,
  query: '?raw',
  import: 'default',
});
const hooks = Object.values(modules).flatMap((module) => Object.values(module).filter((value) => value?.wording));

const placeholders = (words: string) => [...new Set(words.match(/{{.+?}}/g))].sort();

describe.each(hooks.map(({ namespace, wording }) => [namespace, wording] as const))('%s', (_, { zh, en }) => {
  test('has the same keys in Chinese and English', () => {
    const english = new Set(Object.keys(en).map((key) => (key in zh ? key : key.replace(/_one$/, ''))));
    expect([...english].sort()).toEqual(Object.keys(zh).sort());
  });

  test('leaves nothing blank, untranslated or without its values', () => {
    for (const [key, chinese] of Object.entries(zh)) {
      const english = en[key] ?? '';
      expect(chinese.trim() && english.trim(), key).toBeTruthy();
      expect(english === chinese && /\p{Script=Han}/u.test(english), `${key} is untranslated`).toBe(false);
      expect(placeholders(english), key).toEqual(placeholders(chinese));
    }
  });
});

test('every declaration of words is found here, under a namespace of its own', () => {
  const declarations = Object.values(sources).flatMap((source) => source.match(/= defineText\(/g) ?? []);
  expect(hooks.length).toBeGreaterThan(0);
  expect(hooks).toHaveLength(declarations.length);
  const names = hooks.map(({ namespace }) => namespace);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test('every route has both titles', () => {
  const lacking = flattenRoutes(routeCatalogue).filter(({ meta }) => !meta.title || !meta.titleEn);
  expect(lacking.map(({ name }) => name)).toEqual([]);
});

test('values stay text, and English has a singular', () => {
  const t = defineText('sample', {
    zh: { piles: '{{count}} 台', hello: '你好 {{name}} {{lng}}' },
    en: { piles: '{{count}} piles', piles_one: 'one pile', hello: 'Hello {{name}} {{lng}}' },
  }).now;
  expect(t('hello', { name: '<b>{{lng}}$t(piles)$&', lng: 'en' })).toBe('你好 <b>{{lng}}$t(piles)$& en');
  setLanguage('en');
  expect([t('piles', { count: 1 }), t('piles', { count: 2 })]).toEqual(['one pile', '2 piles']);
});
