import { hostname } from 'node:os';
import type { OutgoingEvent } from './eventFormat';

/** In bytes. With its header, a message stays under the 8,096 at which a stock rsyslog cuts. */
const LONGEST_BODY = 7500;

/** Leaves room for the other fields of a part. */
const LONGEST_PIECE = LONGEST_BODY - 300;

const LOG_AUDIT = 13;
const WARNING = 4;
const INFORMATIONAL = 6;

/** A header's field is printable ASCII without a space. */
const headerField = (value: string, most: number): string => value.replace(/[^!-~]/g, '').slice(0, most) || '-';

/** JSON leaves these as they are, and a receiver or a terminal would take them for controls or line ends. */
function toJson(value: object): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\x7f-\x9f\u2028\u2029]/g, escape);
}

/** Cuts between characters. Inside a part's JSON, each quote and backslash takes two bytes. */
function piecesOf(json: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  let size = 0;
  for (const character of json) {
    if (size >= LONGEST_PIECE) {
      pieces.push(piece);
      piece = '';
      size = 0;
    }
    piece += character;
    size += character === '"' || character === '\\' ? 2 : Buffer.byteLength(character);
  }
  return [...pieces, piece];
}

function bodiesOf(event: OutgoingEvent): string[] {
  const json = toJson(event);
  if (Buffer.byteLength(json) <= LONGEST_BODY) return [json];
  const { id, position, time, type } = event;
  const pieces = piecesOf(json);
  return pieces.map((text, index) => toJson({ id, position, time, type, part: index + 1, parts: pieces.length, text }));
}

/** RFC 5424, without the byte order mark, at which JSON parsers fail. A long event takes several messages. */
export function syslogMessages(event: OutgoingEvent): string[] {
  const priority = LOG_AUDIT * 8 + (event.type === 'alert' ? WARNING : INFORMATIONAL);
  const header = `<${priority}>1 ${event.time} ${headerField(hostname(), 255)} gatehouse - ${headerField(event.type, 32)} -`;
  return bodiesOf(event).map((body) => `${header} ${body}`);
}
