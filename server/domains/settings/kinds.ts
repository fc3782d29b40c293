import type { ServerMessageKey } from '@locales/server';
import { unavailable } from '../../engine/requests/errors';
import type { Field, FieldOptions } from '../../engine/fields/field';
import { clearable } from '../../engine/fields/clearable';
import { boolean, secret, text, type TextOptions } from '../../engine/fields/scalars';
import type { Secret } from '../../storage/vault';

export const on = (): Field<boolean> => boolean({ initial: true });

export const url = (options: TextOptions = {}): Field<string> =>
  text({
    type: 'url',
    format: { test: (address) => /^https?:\/\//i.test(address) && URL.canParse(address), message: 'invalid.url' },
    ...options,
  });

export const credential = (max: number): Field<Secret | null> => clearable(secret({ max }));

export function explained<Value>(field: Field<Value>, message: ServerMessageKey): Field<Value> {
  return { ...field, metadata: (context) => ({ ...field.metadata(context), help_text: context.t(message) }) };
}

/** For a service that this server lacks. It is stored, and its help text says that it has no effect here. */
export const storedOnly = <Value>(field: Field<Value>): Field<Value> => explained(field, 'setting.storedOnly');

function fixed(value: boolean, message: ServerMessageKey, options: FieldOptions<boolean>): Field<boolean> {
  const field = explained(boolean({ initial: value, ...options }), message);
  return {
    ...field,
    metadata: (context) => ({ ...field.metadata(context), read_only: true }),
    parse(input, context) {
      if (field.parse(input, context) !== value) throw unavailable(context.t(message));
      return value;
    },
  };
}

/** A protection or a service that this server cannot give, and so must never seem to be on. */
export const alwaysOff = (options: FieldOptions<boolean> = {}): Field<boolean> =>
  fixed(false, 'setting.alwaysOff', options);

/** A protection that this server does not do without. */
export const alwaysOn = (): Field<boolean> => fixed(true, 'setting.alwaysOn', {});
