import type { ResourceName } from '@contract/endpoints';
import { parseWireTime } from '@contract/time/datetime';
import { isBlank, isList, type Json, type Row, sameValue, valueText } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import { relationsOf, SHEETS } from '@spreadsheets/sheets';
import type { Patch } from './patching';

export const WAYS = ['add', 'remove', 'replace'] as const;
export type Way = (typeof WAYS)[number];

/** What is to happen to one field of every record. Only a list has a `way`. */
export interface FieldEdit {
  field: string;
  metadata: FieldMetadata;
  value: Json | undefined;
  way?: Way;
  /** What a list holds in place of nothing. */
  fallback?: readonly string[];
}

export function isListField(resource: ResourceName, field: string, { type }: FieldMetadata): boolean {
  return type === 'list' || type === 'multiple choice' || relationsOf(resource)[field]?.isMany === true;
}

function edited(resource: ResourceName, { field, metadata, value, way }: FieldEdit, stored: Json | undefined): Json {
  if (!way) return value === undefined || isBlank(value) ? (metadata.type === 'string' ? '' : null) : value;
  const held = isList(stored) ? stored.map(valueText) : [];
  const given = isList(value) ? value.map(valueText) : [];
  if (way === 'replace') return given;
  const identify = SHEETS[resource]?.itemKeys?.[field] ?? ((item: string) => item);
  const named = new Map(given.map((item) => [identify(item), item]));
  if (way === 'remove') return held.filter((item) => !named.has(identify(item)));
  return [...new Set([...held.map((item) => named.get(identify(item)) ?? item), ...given])];
}

function isSame({ metadata }: FieldEdit, left: Json | undefined, right: Json): boolean {
  const instant = (time: Json | undefined): number | undefined => parseWireTime(valueText(time))?.toUnixInteger();
  return metadata.type === 'datetime' ? instant(left) === instant(right) : sameValue(left, right);
}

function outcomeOf(resource: ResourceName, edit: FieldEdit, stored: Json | undefined): Json {
  const value = edited(resource, edit, stored);
  return isBlank(value) ? (edit.fallback ?? value) : value;
}

/** Only the fields that would change. Undefined if none would. */
export function patchFor(resource: ResourceName, row: Row, edits: readonly FieldEdit[]): Patch | undefined {
  const changes = edits
    .map((edit) => ({ edit, stored: row[edit.field], value: outcomeOf(resource, edit, row[edit.field]) }))
    .filter(({ edit, stored, value }) => !isSame(edit, stored, value));
  if (changes.length === 0) return undefined;
  return {
    id: valueText(row.id),
    before: Object.fromEntries(changes.map(({ edit, stored }) => [edit.field, stored ?? null])),
    after: Object.fromEntries(changes.map(({ edit, value }) => [edit.field, value])),
  };
}
