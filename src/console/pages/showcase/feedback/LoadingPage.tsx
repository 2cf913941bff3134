import { Button, Skeleton, Spin, Switch } from 'antd';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Facts } from '../../../kit/display/Facts';
import { Columns, Page } from '../../../kit/display/Page';
import { behindMask } from '../../../kit/feedback';
import { Row, Setting, Specimen } from '../parts/Specimen';
import styles from './spinners.module.css';
import { useText } from './text';

const SPINNERS = ['ring', 'dots', 'bars', 'pulse', 'flip', 'battery'] as const;
const MASK_MS = 2000;

function Spinner({ name }: { name: string }): ReactElement {
  return <span className={styles.spinner} data-spinner={name} />;
}

export default function LoadingPage(): ReactNode {
  const t = useText();
  const [spinner, setSpinner] = useState<string>('battery');
  const [isLoading, setLoading] = useState(true);
  const toggle = (
    <Setting label={t('loading')}>{(id) => <Switch id={id} checked={isLoading} onChange={setLoading} />}</Setting>
  );
  const content = (
    <Facts
      large
      items={[
        [t('pile'), 'HP-0007'],
        [t('power'), '6.8'],
        [t('energy'), '18.250'],
      ]}
    />
  );
  return (
    <Page>
      <Specimen title={t('spinners')} hint={t('spinnersHint')} extra={toggle}>
        <div className={styles.choices}>
          {SPINNERS.map((name) => (
            <button key={name} type="button" aria-pressed={name === spinner} onClick={() => setSpinner(name)}>
              <Spinner name={name} />
              {t(name)}
            </button>
          ))}
        </div>
      </Specimen>
      <Columns>
        <Specimen title={t('region')}>
          <Spin spinning={isLoading} indicator={<Spinner name={spinner} />}>
            <div inert={isLoading}>{content}</div>
          </Spin>
        </Specimen>
        <Specimen title={t('skeleton')} hint={t('skeletonHint')}>
          <Skeleton active title={false} paragraph={{ rows: 2 }} loading={isLoading}>
            {content}
          </Skeleton>
        </Specimen>
      </Columns>
      <Specimen title={t('mask')} hint={t('maskHint')}>
        <Row>
          <Button onClick={() => behindMask(new Promise((resolve) => setTimeout(resolve, MASK_MS)))}>
            {t('showMask')}
          </Button>
        </Row>
      </Specimen>
    </Page>
  );
}
