import type { ReactNode } from 'react';
import { ImportFlow } from './ImportFlow';

export default function ApplicationImportPage(): ReactNode {
  return <ImportFlow kind="workOrder" />;
}
