import type { ResourceName } from '@contract/endpoints';
import { type Json, valueText } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import { idsIn, type NameOf } from '@spreadsheets/columns';
import { relationsOf } from '@spreadsheets/sheets';
import { formatDate } from '../text/dates';
import type { Tools } from '../ui/useTools';

/** A value of the API in words, for a preview. */
export function showValue(
  { t, language }: Pick<Tools, 't' | 'language'>,
  { resource, name, field }: { resource: ResourceName; name: string; field: FieldMetadata | undefined },
  value: Json | undefined,
  nameOf: NameOf,
): string {
  const relation = relationsOf(resource)[name];
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (field?.type === 'datetime') return formatDate(valueText(value), language);
  const choices = field?.choices ?? field?.child?.choices;
  const worded = (item: string): string =>
    relation
      ? nameOf(relation.resource, item)
      : (choices?.find((each) => String(each.value) === item)?.display_name ?? item);
  return idsIn(value).map(worded).join(', ');
}
