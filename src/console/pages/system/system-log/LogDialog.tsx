import { Alert, Flex, Table } from 'antd';
import type { ReactNode } from 'react';
import { fieldNameIn } from '../../../../contract/kernel/field-words';
import type { LogEntry } from '../../../../contract/system/system-log';
import { Dialog } from '../../../kit/dialog/Dialog';
import { Facts } from '../../../kit/display/Facts';
import { StatusTag } from '../../../kit/display/StatusTag';
import { BLANK, dateTime } from '../../../kit/format';
import { useLanguage } from '../../../kit/text';
import { fieldValue, RESULTS, subjectOf, TYPES } from './labels';
import { useText } from './text';

export function LogDialog({ line }: { line: LogEntry }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { furtherOmitted, ...facts } = line.factTexts;
  return (
    <Dialog title={line.description} width={720} footer={null}>
      <Flex vertical gap="middle">
        <Facts
          items={[
            [t('time'), dateTime(line.datetime)],
            [t('account'), line.account],
            [t('ip'), line.ip],
            [t('subject'), subjectOf(line)],
            [t('type'), TYPES[line.type][language]],
            [t('result'), <StatusTag key="result" label={RESULTS[line.executeResult]} />],
            [t('endpoint'), line.action],
            [t('status'), line.status],
            line.reason !== null && [t('reason'), line.reason],
            ...Object.entries(facts).map(([field, value]): [string, ReactNode] => [
              fieldNameIn(language, field),
              fieldValue(field, value, language),
            ]),
          ]}
        />
        {furtherOmitted && <Alert type="warning" showIcon title={t('omitted')} />}
        {line.changes.length > 0 && (
          <Table
            rowKey="field"
            size="small"
            tableLayout="fixed"
            pagination={false}
            dataSource={line.changes}
            columns={[
              { title: t('field'), width: '24%', render: (_, { field }) => fieldNameIn(language, field) },
              { title: t('from'), render: (_, { field, fromText }) => fieldValue(field, fromText, language) ?? BLANK },
              { title: t('to'), render: (_, { field, toText }) => fieldValue(field, toText, language) ?? BLANK },
            ]}
          />
        )}
      </Flex>
    </Dialog>
  );
}
