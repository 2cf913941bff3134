import type { ReactNode } from 'react';
import { ImportFlow } from './ImportFlow';

export default function DueDateImportPage(): ReactNode {
  return <ImportFlow kind="dueDate" />;
}
