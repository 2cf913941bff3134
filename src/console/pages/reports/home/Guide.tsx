import { Button, Card } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { listOwners } from '../../../../contract/owners/owners';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { Icon } from '../../../kit/icons/Icon';
import { useHasPage } from '../../../kit/routes';
import { DailyWork } from './DailyWork';
import styles from './home.module.css';
import { useText } from './text';

/** The steps to a first charge. Each is ticked once the stored data shows that it is done. */
export function Guide({ piles }: { piles: { total: number; everSeen: number } }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const hasPage = useHasPage();
  const mayReadOwners = useCan()(listOwners);
  const owners = useApi(listOwners, { pageSize: 1 }, { enabled: mayReadOwners, background: true }).data;

  const steps = [
    ...(mayReadOwners ? [{ step: 'owner', list: 'owners', done: Boolean(owners?.total) } as const] : []),
    { step: 'pile', list: 'piles', done: piles.total > 0 },
    { step: 'connect', list: 'piles', done: piles.everSeen > 0 },
    { step: 'charge', list: 'orders', done: false },
  ] as const;
  const next = steps[steps.findLastIndex(({ done }) => done) + 1];

  return (
    <Card title={t('guide')}>
      <DailyWork />
      <ol className={styles.guide}>
        {steps.map(({ step, list, done }, index) => (
          <li key={step} aria-current={step === next?.step ? 'step' : undefined}>
            <span
              className={styles.mark}
              data-done={done || undefined}
              role="img"
              aria-label={t(done ? 'done' : 'toDo')}
            >
              {done ? <Icon name="check-line" /> : index + 1}
            </span>
            <div>
              <h2>{t(`${step}Step`)}</h2>
              <p>{t(`${step}Help`)}</p>
              {step === next?.step && hasPage(`/charging/${list}`) && (
                <Button type="primary" onClick={() => navigate(`/charging/${list}`)}>
                  {t(`${list}Open`)}
                </Button>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
