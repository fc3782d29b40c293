import { formatWireTime, parseWireTime } from '@contract/time/datetime';
import type { Json } from '@contract/api/json';
import type { ChoiceValue, FieldType } from '@contract/api/metadata';
import type { ServerMessageKey } from '@locales/server';
import { Secret } from '../../storage/vault';
import type { Context } from '../requests/context';
import { invalidValue } from '../requests/errors';
import type { Field, FieldOptions } from './field';
import { choiceName } from '../requests/texts';

const LONGEST_TEXT = 65_535;

export interface TextOptions<Withheld extends boolean = boolean> extends FieldOptions<string, Withheld> {
  max?: number;
  type?: FieldType;
  /** Passwords and keys keep the spaces around them. */
  verbatim?: boolean;
  /** Checked unless the text is empty. */
  format?: { test(text: string): boolean; message: ServerMessageKey };
}

function parseText(input: Json, options: TextOptions, { t }: Context): string {
  if (typeof input === 'boolean' || (typeof input === 'object' && input !== null))
    throw invalidValue(t('invalid.text'));
  const given = String(input ?? '');
  const value = options.verbatim ? given : given.trim();
  const max = options.max ?? LONGEST_TEXT;
  // SQLite cuts text at a NUL, and half a surrogate pair would be stored as another character.
  if (/[\0\p{Cs}]/u.test(value)) throw invalidValue(t('invalid.character'));
  if (value.length > max && Array.from(value).length > max) throw invalidValue(t('invalid.tooLong', { max }));
  if (value === '' && options.required) throw invalidValue(t('invalid.required'));
  if (value !== '' && options.format?.test(value) === false) throw invalidValue(t(options.format.message, { value }));
  return value;
}

/** Compared without regard to ASCII case, as a core's database does. */
export function text<Withheld extends boolean = false>(
  options: TextOptions<Withheld> = {},
): Field<string, string, Withheld> {
  return {
    options,
    blank: '',
    column: { type: 'TEXT', caseless: true, encode: String, decode: String },
    metadata: () => ({ type: options.type ?? 'string', max_length: options.max }),
    parse: (input, context) => parseText(input, options, context),
    parseFilter: (value) => value,
    present: (value) => value,
  };
}

/** Encrypted at rest and never returned. An empty input keeps what is stored. */
export function secret(
  options: Omit<TextOptions, 'default' | 'initial' | 'hidden'> & { hidden?: true } = {},
): Field<Secret | null, null, true> {
  return {
    options: { ...options, writeOnly: true },
    secret: true,
    blank: null,
    column: {
      type: 'TEXT',
      nullable: true,
      encode: (value, { services }) => value && services.vault.seal(value.reveal()),
      decode: (stored, { services }) =>
        stored === null ? null : new Secret(() => services.vault.open(String(stored))),
    },
    metadata: () => ({ type: 'string', max_length: options.max }),
    parse(input, context) {
      const value = parseText(input, { ...options, verbatim: true }, context);
      return value === '' ? undefined : Secret.of(value);
    },
    present: () => null,
  };
}

interface IntegerOptions<Withheld extends boolean> extends FieldOptions<number, Withheld> {
  min?: number;
  max?: number;
}

export function integer<Withheld extends boolean = false>(
  options: IntegerOptions<Withheld> = {},
): Field<number, number, Withheld> {
  const { min = 0, max = 2 ** 31 - 1 } = options;
  return {
    options,
    blank: 0,
    column: { type: 'INTEGER', encode: Number, decode: Number },
    metadata: () => ({ type: 'integer', min_value: options.min, max_value: options.max }),
    parse(input, { t }) {
      const value = typeof input === 'string' && /^\s*-?\d+\s*$/.test(input) ? Number(input) : input;
      if (typeof value !== 'number' || !Number.isInteger(value)) throw invalidValue(t('invalid.integer'));
      if (value < min || value > max) throw invalidValue(t('invalid.range', { min, max }));
      return value;
    },
    present: (value) => value,
  };
}

export function parseBoolean(input: Json, { t }: Context): boolean {
  const word = typeof input === 'object' ? '' : String(input).toLowerCase();
  if (word === 'true' || word === '1') return true;
  if (word === 'false' || word === '0') return false;
  throw invalidValue(t('invalid.boolean'));
}

export function boolean<Withheld extends boolean = false>(
  options: FieldOptions<boolean, Withheld> = {},
): Field<boolean, boolean, Withheld> {
  return {
    options,
    blank: false,
    column: { type: 'INTEGER', encode: Number, decode: Boolean },
    metadata: () => ({ type: 'boolean' }),
    parse: parseBoolean,
    present: (value) => value,
  };
}

export function parseTime(input: Json, { t, request }: Context): number {
  const time = typeof input === 'string' ? parseWireTime(input, request.zone) : undefined;
  // Past year 9998 a zone's offset could carry the year into five digits, which the wire format cannot hold.
  if (!time || time.year < 1000 || time.year > 9998) throw invalidValue(t('invalid.datetime'));
  return time.toMillis();
}

/** Stored as milliseconds since the epoch, and shown in the caller's zone. */
export function datetime<Withheld extends boolean = false>(
  options: FieldOptions<number, Withheld> = {},
): Field<number, string, Withheld> {
  return {
    options,
    blank: 0,
    column: { type: 'INTEGER', encode: Number, decode: Number },
    metadata: () => ({ type: 'datetime' }),
    parse(input, context, current) {
      const time = parseTime(input, context);
      // The wire format has no milliseconds, so a value that was read and sent back is no change.
      return current !== undefined && time === Math.floor(current / 1000) * 1000 ? current : time;
    },
    present: (value, { request }) => formatWireTime(value, request.zone),
  };
}

interface ChoiceOptions<Value, Withheld extends boolean> extends FieldOptions<Value, Withheld> {
  /** What OPTIONS lists, where that is less than what is accepted. */
  offered?(context: Context): readonly Value[];
}

/** `set` names the group of texts in `choices.json`. A value without a text shows as itself. */
export function choice<const Value extends ChoiceValue, Withheld extends boolean = false>(
  set: string,
  values: readonly [Value, ...Value[]],
  options: ChoiceOptions<NoInfer<Value>, Withheld> = {},
): Field<Value, Value, Withheld> {
  const [first] = values;
  const display = (value: Value, { request }: Context): string => choiceName(request.language, set, value);
  return {
    options,
    blank: first,
    column: {
      type: typeof first === 'string' ? 'TEXT' : 'INTEGER',
      encode: (value) => (typeof value === 'string' ? value : Number(value)),
      decode: (stored) => (typeof first === 'boolean' ? Boolean(stored) : stored) as Value,
    },
    metadata: (context) => ({
      type: 'choice',
      choices: (options.offered?.(context) ?? values).map((value) => ({
        value,
        display_name: display(value, context),
      })),
    }),
    parse(input, context) {
      const given = typeof first === 'boolean' ? parseBoolean(input, context) : input;
      const found = values.find((value) => typeof given !== 'object' && String(value) === String(given));
      if (found === undefined) throw invalidValue(context.t('invalid.choice', { choices: values.join(', ') }));
      return found;
    },
    present: (value) => value,
    display,
  };
}
