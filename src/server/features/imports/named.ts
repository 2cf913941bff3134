import { fieldRefusal } from '../../kernel/refusal';
import type { ImportContext } from './plan';
import { squeeze } from './sheets/grid';

/** The one record that a cell names. */
function onlyOne(field: string, found: { id: number }[]): number {
  if (found[0] && found.length === 1) return found[0].id;
  throw fieldRefusal(
    field,
    found.length ? 'ambiguousName' : 'unknownRecord',
    found.length
      ? { zh: '有多个同名的记录，无法确定是哪一个', en: 'Several have this name, so it cannot be told which is meant' }
      : { zh: '系统中没有这个名称，请先添加', en: 'Nothing has this name: add it first' },
  );
}

/** A department is named alone, or after those above it: "华中/武汉". */
function departmentsNamed({ departments }: ImportContext, typed: string): { id: number }[] {
  const fits = (id: number | null, rest: string): boolean => {
    const department = departments.find((candidate) => candidate.id === id);
    const name = squeeze(department?.name ?? '');
    if (!department || !name || !rest.endsWith(name)) return false;
    return rest === name || fits(department.parentId, rest.slice(0, -name.length));
  };
  const wanted = squeeze(typed);
  return departments.filter(({ id, name }) => wanted.endsWith(squeeze(name)) && fits(id, wanted));
}

export function idOfDepartment(context: ImportContext, typed: string | undefined): number | undefined {
  return typed ? onlyOne('department', departmentsNamed(context, typed)) : undefined;
}

/** The id of the record that a cell names. Undefined for a blank cell. */
export function idNamed(
  field: string,
  records: { id: number; name: string }[],
  typed: string | undefined,
): number | undefined {
  if (!typed) return undefined;
  const exact = records.filter(({ name }) => name === typed);
  return onlyOne(field, exact.length ? exact : records.filter(({ name }) => squeeze(name) === squeeze(typed)));
}
