import { isObject, type Json } from './json';

export type ChoiceValue = string | number | boolean;

export type Choice = { value: ChoiceValue; display_name: string };

export type FieldType =
  | 'string'
  | 'slug'
  | 'email'
  | 'url'
  | 'regex'
  | 'integer'
  | 'float'
  | 'boolean'
  | 'datetime'
  | 'choice'
  | 'multiple choice'
  | 'field'
  | 'list'
  | 'nested object';

/** What OPTIONS says about one field. */
export type FieldMetadata = {
  type: FieldType;
  /** The console puts its own title here. */
  label?: string;
  /** The label that the server sent, which is the column's title in that server's files. */
  serverLabel?: string;
  /** From a core this is untrusted HTML. */
  help_text?: string;
  required?: boolean;
  read_only?: boolean;
  write_only?: boolean;
  default?: Json;
  min_length?: number;
  max_length?: number;
  min_value?: number;
  max_value?: number;
  choices?: Choice[];
  child?: FieldMetadata;
  children?: FieldMap;
  filter?: boolean;
  order?: boolean;
  /** From the embedded server alone: a secret takes `CLEARING`, and a required text may be emptied. */
  clearable?: boolean;
};

/** Sent for a secret that is to be removed. */
export const CLEARING = { clear: true } as const;

export const isClearing = (value: Json | undefined): boolean => isObject(value) && value.clear === true;

export type FieldMap = { [name: string]: FieldMetadata };

export type Metadata = { actions: Partial<Record<'GET' | 'POST' | 'PUT' | 'PATCH', FieldMap>> };

/** Finds a field by dotted path, descending into nested objects. */
export function fieldAt(fields: FieldMap | undefined, path: string): FieldMetadata | undefined {
  const [name = '', ...rest] = path.split('.');
  const field = fields?.[name];
  return rest.length === 0 ? field : fieldAt(field?.children, rest.join('.'));
}
