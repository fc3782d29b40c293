import { isObject, type Json } from '@contract/api/json';
import type { Choice, ChoiceValue, FieldMetadata } from '@contract/api/metadata';
import { type DateOptions, readDate } from './dates';
import { parseLiteral, splitList } from './lists';
import { CellProblem } from './problems';
import type { Sheet } from './sheets';
import type { Wording } from './titles';

export interface CellOptions extends DateOptions {
  formats?: Sheet['formats'];
  wordings: readonly Wording[];
}

const YES = new Set('true yes y 1 on active enabled enable wahr vrai ja oui ✓ √ 是 真 启用 激活 开启 有效'.split(' '));
const NO = new Set(
  'false no n 0 off inactive disabled disable falsch faux nein non ✗ × 否 假 停用 禁用 关闭 无效'.split(' '),
);

const fold = (text: string): string => text.normalize('NFKC').toLowerCase().trim();

export const isSecretField = (field: FieldMetadata | undefined): boolean =>
  field?.write_only === true && field.type === 'string';

/** Joins the accents that macOS stores apart. Full normalisation would also replace some ideographs in names. */
export function tidyText(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/\P{M}\p{M}+|[\u1100-\u11ff]+/gu, (parts) => parts.normalize())
    .trim();
}

/** Refuses what a spreadsheet or a wrong encoding has left in place of the value. */
export function checkIntact(text: string): void {
  if (text.includes('\uFFFD')) throw new CellProblem('encoding');
  if (/[^\P{Cc}\t\n]/u.test(text)) throw new CellProblem('character');
  if (/^#(N\/A|NAME\?|(VALUE|REF|NUM|NULL|DIV\/0|SPILL|CALC)!)$/.test(text))
    throw new CellProblem('formulaError', { value: text });
  if (/^\d([.,]\d+)?E\+\d\d$/.test(text) && Number(text.slice(-2)) > 10)
    throw new CellProblem('rounded', { value: text });
}

function readBoolean(value: string): boolean {
  const word = fold(value);
  if (!YES.has(word) && !NO.has(word)) throw new CellProblem('boolean', { value });
  return YES.has(word);
}

/** `1.200` and `1,200` each mean two things, so no separator is read but that of `12.0`. */
function readNumber(value: string, { type, min_value: min, max_value: max }: FieldMetadata): number {
  const text = fold(value).replace(/[.,]00?$/, '');
  const isPlain = /^[+-]?\d+((\.\d+)?e[+-]?\d+)?$/.test(text) || (type === 'float' && /^-?\d+\.\d+$/.test(text));
  const number = Number(text);
  if (!isPlain || (type === 'integer' && !Number.isSafeInteger(number))) throw new CellProblem('number', { value });
  if (min !== undefined && number < min) throw new CellProblem('atLeast', { min, value });
  if (max !== undefined && number > max) throw new CellProblem('atMost', { max, value });
  return number;
}

/** The names that the choices have in our other language, found through the set that has their names in this one. */
function otherNames(choices: readonly Choice[], wordings: readonly Wording[]): [string, ChoiceValue][] {
  const sets = new Set(Object.keys(wordings[0]?.choices ?? {}).map((key) => key.split('.')[0]));
  const fits = (set: string | undefined): boolean =>
    wordings.some(({ choices: names }) =>
      choices.every(({ value, display_name }) => (names[`${set}.${value}`] ?? String(value)) === display_name),
    );
  return [...sets].filter(fits).flatMap((set) =>
    choices.flatMap(({ value }) =>
      wordings.flatMap(({ choices: names }): [string, ChoiceValue][] => {
        const name = names[`${set}.${value}`];
        return name ? [[name, value]] : [];
      }),
    ),
  );
}

function choiceReader(choices: readonly Choice[], wordings: readonly Wording[]): (text: string) => ChoiceValue {
  const named = choices.map(({ value, display_name }): [string, ChoiceValue] => [display_name, value]);
  const names = new Map([...otherNames(choices, wordings), ...named].map(([name, value]) => [fold(name), value]));
  const values = new Map(choices.map(({ value }) => [fold(String(value)), value]));
  return (value) => {
    // A spreadsheet may have written the choice 1 as 1.0 or 1E+00.
    const text = fold(value).replace(/^(\d+)(\.00?)?(e\+00)?$/, '$1');
    // An export writes `Name (value)`. The two have to agree, or somebody has edited only one of them.
    const [, name = '', inBrackets = ''] = /^(.*)\(([^()]+)\)$/.exec(text) ?? [];
    const stated = values.get(inBrackets);
    const agreed = (names.get(name.trim()) ?? stated) === stated ? stated : undefined;
    const found = values.get(text) ?? names.get(text) ?? agreed;
    if (found === undefined) throw new CellProblem('choice', { value, choices: [...values.values()].join(', ') });
    return found;
  };
}

function textReader(name: string, { type, max_length: max }: FieldMetadata): (text: string) => string {
  return (value) => {
    if (max !== undefined && value.length > max && Array.from(value).length > max)
      throw new CellProblem('tooLong', { max });
    if ((type === 'email' || name === 'email') && !/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/.test(value))
      throw new CellProblem('email', { value });
    return value;
  };
}

function readObject(value: string): Json {
  const object = parseLiteral(value);
  if (!isObject(object)) throw new CellProblem('object');
  return object;
}

/** Returns what reads the text of a cell that is not blank, for a field that is no relation. */
export function cellReader(name: string, field: FieldMetadata, options: CellOptions): (text: string) => Json {
  const format = options.formats?.[name];
  const choices = field.choices ?? field.child?.choices;
  const readText = textReader(name, field.child ?? field);
  const readOne = choices
    ? choiceReader(choices, options.wordings)
    : (text: string) => readText(format?.(text) ?? text);
  switch (field.type) {
    case 'boolean':
      return readBoolean;
    case 'integer':
    case 'float':
      return (text) => Number(format?.(String(readNumber(text, field))) ?? readNumber(text, field));
    case 'datetime':
      return (text) => readDate(text, options, name === 'date_expired').toISO();
    case 'nested object':
      return readObject;
    case 'list':
    case 'multiple choice':
      // An item with a format, such as `ssh/22`, holds no space, so a space separates as well.
      return (text) => [...new Set(splitList(text, format && /[\s,;，；、]/).map(readOne))];
    default:
      return readOne;
  }
}

/** How well a column's values suit a field. Values as the API spells them count above their names. */
export function fitness(texts: readonly string[], field: FieldMetadata, read: (text: string) => Json): number {
  const spelt = new Set((field.choices ?? field.child?.choices)?.map(({ value }) => String(value)));
  const scores = texts.map((cell): number => {
    const text = cell.trim();
    if (!text) return 0;
    try {
      read(text);
      return splitList(text).every((item) => spelt.has(item)) ? 2 : 1;
    } catch {
      return -1;
    }
  });
  return scores.reduce((sum, score) => sum + score, 0);
}
