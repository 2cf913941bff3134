import type { ReactElement } from 'react';
import { ErrorNotice } from './ErrorNotice';

export default function NotFoundPage(): ReactElement {
  return <ErrorNotice status={404} icon="plug-line" />;
}
