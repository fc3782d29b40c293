import type { Tools } from './useTools';

async function copyText(text: string): Promise<void> {
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  // Over plain HTTP there is no clipboard API, but the older command still works.
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supply);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  if (!isCopied) throw new Error('copy');
}

export function copyAndSay(text: string, { notify, t }: Tools, done = t('copied')): void {
  copyText(text).then(
    () => notify({ intent: 'success', text: done }),
    () => notify({ intent: 'error', text: t('copyFailed') }),
  );
}
