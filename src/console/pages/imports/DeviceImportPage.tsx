import type { ReactNode } from 'react';
import { ImportFlow } from './ImportFlow';

export default function DeviceImportPage(): ReactNode {
  return <ImportFlow kind="device" />;
}
