import type { ReactNode } from 'react';
import { Exporter } from './Exporter';

export default function ExportSelectedPage(): ReactNode {
  return <Exporter mode="chosen" />;
}
