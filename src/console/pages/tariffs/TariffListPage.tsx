import { Button } from 'antd';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { BAND_NAMES } from '../../../contract/tariffs/rates';
import { deleteTariffs, editTariff, listTariffs, type Tariff } from '../../../contract/tariffs/tariffs';
import { Can } from '../../kit/Can';
import { count, dateMinute } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { say } from '../../kit/text';
import { DayStrip } from './DayStrip';
import { DEFAULT_LABELS } from './labels';
import { useText } from './text';

function periodsInWords({ periods }: Tariff): string {
  return periods.map(({ band, from, to, price }) => `${say(BAND_NAMES[band])} ${from}-${to} ${price}`).join('; ');
}

function priceRange({ periods }: Tariff): string {
  const prices = periods.map(({ price }) => price).sort((a, b) => Number(a) - Number(b));
  return [...new Set([prices[0], prices.at(-1)])].join(' – ');
}

export default function TariffListPage(): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  return (
    <DataTable
      title={t('tariffs')}
      list={useList(listTariffs)}
      columns={[
        { field: 'name', title: t('name'), filter: 'text', width: 280, link: ({ id }) => ['tariff', id] },
        { field: 'isDefault', title: t('isDefault'), labels: DEFAULT_LABELS },
        {
          key: 'periods',
          title: t('periods'),
          render: ({ periods }) => <DayStrip periods={periods} compact />,
          exported: periodsInWords,
        },
        { key: 'prices', title: t('price'), render: priceRange, exported: priceRange },
        {
          field: 'seasons',
          title: t('seasons'),
          width: 200,
          format: (seasons: Tariff['seasons']) => seasons.map(({ name }) => name).join(', ') || t('noSeasons'),
        },
        {
          field: 'pileCount',
          title: t('piles'),
          format: count,
          render: ({ id, pileCount }) => <Link to={`/charging/piles?tariffId=${id}`}>{count(pileCount)}</Link>,
        },
        { field: 'note', title: t('note'), width: 280, hidden: true },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
      ]}
      toolbar={
        <Can need={editTariff}>
          <Button type="primary" icon={<Icon name="add-line" />} onClick={() => navigate('/charging/tariffs/new')}>
            {t('addTariff')}
          </Button>
        </Can>
      }
      actions={[{ label: t('edit'), need: editTariff, onClick: ({ id }) => navigate(`/charging/tariffs/${id}`) }]}
      deleting={{ endpoint: deleteTariffs, nameOf: (tariff) => tariff.name }}
      empty={t('noTariffs')}
    />
  );
}
