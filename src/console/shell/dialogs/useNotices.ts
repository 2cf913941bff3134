import type { UseQueryResult } from '@tanstack/react-query';
import { listNotices } from '../../../contract/accounts/notices';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { useApi } from '../../kit/api/hooks';
import { useSession } from '../../kit/session';

export function useNotices(): UseQueryResult<OutputOf<typeof listNotices>> {
  const isMember = useSession(({ id, roles }) => id !== null && roles.length > 0);
  return useApi(listNotices, undefined, { enabled: isMember, background: true });
}
