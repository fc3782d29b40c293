import { saveBlob } from '@kit/ui/saveBlob';

/** A browser keeps an ordinary download until all of it is there. A larger file goes straight to the disk. */
const LARGEST_DOWNLOAD = 100 * 2 ** 20;

/** For a browser that cannot write to the disk. */
export const LARGEST_KEPT = 2 ** 30;

declare global {
  interface Window {
    /** Chrome and Edge have it, over HTTPS and on loopback. */
    showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
  }
}

export const canSave = (bytes: number): boolean => bytes <= LARGEST_KEPT || window.showSaveFilePicker !== undefined;

function download(name: string, type: string): WritableStream<BufferSource> {
  // A blob's bytes lie outside the tab.
  const parts: Blob[] = [];
  return new WritableStream({
    write: (part) => void parts.push(new Blob([part])),
    close: () => saveBlob(name, new Blob(parts, { type })),
  });
}

/** Nothing is saved until the stream is closed. Undefined when the user picks no place. It needs a fresh click or key. */
export async function openDestination(
  name: string,
  type: string,
  bytes: number,
): Promise<WritableStream<BufferSource> | undefined> {
  if (bytes <= LARGEST_DOWNLOAD || !window.showSaveFilePicker) return download(name, type);
  try {
    const handle = await window.showSaveFilePicker({ suggestedName: name });
    return await handle.createWritable();
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return undefined;
    throw error;
  }
}
