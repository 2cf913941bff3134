import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Language } from '../../contract/kernel/text';

interface Device {
  token: string | null;
  language: Language;
  /** The pile that was looked at last. */
  pileCode: string | null;
}

/** What this phone remembers. */
export const useDevice = create<Device>()(
  persist((): Device => ({ token: null, language: 'zh', pileCode: null }), { name: 'homepile-owner' }),
);

export const language = (): Language => useDevice.getState().language;

/** Picks the reader's language. The app is drawn afresh when that changes. */
export function t(zh: string, en: string): string {
  return language() === 'zh' ? zh : en;
}
