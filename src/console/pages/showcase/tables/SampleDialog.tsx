import { Input, Rate, Select, Slider, Switch } from 'antd';
import type { ReactNode } from 'react';
import { PICTURE_COUNT, samplePicture } from '../../../../contract/showcase/pictures';
import { editSample, getSample, type Sample } from '../../../../contract/showcase/samples';
import { call } from '../../../kit/api/client';
import { Field, FieldRow } from '../../../kit/form/EndpointForm';
import { FormDialog } from '../../../kit/form/FormDialog';
import { useSession } from '../../../kit/session';
import { useSay } from '../../../kit/text';
import { SAMPLE_STATUSES } from '../parts/sample-columns';
import { useText as useFieldText } from '../parts/text';
import styles from './tables.module.css';
import { useText } from './text';

export function SampleDialog({ sample }: { sample?: Sample | undefined }): ReactNode {
  const t = useText();
  const field = useFieldText();
  const say = useSay();
  const author = useSession(({ username }) => username);
  const pictures = Array.from({ length: PICTURE_COUNT }, (_, index) => ({
    value: index + 1,
    label: (
      <span className={styles.option}>
        <img src={samplePicture(index + 1)} alt="" />
        {t('pictureNo', { number: index + 1 })}
      </span>
    ),
  }));
  return (
    <FormDialog
      title={t(sample ? 'edit' : 'add')}
      endpoint={editSample}
      record={sample}
      initial={{ author, status: 'draft', imageNo: 1, rate: 3, percentage: 0, switch: false }}
      reload={(id) => call(getSample, { id })}
    >
      <Field name="title" label={field('title')}>
        <Input />
      </Field>
      <FieldRow>
        <Field name="author" label={field('author')}>
          <Input />
        </Field>
        <Field name="status" label={field('status')}>
          <Select options={Object.entries(SAMPLE_STATUSES).map(([value, label]) => ({ value, label: say(label) }))} />
        </Field>
      </FieldRow>
      <FieldRow>
        <Field name="imageNo" label={field('picture')}>
          <Select options={pictures} />
        </Field>
        <Field name="percentage" label={field('percentage')}>
          <Slider ariaLabelForHandle={field('percentage')} />
        </Field>
      </FieldRow>
      <FieldRow>
        <Field name="rate" label={field('rate')}>
          <Rate allowClear={false} />
        </Field>
        <Field name="switch" label={field('recommended')}>
          <Switch />
        </Field>
      </FieldRow>
      <Field name="description" label={field('description')}>
        <Input.TextArea rows={3} />
      </Field>
    </FormDialog>
  );
}
