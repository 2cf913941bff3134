import type { ReactNode } from 'react';
import { renderSVG } from 'uqr';

export function QrCode({
  value,
  label,
  ...look
}: {
  value: string;
  label: string;
  width?: number;
  className?: string | undefined;
}): ReactNode {
  return (
    <img {...look} alt={label} src={`data:image/svg+xml,${encodeURIComponent(renderSVG(value, { border: 3 }))}`} />
  );
}
