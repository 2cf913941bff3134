import { Input, Rate } from 'antd';
import { type ReactNode, useState } from 'react';
import { editSample, listSamples, type Sample } from '../../../../contract/showcase/samples';
import { useAction } from '../../../kit/api/hooks';
import type { Column } from '../../../kit/list/columns';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { useUnsavedInput } from '../../../kit/tab';
import { useSampleColumns } from '../parts/sample-columns';
import { useText as useFieldText } from '../parts/text';
import { useText } from './text';

export default function InlineEditTablePage(): ReactNode {
  const t = useText();
  const field = useFieldText();
  const columns = useSampleColumns();
  const save = useAction(editSample, { mask: false });
  /** The rows being edited, by id. Each keeps the version from which its edit began. */
  const [drafts, setDrafts] = useState<Record<number, Sample | undefined>>({});

  useUnsavedInput(Object.values(drafts).some(Boolean));

  const setDraft = (id: number, draft?: Sample): void => setDrafts((others) => ({ ...others, [id]: draft }));

  function submit({ id }: Sample): void {
    const draft = drafts[id];
    if (!draft) return;
    const { version, title, author, rate } = draft;
    save.mutate({ id, version, title, author, rate }, { onSuccess: () => setDraft(id) });
  }

  function editable(name: 'title' | 'author'): Column<Sample> {
    function render(row: Sample): ReactNode {
      const draft = drafts[row.id];
      if (!draft) return row[name];
      return (
        <Input
          size="small"
          autoFocus={name === 'title'}
          aria-label={field(name)}
          maxLength={100}
          status={draft[name].trim() ? undefined : 'error'}
          value={draft[name]}
          onChange={({ target }) => setDraft(row.id, { ...draft, [name]: target.value })}
          onPressEnter={() => submit(row)}
          onKeyDown={({ key }) => key === 'Escape' && setDraft(row.id)}
        />
      );
    }
    return { ...columns[name], render };
  }

  function stars(row: Sample): ReactNode {
    const draft = drafts[row.id];
    const onChange = (rate: number): void => setDraft(row.id, draft && { ...draft, rate });
    return <Rate size="small" allowClear={false} disabled={!draft} value={(draft ?? row).rate} onChange={onChange} />;
  }

  return (
    <DataTable
      title={t('articles')}
      summary={t('inline')}
      list={useList(listSamples)}
      columns={[
        columns.id,
        editable('title'),
        editable('author'),
        { ...columns.rate, render: stars },
        columns.status,
        columns.datetime,
      ]}
      actions={[
        {
          label: t('change'),
          need: editSample,
          when: ({ id }) => !drafts[id],
          onClick: (row) => setDraft(row.id, row),
        },
        { label: t('save'), when: ({ id }) => Boolean(drafts[id]), onClick: submit },
        { label: t('cancel'), when: ({ id }) => Boolean(drafts[id]), onClick: ({ id }) => setDraft(id) },
      ]}
      empty={field('noSamples')}
    />
  );
}
