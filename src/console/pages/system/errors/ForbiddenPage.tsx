import type { ReactElement } from 'react';
import { ErrorNotice } from './ErrorNotice';

export default function ForbiddenPage(): ReactElement {
  return <ErrorNotice status={403} icon="shield-keyhole-line" />;
}
