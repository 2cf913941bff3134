import { Button, Card, Select } from 'antd';
import type { ReactNode } from 'react';
import { useParams, useSearchParams } from 'react-router';
import { getStatement, type Statement } from '../../../contract/statements/statements';
import { useApi } from '../../kit/api/hooks';
import { Loaded } from '../../kit/display/Loaded';
import { HeadCard, Page } from '../../kit/display/Page';
import { download } from '../../kit/download';
import { message } from '../../kit/feedback';
import { Icon } from '../../kit/icons/Icon';
import { MonthPicker } from '../../kit/pickers/MonthPicker';
import { usePrint } from '../../kit/print';
import { useTabTitle } from '../../kit/tab';
import { useLanguage } from '../../kit/text';
import { contentsOf } from './contents';
import { Paper } from './Paper';
import { useText } from './text';
import { workbookOf } from './workbook';

interface Choice {
  month: string;
  carId: number | undefined;
}

const WHOLE = 0;

function StatementView({ statement, choose }: { statement: Statement; choose(choice: Choice): void }): ReactNode {
  const t = useText();
  const contents = contentsOf(statement, t, useLanguage());
  const { ownerName, month, car, cars } = statement;
  const name = [t('heading'), ownerName, car?.plate ?? car?.vin, month].filter(Boolean).join('-');
  const [contentRef, print] = usePrint(name);
  useTabTitle(`${ownerName} ${month}`);

  const save = (): Promise<unknown> =>
    workbookOf(contents).then(
      (file) => download(file, `${name}.xlsx`),
      (error: Error) => message.error(error.message),
    );
  const choices = (
    <>
      <MonthPicker value={month} onChange={(picked = month) => choose({ month: picked, carId: car?.id })} />
      <Select
        aria-label={t('car')}
        style={{ width: 230 }}
        options={[
          { value: WHOLE, label: t('wholeOwner') },
          ...cars.map(({ id, plate, vin }) => ({ value: id, label: plate ?? vin })),
        ]}
        value={car?.id ?? WHOLE}
        onChange={(carId) => choose({ month, carId: carId || undefined })}
      />
    </>
  );
  const actions = (
    <>
      <Button icon={<Icon name="download-2-line" />} onClick={save}>
        {t('download')}
      </Button>
      <Button type="primary" icon={<Icon name="printer-line" />} onClick={print}>
        {t('print')}
      </Button>
    </>
  );
  return (
    <>
      <HeadCard title={ownerName} tags={choices} actions={actions} />
      <Card>
        <Paper ref={contentRef} contents={contents} />
      </Card>
    </>
  );
}

export default function StatementPage(): ReactNode {
  const { id: ownerId = '' } = useParams();
  const [params, setParams] = useSearchParams();
  const choice = { month: params.get('month') ?? undefined, carId: params.get('carId') ?? undefined };
  const choose = ({ month, carId }: Choice): void =>
    setParams({ month, ...(carId && { carId: String(carId) }) }, { replace: true });
  const query = useApi(getStatement, { ownerId, ...choice }, { keepPrevious: true, quiet: true });
  return (
    <Page>
      <Loaded query={query}>{(statement) => <StatementView statement={statement} choose={choose} />}</Loaded>
    </Page>
  );
}
