import { isTextTool } from './programs';
import { shapeOf } from './prompts';
import { pipelinesOf, programOf, unquoted } from './shellWords';

const SUBSTITUTION = /\$\([^()'"#\\]*\)|`[^`\\]*`/g;

/** A here-document that goes to a program which only stores or filters it. */
interface Document {
  delimiter: string;
  stripsTabs: boolean;
  /** The shell runs what stands in `$(…)`, unless the delimiter was quoted. */
  isExpanded: boolean;
}

/** A line, together with the earlier ones that it goes on from. */
export interface Statement {
  whole: string;
  /** Without the text of here-documents. */
  code: string;
  isText: boolean;
  isHidden: boolean;
  /** The here-document that is open after it. */
  document: Document | undefined;
}

/** Two backslashes stand for one, and continue nothing. */
export function isContinued(text: string): boolean {
  let start = text.length;
  while (text[start - 1] === '\\') start -= 1;
  return (text.length - start) % 2 === 1;
}

/** `unclear` where the lines that follow may be anything. */
function documentOpenedBy(line: string): Document | 'unclear' | undefined {
  const pipelines = pipelinesOf(line);
  if (!pipelines) return 'unclear';
  const openings = pipelines.flatMap((stages) =>
    stages.flatMap(({ redirections }) =>
      redirections.filter(({ operator }) => /^\d?<<-?$/.test(operator)).map((each) => ({ ...each, stages })),
    ),
  );
  const [opening] = openings;
  if (!opening) return undefined;
  const { operator, target, stages } = opening;
  const isRunLater = pipelines.flat().some((stage) => /^(?:\w*sh|source|\.)$/.test(programOf(stage).name));
  if (openings.length > 1 || isRunLater || !stages.every(isTextTool) || !/^\\?(['"]?)[\w.-]+\1$/.test(target))
    return 'unclear';
  return { delimiter: unquoted(target), stripsTabs: operator.endsWith('-'), isExpanded: target === unquoted(target) };
}

/** The commands in a line of a here-document. Undefined where it may reach into the next line, or end the document. */
function substitutionsIn(line: string, { delimiter, isExpanded }: Document): string[] | undefined {
  if (!isExpanded) return [];
  const rest = line.replace(SUBSTITUTION, '');
  const joinsUp = line.endsWith('\\') && (line.endsWith('$\\') || delimiter.startsWith(line.slice(0, -1).trim()));
  return joinsUp || /\$\(|`/.test(rest) ? undefined : (line.match(SUBSTITUTION) ?? []);
}

function readLines(text: string, open: Document | undefined): Pick<Statement, 'code' | 'isText' | 'document'> {
  if (!open && !text.includes('<<')) return { code: text, isText: false, document: undefined };
  const code: string[] = [];
  let state: Document | 'unclear' | undefined = open;
  let isText = true;
  for (const line of text.split('\n')) {
    if (typeof state === 'object') {
      const commands = substitutionsIn(line, state);
      if (commands?.length !== 0) code.push(commands?.join('\n') ?? line);
      isText &&= commands?.length === 0;
      // Spaces do not show on the screen, so a line that may be the end counts as the end.
      if (!commands || (line.trim() === state.delimiter && line !== state.delimiter && !state.stripsTabs))
        state = 'unclear';
      else if (line.trim() === state.delimiter) state = undefined;
    } else {
      code.push(line);
      isText = false;
      state ??= documentOpenedBy(line);
    }
  }
  return { code: code.join('\n'), isText, document: typeof state === 'object' ? state : undefined };
}

/** Follows a command over its lines: those that a backslash or a pipe joins, and the text of here-documents. */
export class Script {
  private unfinished = { text: '', isHidden: false };
  private open: { document: Document; firstPrompt: string; laterPrompt: string | undefined } | undefined;

  /** `prompt` is undefined where none was shown. */
  read(text: string, prompt: string | undefined, isHidden: boolean): Statement {
    const whole = this.unfinished.text + text;
    const lines = readLines(whole, this.documentAt(prompt));
    return { whole, ...lines, isHidden: isHidden || this.unfinished.isHidden };
  }

  accept({ whole, isText, isHidden, document }: Statement, prompt: string | undefined): void {
    const earlier = this.documentAt(prompt) && this.open;
    this.reset();
    if (document && prompt !== undefined)
      this.open = earlier
        ? { document, firstPrompt: earlier.firstPrompt, laterPrompt: shapeOf(prompt) }
        : { document, firstPrompt: shapeOf(prompt), laterPrompt: undefined };
    else if (!isText && isContinued(whole)) this.unfinished = { text: whole.slice(0, -1), isHidden };
    else if (!isText && prompt !== undefined && whole.trimEnd().endsWith('|'))
      this.unfinished = { text: `${whole} `, isHidden };
  }

  reset(): void {
    this.unfinished = { text: '', isHidden: false };
    this.open = undefined;
  }

  /** The shell confirms a here-document by asking for its lines with another prompt, which then stays the same. */
  private documentAt(prompt: string | undefined): Document | undefined {
    if (!this.open || !prompt?.trim()) return undefined;
    const { document, firstPrompt, laterPrompt } = this.open;
    const shape = shapeOf(prompt);
    // A first prompt can change too, with the exit status, but it keeps its beginning or its end.
    const isAnother = shape.slice(0, 2) !== firstPrompt.slice(0, 2) && !shape.endsWith(firstPrompt.slice(-4));
    return (laterPrompt === undefined ? isAnother : shape === laterPrompt) ? document : undefined;
  }
}
