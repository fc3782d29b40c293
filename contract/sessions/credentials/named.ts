import { matchAt, readValue, type Source, type Span, type Value } from './values';

const KINDS = [
  'pass(?:word|wd|phrase|code)',
  '(?:^|[_.-]|ssh|pg|db|store|key|require|admin|root|user)(?:pass|pwd|pw)',
  'secret',
  'token',
  '(?:api|app|secret|access|account|private|master|encryption|signing|license|auth)[_.-]?key',
  '(?:[_.]|master)auth',
  'psk',
];
const SECRET_NAME = new RegExp(`(?:${KINDS.join('|')})(?:[_.-]?(?:\\d+|base|hash|value|prod|dev|test|old|new))?$`, 'i');

/** In capitals, these are variables such as `STRIPE_KEY`. In small letters they are too often something else. */
const SECRET_VARIABLE = /[A-Z\d]_(?:KEY|PAT|CREDS)$/;

/** Switches, sudo's tag, and the shell's working folder. */
const HARMLESS_NAME = /^--?(?:no|ask|skip|with|use|prompt|show|generate)-|^(?:NOPASSWD|PWD|OLDPWD)$/;

/** Settings that take their value after a space. */
const SETTING = /^(?:-.*|aws_\w+|requirepass|masterauth|.*_authToken)$/;

/** Only the end of a name tells, and a long one must not cost more. */
const TELLING_LENGTH = 40;

const ASSIGNMENT = /=(?!=)|(?:\\?["'])?[ \t]{0,8}(?:=>|:=|=(?!=))[ \t]{0,8}/y;
const COLON = /\\?["'][ \t]{0,8}:[ \t]{0,8}|:[ \t]{1,8}|:(?=[\w"'])/y;
const SPACE = /[ \t]+(?=[^\s-])/y;
const SWITCH_VALUE = /^(?:yes|no|true|false|null|none)$/i;

/** Before `"NAME=a b"`, these show that the quotes hold one value and no command line. */
const TAKES_PAIR = /(?:\s-e|--env|export|env|--build-arg|--from-literal|--set|--data-urlencode)[ =]["']$/;

function separatorAfter(text: string, name: string, start: number): string | undefined {
  const end = start + name.length;
  const assignment = matchAt(ASSIGNMENT, text, end);
  if (assignment) return assignment;
  if (SETTING.test(name)) return matchAt(SPACE, text, end);
  const colon = matchAt(COLON, text, end);
  // A file or a program that reports something: `/etc/passwd: …`, `passwd: password updated`.
  const isSpeaker = text[start - 1] === '/' || (/^(?:ch|g|ht|smb)?passwd$/.test(name) && colon?.startsWith(':'));
  return isSpeaker ? undefined : colon;
}

function valueAfter(source: Source, start: number, position: number): Value {
  const isPair = TAKES_PAIR.test(source.text.slice(Math.max(0, start - TELLING_LENGTH), start));
  if (isPair) return readValue(source, position, /\n/);
  // Inside quotes these are part of the value, unless they start the next field or command.
  const isQuoted = source.quotes[position] !== 0;
  let value = readValue(source, position);
  while (isQuoted && value.spans[0] && matchAt(/[;|&<>)](?![\w.-]{1,40}=)[^\s"';|&]/y, source.text, value.next)) {
    const { next } = readValue(source, value.next + 1);
    value = { spans: [{ start: value.spans[0].start, end: next }], next };
  }
  return value;
}

/** Values whose name gives them away: `DB_PASSWORD=…`, `--token …`, `"secret": "…"`, `X-Api-Key: …`. */
export function namedCredentials(source: Source): Span[] {
  const { text } = source;
  const found: Span[] = [];
  const names = /[\w.-]+/g;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const [name] = match;
    const ending = name.slice(-TELLING_LENGTH);
    if (!(SECRET_NAME.test(ending) || SECRET_VARIABLE.test(ending)) || HARMLESS_NAME.test(name)) continue;
    const separator = separatorAfter(text, name, match.index);
    if (!separator) continue;
    const { spans, next } = valueAfter(source, match.index, names.lastIndex + separator.length);
    found.push(...spans.filter(({ start, end }) => !SWITCH_VALUE.test(text.slice(start, end))));
    names.lastIndex = next;
  }
  return found;
}
