import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { BAND_NAMES } from '../../../contract/tariffs/band-names';
import { describeTiers } from '../../../contract/tariffs/rate-changes';
import { deleteTariffs, editTariff, listTariffs, type Tariff } from '../../../contract/tariffs/tariffs';
import { type Period, periodsOn } from '../../../pricing/tariff';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { PageLink } from '../../kit/display/PageLink';
import { BLANK, count, dateMinute, day } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { say } from '../../kit/text';
import { PriceImportDialog } from '../imports/prices/PriceImportDialog';
import { DayStrip } from './DayStrip';
import { DEFAULT_LABELS } from './labels';
import { useText } from './text';

const periodsToday = (tariff: Tariff): Period[] => periodsOn(tariff, day(Date.now()));

function seasonsInWords(tariff: Tariff): string {
  const today = periodsToday(tariff);
  const names = tariff.seasons.map(({ name, periods }) =>
    periods === today ? useText.now('seasonNow', { name }) : name,
  );
  return names.join(', ') || useText.now('noSeasons');
}

const REGIONS_SHOWN = 2;

function regionsInShort({ regions }: Tariff): string {
  const names = regions
    .slice(0, REGIONS_SHOWN)
    .map(({ name }) => name.split(' ').at(-1))
    .join(', ');
  return regions.length > REGIONS_SHOWN ? useText.now('moreRegions', { names, total: regions.length }) : names || BLANK;
}

function periodsInWords(tariff: Tariff): string {
  return periodsToday(tariff)
    .map(({ band, from, to, price }) => `${say(BAND_NAMES[band])} ${from}-${to} ${price}`)
    .join('; ');
}

function priceRange(tariff: Tariff): string {
  const prices = periodsToday(tariff)
    .map(({ price }) => price)
    .sort((a, b) => Number(a) - Number(b));
  return [...new Set([prices[0], prices.at(-1)])].join(' – ');
}

export default function TariffListPage(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const navigate = useNavigate();
  return (
    <DataTable
      title={t('tariffs')}
      list={useList(listTariffs)}
      columns={[
        { field: 'name', title: t('name'), filter: 'text', width: 200, link: ({ id }) => ['tariff', id] },
        {
          field: 'regions',
          title: t('regions'),
          render: regionsInShort,
          exported: ({ regions }) => regions.map(({ name }) => name).join(', '),
          filter: { name: 'regionCode', Control: RegionPicker },
        },
        { field: 'isDefault', title: t('isDefault'), labels: DEFAULT_LABELS },
        { key: 'prices', title: t('priceToday'), render: priceRange, exported: priceRange },
        {
          key: 'periods',
          title: t('periodsToday'),
          render: (tariff) => <DayStrip periods={periodsToday(tariff)} compact />,
          exported: periodsInWords,
        },
        { key: 'seasons', title: t('seasons'), width: 160, render: seasonsInWords, exported: seasonsInWords },
        { field: 'tiers', title: t('tiers'), width: 240, format: (tiers) => say(describeTiers(tiers)), hidden: true },
        { field: 'nextChangeAt', title: t('nextChange'), format: day },
        {
          field: 'pileCount',
          title: t('piles'),
          format: count,
          render: ({ id, pileCount }) => <PageLink to={`/charging/piles?tariffId=${id}`}>{count(pileCount)}</PageLink>,
        },
        { field: 'note', title: t('note'), width: 280, hidden: true },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
      ]}
      toolbar={
        <Can need={editTariff}>
          <Button icon={<Icon name="upload-2-line" />} onClick={() => dialog.show(<PriceImportDialog />)}>
            {t('importPrices')}
          </Button>
          {dialog.element}
          <Button type="primary" icon={<Icon name="add-line" />} onClick={() => navigate('/charging/tariffs/new')}>
            {t('addTariff')}
          </Button>
        </Can>
      }
      actions={[
        { label: t('edit'), need: editTariff, onClick: ({ id }) => navigate(`/charging/tariffs/${id}`) },
        { label: t('copy'), need: editTariff, onClick: ({ id }) => navigate(`/charging/tariffs/copy-${id}`) },
      ]}
      deleting={{ endpoint: deleteTariffs, nameOf: (tariff) => tariff.name }}
      empty={t('noTariffs')}
    />
  );
}
