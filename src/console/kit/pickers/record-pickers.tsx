import type { ReactNode } from 'react';
import { listOwners } from '../../../contract/owners/owners';
import { listTariffs } from '../../../contract/tariffs/tariffs';
import { type PickerProps, RecordPicker } from './RecordPicker';

export function OwnerPicker(props: PickerProps): ReactNode {
  return (
    <RecordPicker
      {...props}
      endpoint={listOwners}
      search={(keyword) => ({ keyword })}
      nameOf={({ name, phone }) => `${name} ${phone}`}
    />
  );
}

export function TariffPicker(props: PickerProps): ReactNode {
  return <RecordPicker {...props} endpoint={listTariffs} search={(name) => ({ name })} nameOf={({ name }) => name} />;
}
