import type { ChatService } from './chatServices';

const CUT = '…';

/** Chats make links of their own accord, also of a bare domain or address. So these are written as analysts do. */
function withoutLinks(line: string): string {
  return line
    .replace(
      /(?<=[\p{L}\p{N}])[.。](?=[a-z]{2})|(?<=[\p{L}\p{N}])\.(?=\p{L}{2})|(?<=\d\.\d{1,3}\.\d{1,3})\.(?=\d)/giu,
      '[.]',
    )
    .replaceAll('://', '[:]//')
    .replaceAll('](', '] (');
}

/** A value must not pass for a line of ours, nor turn the text around. */
function onOneLine(line: string): string {
  return line.replace(/\r\n|[\n\r\u2028\u2029]/g, ' ⏎ ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');
}

/** The lines may hold anybody's words. They are cut to fit, and the link, which is ours, stays whole. */
export function chatText({ limit, escapes }: ChatService, lines: readonly string[], link?: string): string {
  const ending = link ? `\n${link}` : '';
  let room = limit - Buffer.byteLength(CUT + ending);
  let text = '';
  for (const character of lines.map((line) => withoutLinks(onOneLine(line))).join('\n')) {
    const escaped = escapes[character] ?? character;
    room -= Buffer.byteLength(escaped);
    if (room < 0) return text + CUT + ending;
    text += escaped;
  }
  return text + ending;
}
