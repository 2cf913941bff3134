import { type ReactNode, useEffect, useRef } from 'react';
import { create } from 'zustand';
import { type CallName, type Input, type Output, useSend } from './api';
import { t } from './device';
import { Form } from './form';

const useShown = create<{ sheet: ReactNode }>(() => ({ sheet: null }));

/** Slides a `Sheet` up over the page. It stays even if what opened it goes. */
export const showSheet = (sheet: ReactNode): void => useShown.setState({ sheet });
export const closeSheet = (): void => showSheet(null);

export function SheetHost(): ReactNode {
  return useShown().sheet;
}

export function Sheet({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={closeSheet}>
      <header>
        <h2>{title}</h2>
        <button type="button" className="plain" onClick={closeSheet}>
          {t('关闭', 'Close')}
        </button>
      </header>
      {children}
    </dialog>
  );
}

interface AskProps<Name extends CallName> {
  /** Also the words on its button. */
  title: string;
  call: Name;
  input: Input<Name>;
  danger?: boolean;
  onDone?(result: Output<Name>): void;
  /** What will happen, or the fields of `input`. */
  children: ReactNode;
}

/** Shows what a call will do, and makes it. */
export function Ask<Name extends CallName>({
  title,
  call,
  input,
  danger,
  onDone,
  children,
}: AskProps<Name>): ReactNode {
  const sending = useSend(call, (result) => {
    closeSheet();
    onDone?.(result);
  });
  return (
    <Sheet title={title}>
      <Form doing={sending} label={title} danger={danger} onSubmit={() => sending.mutate(input)}>
        {children}
      </Form>
    </Sheet>
  );
}

export function SheetButton({
  label,
  look,
  children,
}: {
  label: string;
  look?: 'main' | 'plain';
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className={look} onClick={() => showSheet(children)}>
      {label}
    </button>
  );
}

/** A button that asks first. */
export function AskButton<Name extends CallName>({
  look,
  children,
  ...ask
}: AskProps<Name> & { look?: 'main' | 'plain' }): ReactNode {
  return (
    <SheetButton label={ask.title} look={look}>
      <Ask {...ask}>
        <p>{children}</p>
      </Ask>
    </SheetButton>
  );
}
