import { fireEvent } from '@testing-library/react';
import { server } from './console';
import { logOf } from './jobs';
import { until } from './user';

/** jsdom opens no windows and saves no files. These catch what the console asks a browser for. */

/** The address of the window that a step opens. */
export async function openedBy(step: () => Promise<unknown>) {
  const open = jest.spyOn(window, 'open').mockImplementation(() => ({ closed: true }) as Window);
  open.mockClear();
  await step();
  await until(() => expect(open).toHaveBeenCalledTimes(1));
  return String(open.mock.calls[0][0]);
}

/** The whole log of the job whose window a step opens. The user then comes back from that window. */
export async function logOpenedBy(step: () => Promise<unknown>, reader = server.admin) {
  const [, job] = /^\/ui\/ops\/\w+\/task\/([\w-]+)\/log/.exec(await openedBy(step));
  const log = await logOf(reader, job);
  fireEvent.focus(window);
  return log;
}

const bytesOf = (blob: Blob) =>
  new Promise<Buffer>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(Buffer.from(reader.result as ArrayBuffer));
    reader.readAsArrayBuffer(blob);
  });

/** The file that a step saves. */
export async function bytesSavedBy(step: () => Promise<unknown>) {
  let content: Blob;
  URL.createObjectURL = (blob: Blob) => {
    content = blob;
    return 'blob:saved';
  };
  URL.revokeObjectURL = () => {};
  const click = jest.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  await step();
  await until(() => expect(click).toHaveBeenCalledTimes(1));
  click.mockRestore();
  return bytesOf(content);
}

/** The same as text. */
export const savedBy = async (step: () => Promise<unknown>) => String(await bytesSavedBy(step));
