import { type Json, valueText } from '@contract/api/json';
import type { FieldType } from '@contract/api/metadata';
import type { Context } from '../requests/context';
import type { Field } from '../fields/field';
import type { Computed, Derived } from './model';
import type { AnyRecord, BaseRecord } from './tables';

export function computed<Record, Value extends Json | undefined>(
  value: (record: Record, context: Context) => Value,
  type: FieldType = 'field',
): Computed<Record, Value> {
  return { metadata: () => ({ type }), value };
}

export function displayText(field: Field, value: unknown, context: Context): string {
  return field.display?.(value, context) ?? valueText(field.present(value, context));
}

/** The `*_display` twin of a choice or relation. */
export function displayOf(name: string): Computed<BaseRecord, string> {
  return {
    value(record, context, model) {
      const field = model.fields[name];
      return field ? displayText(field, (record as AnyRecord)[name], context) : '';
    },
  };
}

/** Announces a yes-or-no filter in OPTIONS. It is no value of a record. */
export const yesOrNoFilter: Derived<unknown> = { metadata: () => ({ type: 'boolean' }) };

/** The number of members of a many-to-many field. */
export function countOf<Name extends string>(
  name: Name,
  type?: FieldType,
): Computed<Readonly<Record<Name, string[]>>, number> {
  return computed((record) => record[name].length, type);
}

/** What every answer about a record of an organisation carries. */
export const organisationFields = {
  org_id: computed((record: BaseRecord) => record.org_id),
  org_name: computed((record: BaseRecord, context) => context.describe('organisations', record.org_id)),
};
