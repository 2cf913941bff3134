import type { ReactNode } from 'react';
import { Exporter } from './Exporter';

export default function ExportPage(): ReactNode {
  return <Exporter mode="all" />;
}
