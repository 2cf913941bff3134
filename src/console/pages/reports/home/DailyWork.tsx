import { Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import { editConsoleDefaults, getConsoleDefaults } from '../../../../contract/menus/console-defaults';
import { useAction, useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import styles from './home.module.css';
import { useText } from './text';

const DAILY_WORK = { hideShowcase: true, theme: { showSearch: true, showNotice: true } };

/** Offers an Admin the defaults for daily work, until one has taken or declined them. */
export function DailyWork(): ReactNode {
  const t = useText();
  const enabled = useCan()(getConsoleDefaults);
  const defaults = useApi(getConsoleDefaults, undefined, { enabled, background: true }).data;
  const save = useAction(editConsoleDefaults);
  if (!defaults || defaults.isChosen) return null;
  return (
    <section className={styles.dailyWork} aria-label={t('dailyWork')}>
      <div>
        <h2>{t('dailyWork')}</h2>
        <p>{t('dailyWorkHelp')}</p>
      </div>
      <Flex gap="small" wrap>
        <Button type="primary" onClick={() => save.mutate(DAILY_WORK)}>
          {t('dailyWorkApply')}
        </Button>
        <Button onClick={() => save.mutate({})}>{t('dailyWorkDecline')}</Button>
      </Flex>
    </section>
  );
}
