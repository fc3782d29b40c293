import type { Readable } from 'node:stream';
import { withoutEscapes } from '@contract/sessions/terminalText';
import { type Caller, eventually } from './server';

export const TERMINAL = '/api/v1/gatehouse/terminal';

/** One of the terminal's sockets, as the browser uses it. */
export async function openSocket(caller: Caller, path: string, start?: object) {
  const socket = await caller.with({ 'accept-language': 'en' }).connect(`${TERMINAL}/${path}`);
  if (start) socket.send({ type: 'start', ...start });
  const frame = async (type: string): Promise<any> =>
    eventually(() => {
      const found = socket.frames.find((each) => each.type === type);
      if (!found) throw new Error(`No ${type} frame among ${JSON.stringify(socket.frames).slice(-600)}`);
      return found;
    });
  const text = () => withoutEscapes(socket.frames.map(({ type, data }) => (type === 'output' ? data : '')).join(''));
  const shows = (wanted: string | RegExp, from = 0) => eventually(() => expect(text().slice(from)).toMatch(wanted));
  /** Sends keys, and waits for what they should bring, by default the next prompt. */
  const type = async (data: string, wanted: string | RegExp = /\n[^]*[$#] $/) => {
    const from = text().length;
    socket.send({ type: 'input', data });
    await shows(wanted, from);
    return text().slice(from);
  };
  return { ...socket, frame, text, shows, type };
}

export async function openShell(caller: Caller, assetId: string, start = {}) {
  const socket = await openSocket(caller, `assets/${assetId}/shell/`, start);
  const { id } = await socket.frame('ready');
  await socket.shows(/[$#] $/);
  return { ...socket, id };
}

export async function openFiles(caller: Caller, assetId: string, start = {}) {
  const socket = await openSocket(caller, `assets/${assetId}/files/`, start);
  const base = `${TERMINAL}/files/${(await socket.frame('ready')).id}`;
  const query = (path: string) => `?${new URLSearchParams({ path })}`;
  return {
    ...socket,
    base,
    list: (path: string) => caller.send('GET', `${base}/${query(path)}`),
    download: (path: string) => caller.send('GET', `${base}/content/${query(path)}`),
    upload: (path: string, content: string | Buffer | Readable, extra = '') =>
      caller
        .with({ 'content-type': 'application/octet-stream' })
        .send(
          'POST',
          `${base}/content/${query(path)}${extra}`,
          typeof content === 'string' ? Buffer.from(content) : content,
        ),
    post: (action: string, body: object) => caller.send('POST', `${base}/${action}/`, body),
  };
}
