import { Alert, Form, Typography } from 'antd';
import type { ReactNode } from 'react';
import { describeChanges } from '../../../contract/tariffs/rate-changes';
import type { TariffVersion } from '../../../contract/tariffs/tariffs';
import type { Rates } from '../../../pricing/tariff';
import { day } from '../../kit/format';
import { RepricingDialog } from '../corrections/repricing';
import { ChangeList } from './Changes';
import { checkedRates, pricesIn, ratesOf } from './draft';
import { RatesFields } from './RatesFields';
import styles from './tariffs.module.css';
import { useText } from './text';

/** A first version also covers all earlier time. */
const BEFORE_ANY_ORDER = '2000-01-01';

function Mends({ version, edited }: { version: TariffVersion; edited: Rates | undefined }): ReactNode {
  const t = useText();
  if (!edited) return null;
  const description = (
    <>
      <ChangeList changes={describeChanges(version, edited)} />
      {t(version.state === 'current' ? 'mendsToday' : 'mendsLate')}
    </>
  );
  return <Alert role="status" type="warning" className={styles.notice} title={t('mends')} description={description} />;
}

function TypedMends({ version }: { version: TariffVersion }): ReactNode {
  return <Mends version={version} edited={Form.useWatch(checkedRates)} />;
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
      notice={(input) => <Mends version={version} edited={checkedRates(input)} />}
      toInput={(values) => ({ ...values, ...ratesOf(values) })}
    >
      <Typography.Paragraph>{t('mendHelp')}</Typography.Paragraph>
      <RatesFields />
      <TypedMends version={version} />
    </RepricingDialog>
  );
}
