import { Alert, Form, Typography } from 'antd';
import type { ReactNode } from 'react';
import { describeChanges } from '../../../contract/tariffs/rate-changes';
import type { TariffVersion } from '../../../contract/tariffs/tariffs';
import { day } from '../../kit/format';
import { RepricingDialog } from '../corrections/repricing';
import { ChangeList } from './Changes';
import { checkedRates, pricesIn, ratesOf } from './draft';
import { RatesFields } from './RatesFields';
import styles from './tariffs.module.css';
import { useText } from './text';

/** A first version also covers all earlier time. */
const BEFORE_ANY_ORDER = '2000-01-01';

function Mends({ version }: { version: TariffVersion }): ReactNode {
  const t = useText();
  const edited = Form.useWatch(checkedRates);
  if (!edited) return null;
  const changes = <ChangeList changes={describeChanges(version, edited)} />;
  return <Alert role="status" type="info" className={styles.notice} title={t('mends')} description={changes} />;
}

interface MendProps {
  tariffId: number;
  version: TariffVersion;
  /** The version after it, if one has begun. */
  next: TariffVersion | undefined;
}

/** Puts right the prices of a version that has begun, and reprices its orders. */
export function MendDialog({ tariffId, version, next }: MendProps): ReactNode {
  const t = useText();
  const from = version.number === 1 ? BEFORE_ANY_ORDER : day(version.effectiveFrom);
  return (
    <RepricingDialog
      title={t('mendTitle', { number: version.number })}
      fixed={{ tariffId, mendVersionId: version.id }}
      initial={{ ...pricesIn(version), from, to: day(next?.effectiveFrom ?? Date.now()) }}
      toInput={(values) => ({ ...values, ...ratesOf(values) })}
    >
      <Typography.Paragraph>{t('mendHelp')}</Typography.Paragraph>
      <RatesFields />
      <Mends version={version} />
    </RepricingDialog>
  );
}
