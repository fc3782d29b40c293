import type { ReactNode } from 'react';
import type { FieldPath, ValueAt } from '@contract/api/fieldPaths';
import type { Json, JsonObject, Row } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import type { Viewer } from '@store/viewer';
import type { MessageKey } from '../text/useText';

/** A form's values, by the dotted path of each field. */
export type FormValues<Item = Row> = { readonly [Path in FieldPath<Item>]?: ValueAt<Item, Path> | null };

export interface FormState<Item = Row> {
  values: FormValues<Item>;
  /** The record being changed. Absent when one is being created, also from a clone. */
  record: Partial<Item> | undefined;
  viewer: Viewer;
  /** The page's query. */
  query: URLSearchParams;
}

/** What ties a control to its label, hint and error. */
export interface ControlAttributes {
  id?: string;
  'aria-labelledby'?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
  'aria-required'?: boolean;
}

export interface InputProps<Value = Json, Item = Row> {
  value: Value | null | undefined;
  onChange: (value: Json) => void;
  label: string;
  metadata: FieldMetadata;
  isDisabled: boolean;
  isRequired: boolean;
  control: ControlAttributes;
  state: FormState<Item>;
  /** Given while the field waits for its only choice. */
  onOnlyChoice?: (value: Json) => void;
}

export type InputComponent<Value = Json, Item = Row> = (props: InputProps<Value, Item>) => ReactNode;

type Computed<Value, Item = Row> = Value | ((state: FormState<Item>) => Value);

/** The metadata owns a field's facts. This holds only what it cannot know. */
export interface FormField<Item = Row, Path = string, Value = Json> {
  field: Path;
  title?: MessageKey;
  hint?: Computed<MessageKey | undefined, Item>;
  input?: InputComponent<Value, Item>;
  /** The value for a new record, in place of the metadata's default. */
  initial?: Computed<Json | undefined, Item>;
  /** On a new record, a required picker starts with its only choice. Never for who or what gets access. */
  takesOnlyChoice?: true;
  /** A hidden field is not validated. It is still sent, unless it is a secret. */
  when?: (state: FormState<Item>) => boolean;
  disabled?: Computed<boolean, Item>;
  required?: Computed<boolean, Item>;
  validate?: (value: Value, state: FormState<Item>) => MessageKey | undefined;
  /** Further values that follow from a change of this one. */
  affects?: (value: Value | null, state: FormState<Item>) => FormValues<Item>;
  /** Describes a field that the server's metadata lacks. */
  metadata?: FieldMetadata;
  /** It steers the form, and is never sent. */
  isLocal?: true;
}

/** One of a row's fields, with an input and checks that fit its value. */
export type FieldOf<Item> = {
  [Path in FieldPath<Item>]: FormField<Item, Path, Exclude<ValueAt<Item, Path>, null | undefined>>;
}[FieldPath<Item>];

/** A part of any form that is no field of the row. */
export type UnsentField = FormField<Row, `_${string}`> & { isLocal: true };

export type FieldList<Item = Row> = readonly (string extends keyof Item
  ? string | FormField
  : FieldPath<Item> | FieldOf<Item> | UnsentField)[];

export interface FormGroup<Item = Row, Fields = FieldList<Item>> {
  title?: MessageKey;
  /** It is rarely needed, so only its title shows until it is opened, or holds an error or an unusual value. */
  isFolded?: true;
  fields: Fields;
}

export interface FormDefinition<Item = Row> {
  groups: readonly FormGroup<Item>[];
  /** Reshapes the body before it is sent. On an update it gets the changed values alone. */
  toPayload?: (values: FormValues<Item>, state: FormState<Item>) => JsonObject;
}

export function compute<Value extends Json | undefined>(declared: Computed<Value>, state: FormState): Value {
  return typeof declared === 'function' ? declared(state) : declared;
}

export const isCreating = ({ record }: FormState): boolean => record === undefined;
export const isUpdating = ({ record }: FormState): boolean => record !== undefined;
