export interface Look {
  /** One of the sixteen terminal colours. */
  colour?: number;
  isBold?: boolean;
}

export interface Span extends Look {
  text: string;
}

/** A log as it has arrived so far. Finished lines are parsed once, into blocks that never change again. */
export interface TerminalText {
  blocks: readonly (readonly Span[])[];
  look: Look;
  /** The line that is still being written. It may end inside a control sequence. */
  rest: string;
}

export const NO_TEXT: TerminalText = { blocks: [], look: {}, rest: '' };

const CONTROLS = /(\x1b\[[0-?]*[ -/]*[@-~]?|\x1b\][^\x07\x1b\n]*\x07?|[^\P{Cc}\t\n])/u;

/** A core's worker ends each batch command with a line about itself. */
const WORKERS_LINE = /Task ops\.tasks\.run_command_execution.*/g;

function restyle(look: Look, parameters: string): Look {
  const codes = parameters.split(';').map(Number);
  let next = look;
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    if (code === 0) next = {};
    else if (code === 1 || code === 22) next = { ...next, isBold: code === 1 };
    else if (code >= 30 && code <= 37) next = { ...next, colour: code - 30 };
    else if (code >= 90 && code <= 97) next = { ...next, colour: code - 82 };
    else if (code === 39) next = { ...next, colour: undefined };
    // The numbers that spell out a colour of the larger palettes are no codes of their own.
    else if (code === 38 || code === 48) codes.splice(0, codes[0] === 5 ? 2 : 4);
  }
  return next;
}

/** Colour and weight are kept. Whatever would move the cursor or erase is dropped, so nothing can be hidden. */
export function parseSpans(text: string, startingLook: Look): [Span[], Look] {
  const spans: Span[] = [];
  let look = startingLook;
  const parts = text
    .replace(WORKERS_LINE, '')
    .replace(/\r+\n|\r(?!$)/g, '\n')
    .split(CONTROLS);
  parts.forEach((part, index) => {
    const parameters = /^.\[([\d;]*)m$/.exec(part)?.[1];
    if (index % 2 === 0 && part) spans.push({ ...look, text: part });
    else if (parameters !== undefined) look = restyle(look, parameters);
  });
  return [spans, look];
}

export function appendText({ blocks, look, rest }: TerminalText, added: string): TerminalText {
  const text = rest + added;
  const end = text.lastIndexOf('\n') + 1;
  if (end === 0) return { blocks, look, rest: text };
  const [spans, nextLook] = parseSpans(text.slice(0, end), look);
  return { blocks: [...blocks, spans], look: nextLook, rest: text.slice(end) };
}

export const plainText = ({ blocks, look, rest }: TerminalText): string =>
  [...blocks.flat(), ...parseSpans(rest, look)[0]].map(({ text }) => text).join('');
