import type { ComponentType } from 'react';
import type { Json, JsonObject, Row } from '@contract/api/json';
import type { FieldMetadata } from '@contract/api/metadata';
import type { Viewer } from '@store/viewer';
import type { MessageKey } from '../text/useText';

/** A form's values, by the dotted path of each field. */
export type FormValues = JsonObject;

export interface FormState {
  values: FormValues;
  /** The record being changed. Absent when one is being created, also from a clone. */
  record: Row | undefined;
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

export interface InputProps {
  value: Json | undefined;
  onChange: (value: Json) => void;
  label: string;
  metadata: FieldMetadata;
  isDisabled: boolean;
  isRequired: boolean;
  control: ControlAttributes;
  state: FormState;
}

export type InputComponent = ComponentType<InputProps>;

type Computed<Value> = Value | ((state: FormState) => Value);

/** The metadata owns a field's facts. This holds only what it cannot know. */
export interface FormField {
  field: string;
  title?: MessageKey;
  hint?: Computed<MessageKey | undefined>;
  input?: InputComponent;
  /** The value for a new record, in place of the metadata's default. */
  initial?: Computed<Json | undefined>;
  /** A hidden field is not validated. It is still sent, unless it is a secret. */
  when?: (state: FormState) => boolean;
  disabled?: Computed<boolean>;
  required?: Computed<boolean>;
  validate?: (value: Json, state: FormState) => MessageKey | undefined;
  /** Further values that follow from a change of this one. */
  affects?: (value: Json, state: FormState) => FormValues;
  /** Describes a field that the server's metadata lacks. */
  metadata?: FieldMetadata;
  /** It steers the form, and is never sent. */
  isLocal?: true;
}

export interface FormGroup {
  title?: MessageKey;
  fields: readonly (string | FormField)[];
}

export interface FormDefinition {
  groups: readonly FormGroup[];
  /** Reshapes the body before it is sent. On an update it gets the changed values alone. */
  toPayload?: (values: FormValues, state: FormState) => FormValues;
}

export function compute<Value extends Json | undefined>(declared: Computed<Value>, state: FormState): Value {
  return typeof declared === 'function' ? declared(state) : declared;
}

export const isCreating = ({ record }: FormState): boolean => record === undefined;
export const isUpdating = ({ record }: FormState): boolean => record !== undefined;
