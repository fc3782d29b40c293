import { formatWireTime } from '@contract/time/datetime';
import type { ResourceName } from '@contract/endpoints';
import { isBlank, isList, isObject, type Json, type Row, valueText, valueAt } from '@contract/api/json';
import { fieldAt, type FieldMap, type FieldMetadata } from '@contract/api/metadata';
import { joinList } from './lists';
import { type Relation, relationsOf, SHEETS } from './sheets';

export type Cell = string | number | boolean | null;

export type Template = 'import' | 'update';

/** Gives the name of a related record. */
export type NameOf = (resource: ResourceName, id: string) => string;

export interface SheetColumn {
  field: string;
  title: string;
  /** The fields of a row that it reads. */
  needs: readonly string[];
  /** Set where it holds ids, which have to be turned into names. */
  relation?: Relation;
  isText: boolean;
  read(row: Row, nameOf: NameOf): Cell;
}

/** They steer the console, and say nothing about the record. */
const NEVER_EXPORTED = ['can_update', 'can_delete', 'system_or_org_role', 'activity'];

/** A core offers to write these, although they are its own to keep. */
const NEVER_IMPORTED = ['id', 'created_by', 'internal', 'is_connective'];

export const withoutDisplay = (name: string): string => name.replace(/_display$/, '');

export function isImportable(name: string, field: FieldMetadata | undefined): boolean {
  return field !== undefined && !field.read_only && !name.endsWith('_display') && !NEVER_IMPORTED.includes(name);
}

export const idsIn = (value: Json | undefined): string[] =>
  isList(value) ? value.map(valueText) : isBlank(value) ? [] : [valueText(value)];

function plainCell(value: Json | undefined): Cell {
  if (value === undefined || isBlank(value)) return null;
  if (isList(value)) return value.some(isObject) ? JSON.stringify(value) : joinList(value.map(valueText));
  if (!isObject(value)) return value;
  return Object.keys(value).length > 0 ? JSON.stringify(value) : null;
}

/** A value in the form that an import reads again, whatever its language. */
export function writableCell(
  value: Json | undefined,
  field: FieldMetadata,
  relation: Relation | undefined,
  nameOf: NameOf,
): Cell {
  if (relation && !relation.by) {
    const names = idsIn(value).map((id) => nameOf(relation.resource, id));
    return plainCell(relation.isMany ? names : names[0]);
  }
  // A blank cell would mean the default, which for a grant is every action.
  if (isList(value)) return value.length === 0 && field.default !== undefined ? '[]' : plainCell(value);
  const name = field.choices?.find((choice) => choice.value === value)?.display_name;
  if (name === undefined) return plainCell(value);
  return name.toLowerCase() === valueText(value).toLowerCase() ? name : `${name} (${valueText(value)})`;
}

function columnFor(
  resource: ResourceName,
  name: string,
  field: FieldMetadata,
  title: string,
  zone: string,
): SheetColumn {
  const isText = !['integer', 'float', 'boolean'].includes(field.type);
  const valueIn = name.includes('.') ? (row: Row) => valueAt(row, name) : (row: Row) => row[name];
  if (SHEETS[resource] && isImportable(name, field)) {
    const relation = relationsOf(resource)[name];
    return {
      field: name,
      title,
      isText,
      needs: [name],
      relation: relation?.by ? undefined : relation,
      read: (row, nameOf) => writableCell(valueIn(row), field, relation, nameOf),
    };
  }
  const twin = `${name}_display`;
  return {
    field: name,
    title,
    isText,
    needs: [name.split('.')[0] ?? name, twin],
    read(row) {
      const value = valueIn(row);
      // A command's time comes as seconds since the epoch.
      if (name === 'timestamp' && typeof value === 'number') return formatWireTime(value * 1000, zone);
      const worded = isBlank(row[twin]) ? field.choices?.find((each) => each.value === value)?.display_name : row[twin];
      return plainCell(worded ?? value);
    },
  };
}

export interface ColumnChoice {
  /** The fields wanted, in their order. All that can be read by default. */
  only?: readonly string[];
  template?: Template;
  /** Fields that are added although the metadata calls them write-only. */
  secrets?: readonly string[];
  zone: string;
}

/** The column that shows a field of the list, if the server describes one. A `*_display` twin merges with its field. */
export function columnName(fields: FieldMap, shown: string): string | undefined {
  const [head = ''] = shown.split('.');
  const isReadable = (name: string): boolean => Object.hasOwn(fields, name) && !fields[name]?.write_only;
  return isReadable(withoutDisplay(shown)) ? withoutDisplay(shown) : isReadable(head) ? shown : undefined;
}

/** The columns of an export or a template. Both servers' files come from this, and so look alike. */
export function sheetColumns(
  resource: ResourceName,
  fields: FieldMap,
  { only, template, secrets = [], zone }: ColumnChoice,
): SheetColumn[] {
  const names = Object.keys(fields);
  const writable = names.filter((name) => isImportable(name, fields[name]));
  const readable = names.filter((name) => columnName(fields, name) === name && !NEVER_EXPORTED.includes(name));
  const id = 'id' in fields ? ['id'] : [];
  const wanted = template
    ? [...(template === 'update' ? id : []), ...writable]
    : [...(only?.flatMap((name) => columnName(fields, name) ?? []) ?? [...id, ...readable]), ...secrets];
  const labelOf = (name: string): string => fieldAt(fields, name)?.label || name;
  // Where two fields share a label, the one that an import can write keeps it.
  const holders = new Map([...writable, ...readable].reverse().map((name) => [labelOf(name), name]));
  return [...new Set(wanted)].map((name) => {
    const field = fieldAt(fields, name) ?? { type: 'string' };
    const title = (holders.get(labelOf(name)) ?? name) === name ? labelOf(name) : `${labelOf(name)} (${name})`;
    const column = columnFor(resource, name, field, template && field.required ? `*${title}` : title, zone);
    return template && field.write_only ? { ...column, read: () => null } : column;
  });
}

/** The ids whose names some rows need, for each related resource. */
export function relatedIds(columns: readonly SheetColumn[], rows: readonly Row[]): [ResourceName, string[]][] {
  return columns.flatMap(({ field, relation }): [ResourceName, string[]][] =>
    relation ? [[relation.resource, [...new Set(rows.flatMap((row) => idsIn(row[field])))]]] : [],
  );
}
