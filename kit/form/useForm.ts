import { type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { isBlank, type Json, type Row, sameValue } from '@contract/api/json';
import { fieldAt, type FieldMap } from '@contract/api/metadata';
import { isApiError } from '@store/apiError';
import { useOnce } from '../commands/useOnce';
import type { MessageKey } from '../text/useText';
import { useTools } from '../ui/useTools';
import type { FormDefinition, FormState, FormValues } from './definition';
import {
  type FormErrors,
  isEmpty,
  isSecret,
  isShown,
  placeErrors,
  type ResolvedField,
  type ResolvedGroup,
  resolveGroups,
  startingValues,
  validateField,
  valuesToSend,
} from './fields';
import { useDraft } from './useDraft';

export interface FormOptions<Item = Row> {
  definition: FormDefinition<Item>;
  /** The metadata of the verb that the form submits with. */
  fields: FieldMap;
  /** The record to change. */
  record?: Row;
  /** What a new record starts from. */
  template?: Row;
}

export interface Form<Item = Row> {
  groups: ResolvedGroup[];
  state: FormState;
  errors: FormErrors;
  /** The server's objections that belong to no visible field. */
  otherErrors: readonly string[];
  isDirty: boolean;
  isSubmitting: boolean;
  /** Changes when the form is reset, so that inputs drop what they hold themselves. */
  generation: number;
  element: RefObject<HTMLFormElement | null>;
  change: (field: ResolvedField, value: Json) => void;
  /** Gives an empty field a value to start from, which is no unsaved change. */
  preset: (field: ResolvedField, value: Json) => void;
  /** Whether it holds something else than on a blank form, or something that could not be saved. */
  isUnusual: (field: ResolvedField) => boolean;
  /** Whether it is still as empty as it began. */
  isUntouched: (field: ResolvedField) => boolean;
  check: (field: ResolvedField) => void;
  /** From now on, the field says so whenever it is required and empty. */
  pass: (field: ResolvedField) => void;
  reset: () => void;
  /** Validates, then hands the values to `send`. Resolves true when that worked; every failure is shown here. */
  submit: (send: (values: FormValues<Item>) => Promise<unknown>, failure: MessageKey) => Promise<boolean>;
}

const FOCUSABLE = ':is(input, textarea, select, button, [tabindex="0"]):not(:disabled, [tabindex="-1"], [type="file"])';

export function focusField(form: HTMLElement | null, within = '[data-field]'): void {
  form?.querySelector<HTMLElement>(`${within} ${FOCUSABLE}`)?.focus();
}

export function useForm<Item = Row>(options: FormOptions<Item>): Form<Item>;
export function useForm({ definition, fields: described, record, template }: FormOptions): Form {
  const { viewer, t, reportFailure } = useTools();
  const [query] = useSearchParams();
  const groups = useMemo(() => resolveGroups(definition, described), [definition, described]);
  const fields = groups.flatMap((group) => group.fields);
  const draft = useDraft(fields[0]?.field ?? '');
  const [initial, setInitial] = useState(() => startingValues(fields, { record, viewer, query }, record ?? template));
  const [blank] = useState(() =>
    startingValues(fields, { record: undefined, viewer, query: new URLSearchParams() }, undefined),
  );
  const [values, setValues] = useState<FormValues>({ ...initial, ...draft.restored });
  const [{ errors, others: otherErrors }, setErrors] = useState<{ errors: FormErrors; others: string[] }>({
    errors: {},
    others: [],
  });
  const [passed, setPassed] = useState<ReadonlySet<string>>(new Set());
  const [isSubmitting, setSubmitting] = useState(false);
  const [generation, setGeneration] = useState(0);
  const [refusals, setRefusals] = useState(0);
  const element = useRef<HTMLFormElement>(null);
  const once = useOnce();
  const state: FormState = { values, record, viewer, query };
  const changed = fields.filter(({ field }) => !sameValue(values[field], initial[field]));

  useEffect(() =>
    draft.keep(
      Object.fromEntries(changed.filter((field) => !isSecret(field)).map(({ field }) => [field, values[field]])),
    ),
  );
  useEffect(() => {
    if (refusals > 0) focusField(element.current, '[data-invalid="true"]');
  }, [refusals]);

  const setError = (field: string, error: string | undefined): void =>
    setErrors((shown) => ({ ...shown, errors: { ...shown.errors, [field]: error } }));
  const refuse = (found: { errors: FormErrors; others: string[] }): false => {
    setErrors(found);
    setRefusals((count) => count + 1);
    return false;
  };

  const attempt: Form['submit'] = async (send, failure) => {
    const found = Object.fromEntries(fields.map((field) => [field.field, validateField(field, state, t)]));
    if (Object.values(found).some(Boolean)) return refuse({ errors: found, others: [] });
    setErrors({ errors: {}, others: [] });
    setSubmitting(true);
    try {
      const payload = valuesToSend(fields, state, initial);
      if ((await send(definition.toPayload?.(payload, state) ?? payload)) === false) return false;
      setInitial(values);
      return true;
    } catch (error) {
      if (isApiError(error) && error.status === 400 && error.body) {
        const visible = fields.filter((field) => isShown(field, state)).map(({ field }) => field);
        return refuse(placeErrors(error.body, visible, (path) => fieldAt(described, path)?.label));
      }
      reportFailure(error, t(failure));
      return false;
    } finally {
      setSubmitting(false);
    }
  };

  const submit: Form['submit'] = (send, failure) => once(() => attempt(send, failure));

  const pass: Form['pass'] = ({ field }) => setPassed((before) => new Set(before).add(field));
  const errorOf = (field: ResolvedField): string | undefined =>
    errors[field.field] ??
    (passed.has(field.field) && isEmpty(field, state) ? validateField(field, state, t) : undefined);

  return {
    groups,
    state,
    otherErrors,
    isSubmitting,
    generation,
    element,
    submit,
    pass,
    errors: Object.fromEntries(fields.map((field) => [field.field, errorOf(field)])),
    isDirty: changed.length > 0,
    change(field, value) {
      const following = field.affects?.(value, state);
      setValues((current) => ({ ...current, [field.field]: value, ...following }));
      for (const name of [field.field, ...Object.keys(following ?? {})]) if (errors[name]) setError(name, undefined);
      // A text is often emptied on the way to another, so it is judged when it is left.
      if (typeof value !== 'string') pass(field);
    },
    preset({ field }, value) {
      setInitial((current) => ({ ...current, [field]: value }));
      setValues((current) => (isBlank(current[field]) ? { ...current, [field]: value } : current));
      setError(field, undefined);
    },
    isUnusual: (field) =>
      validateField(field, state, t) !== undefined ||
      (!isEmpty(field, state) && !sameValue(values[field.field], blank[field.field])),
    isUntouched: ({ field }) => isBlank(initial[field]) && isBlank(values[field]),
    check(field) {
      // A server's error stands until the value changes.
      if (changed.includes(field) && !errors[field.field]) setError(field.field, validateField(field, state, t));
    },
    reset() {
      setValues(initial);
      setPassed(new Set());
      setErrors({ errors: {}, others: [] });
      setGeneration((count) => count + 1);
    },
  };
}
