import { Command, Option } from 'commander';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { openApiDocument } from '../../http/openapi';
import { apiBreaks } from './api-breaks';
import { offersIn } from './command-line';
import { missingFrom } from './replies';

const CALL = { method: 'POST', path: '/thing/doEdit', summary: '', access: 'write:pile', returns: z.null() };
const documentOf = (changes) => structuredClone(openApiDocument([{ ...CALL, ...changes }]));
const breaksOf = (before, now) => apiBreaks(documentOf(before), documentOf(now));
const holding = (field) => z.object(field ? { a: field } : {});
const [text, int] = [z.string(), z.int()];
const action = (name, fields) => z.object({ action: z.literal(name), ...fields });
const actions = (...variants) => z.discriminatedUnion('action', variants);
function treeOf(name) {
  const tree = z.object({ name, children: z.lazy(() => z.array(tree)) });
  return tree;
}

test.each([
  ['POST /thing/doEdit is gone', { path: '/thing/save' }],
  ['POST /thing/doEdit is gone', { method: 'GET' }],
  ['access was "write:pile", and is "Admin"', { access: 'Admin' }],
  ['without API keys', { personal: true }],
  ['no longer answers 200', { status: 202 }],
  ['200 is no longer application/json', { download: ['text/csv'] }],
  ['body is no longer application/json', { upload: { maxBytes: 1 } }],
  ['body.a is now required', { input: holding(text) }],
])('a changed call is caught: %s', (words, now) => {
  expect(breaksOf({}, now)).toEqual([expect.stringContaining(words)]);
});

describe.each(['GET', 'POST'])('the input of a %s', (method) => {
  const breaks = (before, now) => breaksOf({ method, input: holding(before) }, { method, input: holding(now) });

  test.each([
    ['a is gone', text, undefined],
    ['a is now required', text.optional(), text],
    ['a is now required', undefined, text],
    ['no longer takes "y"', z.enum(['x', 'y']), z.enum(['x', 'z'])],
    ['no longer takes any string', text, z.enum(['x'])],
    ['no longer takes any string', text, int],
    ['no longer takes any number', z.number(), int],
    ['no longer takes any null', text.nullable(), text],
    ['no longer takes any value', z.unknown(), text],
    ['maxLength was 9, and is 8', text.max(9), text.max(8)],
    ['minLength was not set', text, text.min(1)],
    ['minimum was 0, and is 1', int.min(0), int.min(1)],
    ['maximum was 9, and is 8', int.max(9), int.max(8)],
    ['exclusiveMinimum', z.number().min(0), z.number().positive()],
    ['maxItems', z.array(text), z.array(text).max(5)],
    ['pattern', text, text.regex(/^x/)],
    ['another default', int.default(20), int.default(10)],
    ['refuses unknown fields', z.object({}), z.strictObject({})],
    ['a[].a is gone', z.array(holding(text)), z.array(holding())],
    ['a[]: maxLength', z.record(text, text), z.record(text, text.max(5))],
    ['no longer takes "stop"', actions(action('start'), action('stop')), actions(action('start'), action('go'))],
    [
      'a.n is now required',
      actions(action('start'), action('stop')),
      actions(action('start', { n: int }), action('stop', { m: int.optional() })),
    ],
  ])('is caught: %s', (words, before, now) => {
    expect(breaks(before, now)).toEqual([expect.stringContaining(words)]);
  });

  test.each([
    ['gain an optional field', undefined, text.optional()],
    ['become optional or nullable', text, text.nullish()],
    ['gain a value', z.enum(['x']), z.enum(['x', 'y'])],
    ['become free text', z.enum(['x']), text],
    ['get wider limits', int.min(1).max(5), z.number().min(0)],
    ['gain a variant', actions(action('stop')), actions(action('start', { n: int }), action('stop'))],
  ])('may %s', (_, before, now) => expect(breaks(before, now)).toEqual([]));
});

describe('a reply', () => {
  const breaks = (before, now) => breaksOf({ returns: holding(before) }, { returns: holding(now) });

  test.each([
    ['data.a is gone', text, undefined],
    ['data.a is now optional', text, text.optional()],
    ['data.a may now be null', text, text.nullable()],
    ['data.a may now be string', int, text],
    ['data.a may now be number', int, z.number()],
    ['data.a may now be anything', text, z.unknown()],
    ['no longer gives "y"', z.enum(['x', 'y']), z.enum(['x'])],
    ['format was date', z.iso.date(), z.iso.datetime()],
    ['data.a[].a is gone', z.array(holding(text)).nullable(), z.array(holding()).nullable()],
    ['data.a.name may now be null', treeOf(text), treeOf(text.nullable())],
  ])('is caught: %s', (words, before, now) => {
    expect(breaks(before, now)).toContainEqual(expect.stringContaining(words));
  });

  test.each([
    ['gain a field', undefined, text],
    ['gain a value', z.enum(['x']), z.enum(['x', 'y'])],
    ['always give what it sometimes gave', text.nullish(), text],
    ['hold something where it held nothing', z.null(), holding(int)],
    ['contain itself', treeOf(text), treeOf(text.max(5))],
  ])('may %s', (_, before, now) => expect(breaks(before, now)).toEqual([]));
});

test('a help text gives its arguments, flags, choices and variables, however it wraps', () => {
  const command = new Command('homepile').command('copy').argument('<file>').argument('[name]').option('-f, --force');
  command.addOption(new Option('--kind <name>', 'long words '.repeat(12)).choices(['a', 'b']).env('COPY_KIND'));
  expect(offersIn(command.helpOption(false).helpInformation())).toEqual(
    ['needs 1 arguments', 'takes argument 1', 'takes argument 2', '-f', '--force']
      .concat(['<value>', '"a"', '"b"', 'from COPY_KIND'].map((form) => `--kind ${form}`))
      .map((offer) => `homepile copy ${offer}`),
  );
});

test('a recorded reply may gain fields and items, but not lose, change or reorder them', () => {
  const missing = (list) => missingFrom({ list, more: 1 }, { list: [{ id: 1, note: null }, { id: 2 }] }, 'data');
  expect(missing([{ id: 1, note: null, tag: 'x' }, { id: 3 }, { id: 2 }])).toEqual([]);
  expect(missing([{ id: 1, note: null }])).toEqual(['data.list[1] is gone or out of order']);
  expect(missing([{ id: 2 }, { id: 1, note: null }])).toEqual(['data.list[1] is gone or out of order']);
  expect(missing([{ id: 1 }, { id: 2 }])).toEqual(['data.list[0].note was null, and is undefined']);
  expect(missing([{ id: 1, note: null }, { id: '2' }])).toEqual(['data.list[1].id was 2, and is "2"']);
});
