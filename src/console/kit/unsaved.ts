import { create } from 'zustand';

/** One entry for each form that holds unsaved input, with the key of its tab. */
export const unsavedForms = new Set<{ tabKey: string }>();

export function tabHasUnsavedInput(tabKey: string): boolean {
  return [...unsavedForms].some((form) => form.tabKey === tabKey);
}

/** What waits for the person to say that their unsaved input may go. */
export const useDiscardQuestion = create<{ proceed?: () => void }>(() => ({}));

/** Does something that unmounts these tabs' pages, or all pages. It asks first if that would lose any input. */
export function unlessUnsaved(tabKeys: string[] | 'all', proceed: () => void): void {
  const isAtRisk = tabKeys === 'all' ? unsavedForms.size > 0 : tabKeys.some(tabHasUnsavedInput);
  if (isAtRisk) useDiscardQuestion.setState({ proceed });
  else proceed();
}

/** Has the browser ask before F5 or closing the window loses any input. */
export function guardUnsavedInput(): void {
  window.addEventListener('beforeunload', (event) => unsavedForms.size && event.preventDefault());
}
