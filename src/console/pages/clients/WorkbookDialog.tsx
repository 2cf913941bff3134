import { Alert, Flex, Typography } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { getDashboard } from '../../../contract/reports/dashboard';
import { useCan } from '../../kit/Can';
import { Dialog } from '../../kit/dialog/Dialog';
import { useDialogHost } from '../../kit/dialog/use-dialog';
import { download } from '../../kit/download';
import { day } from '../../kit/format';
import { MonthPicker } from '../../kit/pickers/MonthPicker';
import { useText } from './text';
import { monthlyWorkbook } from './workbook';

export function WorkbookDialog({ client }: { client: { id: number; name: string } }): ReactNode {
  const t = useText();
  const { close } = useDialogHost();
  const withCharging = useCan()(getDashboard);
  const [month, setMonth] = useState(() => dayjs(day(Date.now())).subtract(1, 'month').format('YYYY-MM'));
  const [state, setState] = useState<{ isBusy?: boolean; failure?: string }>({});
  async function save(): Promise<void> {
    setState({ isBusy: true });
    try {
      download(await monthlyWorkbook(client, month, withCharging), `${t('workbookOf', client)} ${month}.xlsx`);
      close();
    } catch (error) {
      setState({ failure: (error as Error).message });
    }
  }
  return (
    <Dialog
      title={t('workbookOf', client)}
      width={440}
      okText={t('download')}
      confirmLoading={state.isBusy}
      onOk={save}
    >
      <Flex vertical gap="middle">
        <Typography.Text type="secondary">{t('workbookHelp')}</Typography.Text>
        <MonthPicker value={month} onChange={(chosen) => chosen && setMonth(chosen)} />
        {state.failure && <Alert type="error" showIcon title={state.failure} />}
      </Flex>
    </Dialog>
  );
}
