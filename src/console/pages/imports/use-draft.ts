import { useRef, useState } from 'react';
import { MIB } from '../../../contract/files/files';
import type { ImportKind } from '../../../contract/imports/import-fields';
import { IMPORTS, type ImportOptions, type ImportPreview, MAX_IMPORT_BYTES } from '../../../contract/imports/imports';
import { ApiError, call } from '../../kit/api/client';
import { useText } from './text';

/** A file that is chosen but not yet imported. The server keeps no file, so each request sends it again. */
export interface Draft {
  file: File | undefined;
  options: ImportOptions;
  /** The last preview that arrived. While `busy`, it is still that of the earlier options. */
  preview: ImportPreview | undefined;
  busy: boolean;
  /** How much of the file has been sent, from 0 to 1. */
  sent: number;
  failure: string | undefined;
  /** The server refused the file for a reason that a wrong guess of its encoding can cause. */
  mayNeedEncoding: boolean;
  choose(file: File): void;
  change(options: ImportOptions): void;
  /** Resolves to the import's id, unless it could not begin. */
  start(): Promise<number | undefined>;
  clear(): void;
}

function formOf(file: File, options: ImportOptions): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined) form.set(name, typeof value === 'object' ? JSON.stringify(value) : String(value));
  }
  form.set('file', file);
  return form;
}

function isUnreadableText(error: unknown): boolean {
  return error instanceof ApiError && (error.data as { reason?: string } | null)?.reason === 'unreadableFile';
}

type State = Pick<Draft, 'file' | 'options' | 'preview' | 'busy' | 'sent' | 'failure' | 'mayNeedEncoding'>;
const EMPTY: State = {
  file: undefined,
  options: {},
  preview: undefined,
  busy: false,
  sent: 0,
  failure: undefined,
  mayNeedEncoding: false,
};

export function useDraft(kind: ImportKind): Draft {
  const t = useText();
  const [state, setState] = useState(EMPTY);
  const latest = useRef<AbortController>(undefined);
  const update = (changes: Partial<State>): void => setState((before) => ({ ...before, ...changes }));

  /** A new request cancels the one in flight, so that a slow reply never overwrites a later one. */
  async function ask<Reply>(send: (options: Parameters<typeof call>[2]) => Promise<Reply>): Promise<Reply | undefined> {
    latest.current?.abort();
    latest.current = new AbortController();
    const { signal } = latest.current;
    update({ busy: true, sent: 0, failure: undefined });
    try {
      return await send({ signal, quiet: true, onProgress: (sent) => update({ sent }) });
    } catch (error) {
      if (signal.aborted) return undefined;
      update({ failure: (error as Error).message });
      if (isUnreadableText(error)) update({ mayNeedEncoding: true });
      return undefined;
    } finally {
      if (!signal.aborted) update({ busy: false });
    }
  }

  async function read(file: File, options: ImportOptions): Promise<void> {
    update({ file, options });
    const preview = await ask((sending) => call(IMPORTS[kind].preview, formOf(file, options), sending));
    if (preview) update({ preview });
  }

  function clear(): void {
    latest.current?.abort();
    // Whose file it is was chosen before the file, and outlasts it.
    setState(({ options: { clientId, skipVinCheck } }) => ({ ...EMPTY, options: { clientId, skipVinCheck } }));
  }

  const { file, options } = state;
  return {
    ...state,
    clear,
    async choose(chosen) {
      clear();
      if (chosen.size > MAX_IMPORT_BYTES) return update({ failure: t('tooLarge', { size: MAX_IMPORT_BYTES / MIB }) });
      // A copy, because a browser refuses to send a file again once it has been saved anew.
      const bytes = await chosen.arrayBuffer().catch(() => undefined);
      if (!bytes) return update({ failure: t('cannotOpen') });
      await read(new File([bytes], chosen.name), { clientId: options.clientId, skipVinCheck: options.skipVinCheck });
    },
    change: (changes) =>
      file ? read(file, { ...options, ...changes }) : update({ options: { ...options, ...changes } }),
    start: async () => file && (await ask((sending) => call(IMPORTS[kind].start, formOf(file, options), sending)))?.id,
  };
}
