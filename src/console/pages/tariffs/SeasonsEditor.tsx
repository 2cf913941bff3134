import { Button, Card, Flex, Form, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { Field, FieldRow } from '../../kit/form/EndpointForm';
import { Icon } from '../../kit/icons/Icon';
import { PeriodsEditor } from './PeriodsEditor';
import { useText } from './text';

export function SeasonsEditor(): ReactNode {
  const t = useText();
  const form = Form.useFormInstance();
  const parts = [
    { part: 'name', label: t('seasonName'), placeholder: t('seasonExample') },
    { part: 'from', label: t('seasonFrom'), placeholder: '07-15' },
    { part: 'to', label: t('seasonTo'), placeholder: '08-31' },
  ];
  return (
    <Form.List name="seasons">
      {(seasons, { add, remove }) => (
        <Flex vertical gap="middle">
          <Typography.Text type="secondary">{t('seasonsHelp')}</Typography.Text>
          {seasons.map(({ key, name: index }) => (
            <Card
              key={key}
              size="small"
              role="group"
              aria-label={t('seasonNumber', { number: index + 1 })}
              title={t('seasonNumber', { number: index + 1 })}
              extra={
                <Button type="link" size="small" danger onClick={() => remove(index)}>
                  {t('removeSeason')}
                </Button>
              }
            >
              <FieldRow>
                {parts.map(({ part, label, placeholder }) => (
                  <Field key={part} name={[index, part]} path={`seasons.${index}.${part}`} label={label} required>
                    <Input placeholder={placeholder} />
                  </Field>
                ))}
              </FieldRow>
              <PeriodsEditor season={index} />
            </Card>
          ))}
          <div>
            <Button
              type="dashed"
              icon={<Icon name="add-line" />}
              onClick={() => add({ periods: structuredClone(form.getFieldValue('periods')) })}
            >
              {t('addSeason')}
            </Button>
          </div>
        </Flex>
      )}
    </Form.List>
  );
}
