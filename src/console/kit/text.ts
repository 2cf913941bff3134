import { createInstance } from 'i18next';
import { useCallback } from 'react';
import { create } from 'zustand';
import type { Language, Text } from '../../contract/kernel/text';
import { readStored, writeStored } from './storage';

export type Translate<Key extends string> = (key: Key, values?: Record<string, unknown>) => string;

/** English may add a singular for a key that takes `count`: `piles_one` beside `piles`. */
interface Wording<Key extends string> {
  zh: Record<Key, string>;
  en: Record<NoInfer<Key>, string> & Partial<Record<`${NoInfer<Key>}_one`, string>>;
}

export interface TextHook<Key extends string> {
  (): Translate<Key>;
  /** Translates into the current language, for code outside components. */
  now: Translate<Key>;
  namespace: string;
  wording: Wording<Key>;
}

/** Each in its own words, for someone who cannot read the current one. */
export const LANGUAGE_NAMES: Text = { zh: '中文', en: 'English' };

const i18n = createInstance();
void i18n.init({
  resources: {},
  initAsync: false,
  fallbackLng: 'zh',
  keySeparator: false,
  nsSeparator: false,
  // React escapes what it renders. Values are never searched for further placeholders.
  interpolation: { escapeValue: false, skipOnVariables: true },
});

const useChosenLanguage = create<Language>(() => (readStored('language') === 'en' ? 'en' : 'zh'));

export function useLanguage(): Language {
  return useChosenLanguage();
}

export function currentLanguage(): Language {
  return useChosenLanguage.getState();
}

export function setLanguage(language: Language): void {
  writeStored('language', language);
  useChosenLanguage.setState(language, true);
}

/** Declares a folder's words, and returns the hook that translates them. */
export function defineText<Key extends string>(namespace: string, wording: Wording<Key>): TextHook<Key> {
  i18n.addResourceBundle('zh', namespace, wording.zh);
  i18n.addResourceBundle('en', namespace, wording.en);

  function translator(lng: Language): Translate<Key> {
    // Values go under `replace`, so that one named like an i18next option stays a value.
    return (key, values) => {
      const count = typeof values?.count === 'number' ? values.count : undefined;
      return i18n.t(key as string, { lng, ns: namespace, count, replace: values ?? {} });
    };
  }
  const translators = { zh: translator('zh'), en: translator('en') };
  // biome-ignore lint/correctness/noComponentHookFactories: called once per text.ts, as its module loads
  const useText = (): Translate<Key> => translators[useLanguage()];
  const now: Translate<Key> = (key, values) => translators[currentLanguage()](key, values);
  return Object.assign(useText, { now, namespace, wording });
}

export function useSay(): (text: Text) => string {
  const language = useLanguage();
  return useCallback((text) => text[language], [language]);
}

/** `useSay` for code outside components. */
export function say(text: Text): string {
  return text[currentLanguage()];
}
