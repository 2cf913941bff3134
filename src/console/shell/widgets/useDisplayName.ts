import { useSession } from '../../kit/session';
import { useText } from './text';

export function useDisplayName(): string {
  const t = useText();
  const { username, admin, id } = useSession();
  if (admin) return t('virtualAdmin');
  return id === null && username === 'guest' ? t('guest') : username;
}
