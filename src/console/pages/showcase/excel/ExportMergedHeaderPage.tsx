import type { ReactNode } from 'react';
import { Exporter } from './Exporter';

export default function ExportMergedHeaderPage(): ReactNode {
  return <Exporter mode="merged" />;
}
