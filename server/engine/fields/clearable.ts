import type { Json } from '@contract/api/json';
import { isClearing } from '@contract/api/metadata';
import type { Field } from './field';

/**
 * Lets a stored value be taken away, which a core does not. A secret takes `CLEARING`, since an empty input keeps it.
 * A required text still has to be in a PUT, but may be empty.
 */
export function clearable<Value, Wire extends Json, Withheld extends boolean>(
  field: Field<Value, Wire, Withheld>,
): Field<Value, Wire, Withheld> {
  return {
    ...field,
    metadata: (context) => ({ ...field.metadata(context), clearable: true }),
    parse(input, context, current) {
      const isCleared = field.secret ? isClearing(input) : typeof input === 'string' && input.trim() === '';
      return isCleared ? field.blank : field.parse(input, context, current);
    },
  };
}
