import { message, showError } from '../../../kit/feedback';
import { say } from '../../../kit/text';

/** Copies with `execCommand`, since the Clipboard API is missing over plain HTTP. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}

/** Puts text on the clipboard, and says that `what` was copied. */
export async function copy(text: string, what = text): Promise<void> {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (isCopied || copyByCommand(text))
    message.success({ content: say({ zh: `已复制：${what}`, en: `Copied: ${what}` }), key: 'copied' });
  else showError(say({ zh: '浏览器不允许复制', en: 'The browser does not allow copying' }));
}
