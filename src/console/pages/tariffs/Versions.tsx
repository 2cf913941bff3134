import { Button, Card, Flex, Timeline, Typography } from 'antd';
import type { ReactNode } from 'react';
import { reprice } from '../../../contract/corrections/repricing';
import { describeChanges, describeTiers } from '../../../contract/tariffs/rate-changes';
import { cancelTariffVersion, editTariff, type TariffVersion } from '../../../contract/tariffs/tariffs';
import type { Period } from '../../../pricing/tariff';
import { Can, useCan, useSeesEverything } from '../../kit/Can';
import { BandTag } from '../../kit/charging/bands';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { StatusTag } from '../../kit/display/StatusTag';
import { BLANK, dateMinute } from '../../kit/format';
import { useSay } from '../../kit/text';
import { ChangeList } from './Changes';
import { DayStrip } from './DayStrip';
import { CORRECTED, VERSION_LABELS } from './labels';
import { MendDialog } from './MendDialog';
import styles from './tariffs.module.css';
import { useText } from './text';
import { standing } from './timeline';

const DOT_COLOURS = { scheduled: 'blue', current: 'green', past: 'gray' };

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
  const say = useSay();
  return (
    <Flex vertical gap="small">
      <Prices periods={version.periods} />
      {version.seasons.map(({ name, from, to, periods }) => (
        <Flex key={from} vertical gap="small">
          <strong>{`${name} (${from} – ${to})`}</strong>
          <Prices periods={periods} />
        </Flex>
      ))}
      {version.tiers && <div>{t('tiersAre', { tiers: say(describeTiers(version.tiers)) })}</div>}
    </Flex>
  );
}

/** A version's rows: as it was first saved, then each correction. */
function rowsOf(version: TariffVersion, versions: TariffVersion[]): TariffVersion[] {
  return versions.filter(({ number }) => number === version.number).reverse();
}

function WithdrawDialog({ version, versions }: { version: TariffVersion; versions: TariffVersion[] }): ReactNode {
  const t = useText();
  const earlier = standing(versions).find(({ number }) => number === version.number - 1);
  return (
    <ConfirmDialog endpoint={cancelTariffVersion} input={{ id: version.id }} okText={t('withdraw')} danger>
      <p>{t('withdrawWarning', { number: version.number })}</p>
      {earlier && <ChangeList changes={describeChanges(earlier, version)} />}
      {versions[0] !== version && <p>{t('withdrawLater')}</p>}
    </ConfirmDialog>
  );
}

export function Versions({
  tariffId,
  versions,
  onEdit,
}: {
  tariffId: number;
  versions: TariffVersion[];
  onEdit(version: TariffVersion): void;
}): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const can = useCan();
  const mayMend = useSeesEverything() && can(reprice) && can(editTariff);

  const items = standing(versions).map((version, index, all) => {
    const [earlier, later] = [all[index + 1], all[index - 1]];
    const rows = rowsOf(version, versions);
    const corrections = rows.slice(1).map((row, at) => (
      <div key={row.id}>
        {t('correctedBy', { by: row.createdBy ?? BLANK })}
        <ChangeList changes={describeChanges(rows[at] ?? row, row)} />
      </div>
    ));
    const content = (
      <Flex key={version.id} vertical gap={4}>
        <Flex wrap gap="small" align="center">
          <strong>{t('versionNumber', { number: version.number })}</strong>
          <StatusTag label={VERSION_LABELS[version.state]} />
          {earlier ? t('since', { at: dateMinute(version.effectiveFrom) }) : t('firstVersion')}
          {version.correctsId !== null && <StatusTag label={CORRECTED} />}
        </Flex>
        {earlier && <ChangeList changes={describeChanges(earlier, version)} />}
        {rows[0]?.createdBy && (
          <Typography.Text type="secondary">{t('madeBy', { by: rows[0].createdBy })}</Typography.Text>
        )}
        {corrections}
        <details className={styles.allPrices}>
          <summary>{t('allPrices')}</summary>
          <VersionPrices version={version} />
        </details>
        {mayMend && version.state !== 'scheduled' && (
          <div>
            <Button
              size="small"
              onClick={() =>
                dialog.show(
                  <MendDialog
                    tariffId={tariffId}
                    version={version}
                    next={later?.state === 'scheduled' ? undefined : later}
                  />,
                )
              }
            >
              {t('mend')}
            </Button>
          </div>
        )}
        <Can need={cancelTariffVersion}>
          {version.state === 'scheduled' && (
            <Flex gap="small" wrap>
              <Button size="small" onClick={() => onEdit(version)}>
                {t('editVersion')}
              </Button>
              <Button
                size="small"
                danger
                onClick={() => dialog.show(<WithdrawDialog version={version} versions={versions} />)}
              >
                {t('withdrawVersion')}
              </Button>
            </Flex>
          )}
        </Can>
      </Flex>
    );
    return { key: version.number, color: DOT_COLOURS[version.state], content };
  });

  return (
    <Card role="region" aria-label={t('versions')} title={t('versions')}>
      <Timeline items={items} />
      {dialog.element}
    </Card>
  );
}
