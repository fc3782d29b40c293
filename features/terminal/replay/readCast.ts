import type { CastHeader } from '@contract/sessions/terminal';
import { Cast } from './Cast';

/** In characters. A jump draws one or two parts. */
const PART_LENGTH = 256 * 1024;

/** How long reading may keep the page from answering, in milliseconds. */
const TURN = 25;

/**
 * Yields the same, growing recording at each turn, so that playing need not wait for the end. A server that died in
 * the middle of a line leaves it unfinished, and all before it is still played.
 */
export async function* readCast(body: ReadableStream<Uint8Array>, partLength = PART_LENGTH): AsyncGenerator<Cast> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let cast: Cast | undefined;
  let text = '';
  let turnEnds = 0;
  for (let isWhole = false; !isWhole;) {
    const { value, done } = await reader.read();
    isWhole = done;
    text += decoder.decode(value, { stream: !done });
    for (;;) {
      const full = cast ? text.indexOf('\n', partLength) : text.indexOf('\n');
      const end = (full < 0 && done ? text.lastIndexOf('\n') : full) + 1;
      if (end === 0) break;
      if (cast) cast.add(text.slice(0, end));
      else cast = new Cast(JSON.parse(text.slice(0, end)) as CastHeader);
      text = text.slice(end);
      if (cast.parts.length === 0 || performance.now() < turnEnds) continue;
      yield cast;
      await new Promise((resolve) => setTimeout(resolve));
      turnEnds = performance.now() + TURN;
    }
  }
  if (cast) yield cast;
}
