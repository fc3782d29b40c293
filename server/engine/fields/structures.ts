import { isList, isObject, type Json, type JsonObject } from '@contract/api/json';
import { Faults, invalidValue } from '../requests/errors';
import { type Column, type Field, type FieldOptions, type Fields, startingValue, type ValueOf } from './field';
import { parseFields } from '../records/input';
import { describeFields } from '../requests/metadata';

const LONGEST_LIST = 10_000;

function jsonColumn<Value>(): Column<Value> {
  return {
    type: 'TEXT',
    encode: (value) => JSON.stringify(value),
    decode: (stored) => JSON.parse(String(stored)) as Value,
  };
}

export function nullable<Value, Wire extends Json, Withheld extends boolean>(
  field: Field<Value, Wire, Withheld>,
): Field<Value | null, Wire | null, Withheld> {
  const { column } = field;
  return {
    ...field,
    blank: null,
    column: column && {
      ...column,
      nullable: true,
      encode: (value, context) => (value === null ? null : column.encode(value, context)),
      decode: (stored, context) => (stored === null ? null : column.decode(stored, context)),
    },
    parse(input, context, current) {
      const isEmpty = input === null || (input === '' && field.blank !== '');
      return isEmpty && !field.options.required ? null : field.parse(input, context, current ?? undefined);
    },
    present: (value, context) => (value === null ? null : field.present(value, context)),
    display: field.display && ((value, context) => (value === null ? '' : (field.display?.(value, context) ?? ''))),
  };
}

/** An input that the model's hooks act on, and that has no column. */
export function transient<Value, Wire extends Json, Withheld extends boolean>(
  field: Field<Value, Wire, Withheld>,
): Field<Value, Wire, Withheld> & { transient: true } {
  return { ...field, column: undefined, link: undefined, transient: true };
}

interface ListOptions<Item, Withheld extends boolean> extends FieldOptions<Item[], Withheld> {
  min?: number;
  max?: number;
}

export function list<Item, Wire extends Json, Withheld extends boolean = false>(
  item: Field<Item, Wire>,
  options: ListOptions<NoInfer<Item>, Withheld> = {},
): Field<Item[], Wire[], Withheld> {
  const { min = 0, max = LONGEST_LIST } = options;
  return {
    options,
    blank: [],
    column: jsonColumn(),
    metadata: (context) => ({
      type: 'list',
      min_length: options.min,
      max_length: options.max,
      child: { ...item.metadata(context), required: true },
    }),
    parse(input, context) {
      if (!isList(input)) throw invalidValue(context.t('invalid.list'));
      if (input.length < min || input.length > max) throw invalidValue(context.t('invalid.listLength', { min, max }));
      const faults = new Faults();
      const items = input.map((entry, index) => faults.attempt(String(index), () => item.parse(entry, context)));
      faults.throwIfAny();
      return items.filter((entry) => entry !== undefined);
    },
    present: (items, context) => items.map((entry) => item.present(entry, context)),
  };
}

type ObjectOf<Children> = { [Name in keyof Children]: ValueOf<Children[Name]> };

type WireObjectOf<Children extends Fields> = { [Name in keyof Children]: ReturnType<Children[Name]['present']> };

/** A group of fields in one JSON column. Children that the input omits keep their stored value. */
export function nested<Children extends Fields>(
  children: Children,
  options: FieldOptions<ObjectOf<Children>> = {},
): Field<ObjectOf<Children>, WireObjectOf<Children>> {
  const mapChildren = <Result>(make: (child: Field, name: string) => Result): Record<string, Result> =>
    Object.fromEntries(Object.entries(children).map(([name, child]) => [name, make(child, name)]));
  return {
    options,
    blank: mapChildren((child) => child.blank) as ObjectOf<Children>,
    column: jsonColumn(),
    metadata: (context) => ({ type: 'nested object', children: describeFields(children, context) }),
    parse(input, context, current) {
      const given = parseFields(children, input, context, { current, partial: current !== undefined });
      return { ...mapChildren((child) => startingValue(child, context)), ...current, ...given } as ObjectOf<Children>;
    },
    present: (value, context) =>
      mapChildren((child, name) => child.present(value[name], context)) as WireObjectOf<Children>,
  };
}

/** A JSON object of any keys. `Value` names those that the model's own checks put there. */
export function dictionary<Value extends JsonObject = JsonObject, Withheld extends boolean = false>(
  options: FieldOptions<JsonObject, Withheld> = {},
): Field<Value, Value, Withheld> {
  return {
    options,
    blank: {} as Value,
    column: jsonColumn(),
    metadata: () => ({ type: 'nested object', child: { type: 'field', required: true } }),
    parse(input, { t }) {
      if (input !== null && !isObject(input)) throw invalidValue(t('invalid.object'));
      return (input ?? {}) as Value;
    },
    present: (value) => value,
  };
}
