import { Alert, Button, Rate } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { Id } from '../../../../contract/kernel/fields';
import { getSample, listDescriptions, type Sample } from '../../../../contract/showcase/samples';
import { useApi } from '../../../kit/api/hooks';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Facts } from '../../../kit/display/Facts';
import { Loaded } from '../../../kit/display/Loaded';
import { Columns, HeadCard, Page } from '../../../kit/display/Page';
import { StatusTag } from '../../../kit/display/StatusTag';
import { count, dateMinute } from '../../../kit/format';
import { useTabTitle } from '../../../kit/tab';
import { Specimen } from '../parts/Specimen';
import { SAMPLE_STATUSES } from '../parts/sample-columns';
import { useText as useFieldText } from '../parts/text';
import { SampleDialog } from './SampleDialog';
import styles from './tables.module.css';
import { useText } from './text';

function Article({ sample }: { sample: Sample }): ReactNode {
  const t = useText();
  const field = useFieldText();
  const navigate = useNavigate();
  const dialog = useDialog();
  const terms = useApi(listDescriptions, {});
  useTabTitle(sample.title);

  const actions = (
    <>
      <Button onClick={() => navigate('/vab/table/comprehensiveTable')}>{t('back')}</Button>
      <Button type="primary" onClick={() => dialog.show(<SampleDialog sample={sample} />)}>
        {t('edit')}
      </Button>
    </>
  );
  return (
    <>
      <HeadCard title={sample.title} tags={<StatusTag label={SAMPLE_STATUSES[sample.status]} />} actions={actions}>
        <Facts
          large
          items={[
            [field('pageViews'), count(sample.pageViews)],
            [field('percent'), sample.percent],
            [field('percentage'), sample.percentage],
            [field('rate'), <Rate key="rate" disabled size="small" value={sample.rate} />],
          ]}
        />
      </HeadCard>
      <Columns>
        <Specimen title={field('description')} hint={sample.description ?? undefined}>
          <img className={styles.picture} src={sample.img} alt="" />
          <Facts
            items={[
              [field('author'), sample.author],
              [field('datetime'), dateMinute(sample.datetime)],
            ]}
          />
        </Specimen>
        <Specimen title={t('terms')}>
          <Loaded query={terms}>
            {({ list }) => <Facts items={list.map((term) => [term.title, term.description])} />}
          </Loaded>
        </Specimen>
      </Columns>
      {dialog.element}
    </>
  );
}

export default function DetailPage(): ReactNode {
  const t = useText();
  const [params] = useSearchParams();
  const id = Id.safeParse(params.get('id')).data;
  const query = useApi(getSample, { id: id ?? 0 }, { enabled: id !== undefined, quiet: true });
  if (id === undefined) return <Alert type="warning" showIcon title={t('noSuch')} />;
  return (
    <Page>
      <Loaded query={query}>{(sample) => <Article sample={sample} />}</Loaded>
    </Page>
  );
}
