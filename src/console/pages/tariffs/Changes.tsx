import { Alert, Flex, Form, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { Text } from '../../../contract/kernel/text';
import { describeChanges } from '../../../contract/tariffs/rate-changes';
import type { TariffVersion } from '../../../contract/tariffs/tariffs';
import type { Rates } from '../../../pricing/tariff';
import { ratesAt, withEdit } from '../../../pricing/timeline';
import { day } from '../../kit/format';
import { useSay } from '../../kit/text';
import { checkedRates } from './draft';
import styles from './tariffs.module.css';
import { useText } from './text';
import { beginningOf, isLater, timelineOf } from './timeline';

export function ChangeList({ changes }: { changes: Text[] }): ReactNode {
  const t = useText();
  const say = useSay();
  if (!changes.length) return <Typography.Text type="secondary">{t('noChanges')}</Typography.Text>;
  return (
    <ul className={styles.changes}>
      {changes.map((change) => (
        <li key={change.en}>{say(change)}</li>
      ))}
    </ul>
  );
}

/** What saving the editor would do to the prices, and what the versions scheduled after that would then change. */
export function EditEffect({ versions }: { versions: TariffVersion[] }): ReactNode {
  const t = useText();
  const edited = Form.useWatch(checkedRates);
  const basedOn = Form.useWatch<Rates | undefined>('basedOn');
  const effectiveOn = Form.useWatch<string | null | undefined>('effectiveOn');
  if (!edited || !basedOn) return null;

  const [before, fromMs] = [timelineOf(versions), beginningOf(versions, effectiveOn)];
  const after = withEdit(before, fromMs, basedOn, edited);
  if (after === before) return null;
  const steps = after
    .filter((version) => version.fromMs >= fromMs)
    .map(({ fromMs: atMs, rates }) => {
      const isEdited = atMs === fromMs;
      const words = isEdited ? 'effectFrom' : 'effectThen';
      return (
        <div key={atMs}>
          <strong>{isEdited && !isLater(effectiveOn) ? t('effectAtOnce') : t(words, { day: day(atMs) })}</strong>
          <ChangeList changes={describeChanges(isEdited ? ratesAt(before, atMs) : ratesAt(after, atMs - 1), rates)} />
        </div>
      );
    });
  const description = (
    <Flex vertical gap="small">
      {steps}
    </Flex>
  );
  return <Alert role="status" type="info" className={styles.notice} title={t('effect')} description={description} />;
}
