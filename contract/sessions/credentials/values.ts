/** A part of a text. `end` is just past it. */
export interface Span {
  start: number;
  end: number;
}

export interface Source {
  text: string;
  /** For each position, the code of the shell quote that is open before it, or 0. */
  quotes: Uint8Array;
}

export interface Value {
  /** What to hide: nothing where the value only says where the credential comes from. */
  spans: Span[];
  /** Whoever reads on from here reads no character twice. */
  next: number;
}

const isQuote = (character: string): boolean => character === '"' || character === "'";

export function quotesAround(text: string): Uint8Array {
  const quotes = new Uint8Array(text.length + 1);
  let open = '';
  for (let index = 0; index < text.length; index += 1) {
    const character = text.charAt(index);
    if (character === '\\' && open !== "'") quotes[++index] = open ? open.charCodeAt(0) : 0;
    else if (character === open) open = '';
    else if (!open && isQuote(character)) open = character;
    quotes[index + 1] = open ? open.charCodeAt(0) : 0;
  }
  return quotes;
}

/** What a sticky pattern matches at a position. */
export function matchAt(pattern: RegExp, text: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0];
}

export const startsCommand = (text: string, index: number): boolean =>
  text[index] === '`' || text.startsWith('$(', index);

const VARIABLE = /^\$(?:[A-Z_][A-Z\d_]*|\{\w+\})$/;
const WORD_END = /[\s;|&<>)]/;
const AFTER_QUOTE = /[\s;|&<>),}\]]|^$/;
const OPENING = /\\?["']|\$'/y;

/** Where the quoted part that starts here ends: at its closing quote, or at a command inside it. */
function endOfQuoted(text: string, start: number, closing: string): number {
  let index = start;
  while (index < text.length && !text.startsWith(closing, index)) {
    if (closing !== "'" && startsCommand(text, index)) break;
    index += text[index] === '\\' && closing !== "'" ? 2 : 1;
  }
  return Math.min(index, text.length);
}

/** Reads the shell word that starts here, which may itself stand inside quotes, as in `sh -c "…"`. */
export function readValue({ text, quotes }: Source, position: number, stop = WORD_END): Value {
  const outer = quotes[position];
  const closesOuter = (index: number): boolean =>
    text.charCodeAt(index) === outer && AFTER_QUOTE.test(text.charAt(index + 1));
  let start = position;
  let end = position;
  let index = position;
  while (index < text.length && !stop.test(text.charAt(index))) {
    if (startsCommand(text, index) || closesOuter(index)) break;
    const opening = matchAt(OPENING, text, index);
    // In the middle of a word, a backslash only escapes the quote.
    if (!opening || (opening.startsWith('\\') && index > position)) {
      index = Math.min(text.length, index + (text[index] === '\\' ? 2 : 1));
      end = index;
      continue;
    }
    const closing = opening.replace('$', '');
    if (index === position) start += opening.length;
    const isFirst = index === position;
    end = endOfQuoted(text, index + opening.length, closing);
    if (!text.startsWith(closing, end)) return valueOf(text, { start, end }, end);
    index = end + closing.length;
    if (!isFirst) end = index;
    if (AFTER_QUOTE.test(text.charAt(index))) break;
  }
  return valueOf(text, { start, end }, index);
}

function valueOf(text: string, span: Span, next: number): Value {
  const isVariable = text[span.start - 1] !== "'" && VARIABLE.test(text.slice(span.start, span.end));
  return { spans: isVariable || span.start >= span.end ? [] : [span], next };
}
