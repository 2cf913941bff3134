import { Switch } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { deleteSamples, editSample, listSamples, type Sample } from '../../../../contract/showcase/samples';
import { useAction } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { day } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useTableHeight } from '../../../kit/list/table-height';
import { useList } from '../../../kit/list/use-list';
import { detailAddress, useSampleColumns } from '../parts/sample-columns';
import { useText as useFieldText } from '../parts/text';
import { SampleDialog } from './SampleDialog';
import { useText } from './text';

const YES_OR_NO = { true: { zh: '是', en: 'Yes' }, false: { zh: '否', en: 'No' } };

function RecommendSwitch({ sample: { id, version, title, switch: isOn } }: { sample: Sample }): ReactNode {
  const t = useText();
  const save = useAction(editSample, { mask: false });
  return (
    <Switch
      size="small"
      aria-label={t('recommend', { title })}
      checked={isOn}
      disabled={!useCan()(editSample)}
      loading={save.isPending}
      onChange={(wanted) => save.mutate({ id, version, title, switch: wanted })}
    />
  );
}

export default function ComprehensiveTablePage(): ReactNode {
  const t = useText();
  const field = useFieldText();
  const navigate = useNavigate();
  const { id, img, title, author, status, rate, pageViews } = useSampleColumns();
  return (
    <DataTable
      title={t('articles')}
      list={useList(listSamples)}
      height={useTableHeight(2)}
      columns={[
        { ...id, hidden: true },
        img,
        title,
        author,
        rate,
        pageViews,
        {
          field: 'switch',
          title: field('recommended'),
          labels: YES_OR_NO,
          render: (row) => <RecommendSwitch sample={row} />,
        },
        status,
        { field: 'datetime', title: field('datetime'), format: day },
      ]}
      actions={[{ label: t('details'), onClick: (sample) => navigate(detailAddress(sample)) }]}
      editing={{ need: editSample, addLabel: t('add'), dialog: (sample) => <SampleDialog sample={sample} /> }}
      deleting={{ endpoint: deleteSamples, nameOf: (sample) => sample.title }}
      empty={field('noSamples')}
    />
  );
}
