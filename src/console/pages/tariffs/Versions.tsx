import { Button, Card, Collapse, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { cancelTariffVersion, type TariffVersion } from '../../../contract/tariffs/tariffs';
import type { Period } from '../../../pricing/tariff';
import { Can } from '../../kit/Can';
import { BandTag } from '../../kit/charging/bands';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { StatusTag } from '../../kit/display/StatusTag';
import { dateMinute } from '../../kit/format';
import { DayStrip } from './DayStrip';
import { VERSION_LABELS } from './labels';
import { useText } from './text';

function Prices({ periods }: { periods: Period[] }): ReactNode {
  const t = useText();
  return (
    <>
      <DayStrip periods={periods} />
      {periods.map(({ band, from, to, price, serviceFee }) => (
        <Flex key={from} wrap gap="small" align="center">
          {from}-{to}
          <BandTag band={band} />
          {t(Number(serviceFee) > 0 ? 'perKwhWithFee' : 'perKwh', { price, serviceFee })}
        </Flex>
      ))}
    </>
  );
}

function VersionPrices({ version }: { version: TariffVersion }): ReactNode {
  const t = useText();
  return (
    <Flex vertical gap="small">
      <Prices periods={version.periods} />
      {version.seasons.map(({ name, from, to, periods }) => (
        <Flex key={from} vertical gap="small">
          <strong>{`${name} (${from} – ${to})`}</strong>
          <Prices periods={periods} />
        </Flex>
      ))}
      {version.createdBy && (
        <Typography.Text type="secondary">{t('madeBy', { by: version.createdBy })}</Typography.Text>
      )}
    </Flex>
  );
}

export function Versions({ versions }: { versions: TariffVersion[] }): ReactNode {
  const t = useText();
  const dialog = useDialog();

  const withdraw = ({ id, number }: TariffVersion): void =>
    dialog.show(
      <ConfirmDialog endpoint={cancelTariffVersion} input={{ id }} okText={t('withdraw')} danger>
        {t('withdrawWarning', { number })}
      </ConfirmDialog>,
    );

  const items = versions.map((version) => ({
    key: version.id,
    label: (
      <Flex wrap gap="small" align="center">
        <strong>{t('versionNumber', { number: version.number })}</strong>
        <StatusTag label={VERSION_LABELS[version.state]} />
        {version.number === 1 ? t('firstVersion') : t('since', { at: dateMinute(version.effectiveFrom) })}
      </Flex>
    ),
    children: (
      <Flex vertical gap="small">
        <VersionPrices version={version} />
        <Can need={cancelTariffVersion}>
          {version.state === 'scheduled' && (
            <Button danger onClick={() => withdraw(version)}>
              {t('withdrawVersion')}
            </Button>
          )}
        </Can>
      </Flex>
    ),
  }));
  const scheduled = versions.filter(({ state }) => state === 'scheduled').map(({ id }) => id);

  return (
    <Card role="region" aria-label={t('versions')} title={t('versions')}>
      {/* The editor shows only today's prices, so scheduled versions start unfolded. */}
      {/* The key also unfolds a newly added one. */}
      <Collapse key={scheduled.join()} size="small" items={items} defaultActiveKey={scheduled} />
      {dialog.element}
    </Card>
  );
}
