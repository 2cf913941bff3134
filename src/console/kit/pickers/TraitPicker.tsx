import { Select } from 'antd';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { MAX_PAGE_SIZE } from '../../../contract/kernel/paging';
import { listPileGroups } from '../../../contract/piles/pile-groups';
import { useApi } from '../api/hooks';
import { count } from '../format';
import type { ControlProps } from './control';

interface TraitPickerProps extends ControlProps<string> {
  by: 'model' | 'firmware';
  /** Offers only the versions that this model runs. */
  model?: string | undefined;
}

/** Picks one of the models or firmware versions that the fleet has. They are counted only once it is opened. */
export function TraitPicker({ by, model, value, ...control }: TraitPickerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const groups = useApi(listPileGroups, { by, model, retired: false, pageSize: MAX_PAGE_SIZE }, { enabled: isOpen });
  const options = groups.data?.list.flatMap(({ filter: { [by]: value }, piles }) =>
    value ? { value, label: value, piles } : [],
  );
  return (
    <Select
      {...control}
      allowClear
      showSearch
      popupMatchSelectWidth={false}
      loading={groups.isLoading}
      value={value ?? undefined}
      options={options}
      optionRender={({ data }) => `${data.label} (${count(data.piles)})`}
      onOpenChange={setOpen}
    />
  );
}

export function ModelPicker(props: ControlProps<string>): ReactNode {
  return <TraitPicker {...props} by="model" />;
}

export function FirmwarePicker(props: ControlProps<string>): ReactNode {
  return <TraitPicker {...props} by="firmware" />;
}
