import { type ComponentType, type ReactElement, useEffect } from 'react';
import { create } from 'zustand';
import { loadChunk } from '../../kit/chunks';
import { showError } from '../../kit/feedback';
import { onSessionReset } from '../../kit/session';
import { withProgress } from '../router/progress';
import type { DialogProps } from './props';

/** Each dialog's code is fetched when it is first opened. */
const LOADERS = {
  errorLog: () => import('./ErrorLogDialog'),
  notices: () => import('./NoticeDialog'),
  search: () => import('./SearchDialog'),
  theme: () => import('./ThemeDrawer'),
};

/** The last dialog stays mounted while it closes. A new `serial` starts it afresh. */
const useDialog = create<{ Dialog?: ComponentType<DialogProps>; open: boolean; serial: number }>(() => ({
  open: false,
  serial: 0,
}));

const close = (): void => useDialog.setState({ open: false });

onSessionReset(() => useDialog.setState({ Dialog: undefined, open: false }));

export function openDialog(name: keyof typeof LOADERS): void {
  const opening = loadChunk(LOADERS[name]).then(
    ({ default: Dialog }) =>
      useDialog.setState((last) =>
        last.open && last.Dialog === Dialog ? last : { Dialog, open: true, serial: last.serial + 1 },
      ),
    (error: Error) => showError(error.message),
  );
  void withProgress(opening);
}

function searchOnShortcut(event: KeyboardEvent): void {
  // An editor that has its own use for the keys has already claimed them.
  if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || event.key?.toLowerCase() !== 'k') return;
  event.preventDefault();
  openDialog('search');
}

export function Dialogs(): ReactElement | undefined {
  const { Dialog, open, serial } = useDialog();
  useEffect(() => {
    window.addEventListener('keydown', searchOnShortcut);
    return () => window.removeEventListener('keydown', searchOnShortcut);
  }, []);
  return Dialog && <Dialog key={serial} open={open} onClose={close} />;
}
