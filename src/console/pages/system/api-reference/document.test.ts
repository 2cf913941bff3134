import { expect, test } from 'vitest';
import { listDepartments } from '../../../../contract/accounts/departments';
import { sendCommand } from '../../../../contract/commands/commands';
import { uploadFile } from '../../../../contract/files/files';
import { openApiDocument } from '../../../../server/http/openapi';
import { exampleOf, fieldsOf, operationsOf } from './document';

const document = JSON.parse(JSON.stringify(openApiDocument([sendCommand, listDepartments, uploadFile])));
const [command, departments, upload] = operationsOf(document);
const rowsOf = (schema) => Object.fromEntries(fieldsOf(document, schema).map((row) => [row.name, row]));

test('an input with several shapes lists the fields of all, and requires only what all do', () => {
  expect(rowsOf(command.input)).toMatchObject({
    code: { isRequired: true },
    action: { isRequired: true, type: expect.stringContaining('"start" | "stop"') },
    plan: { isRequired: false },
  });
  expect(exampleOf(command.input)).toEqual({ code: '', action: 'start' });
});

test('a tree is spelled out once', () => {
  const names = Object.keys(rowsOf(departments.output));
  expect(names.filter((name) => name.endsWith('name'))).toEqual(['list[].name']);
  expect(names).toContain('list[].children');
});

test('each kind of input knows where it goes', () => {
  expect([command, departments, upload].map(({ carrier }) => carrier)).toEqual(['json', 'query', 'multipart']);
});
