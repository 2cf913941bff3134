export const LANGUAGES = ['zh', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Something said to a person. Holding both languages in one value means that neither can be forgotten. */
export type Text = Record<Language, string>;

/** Gives a zod check its own words: `.refine(isEven, says({ zh: '…', en: '…' }))`. */
export function says(text: Text): { params: { text: Text } } {
  return { params: { text } };
}
