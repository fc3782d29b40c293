import { HIGHEST_PORT } from '@contract/assets/protocols';
import type { FormField } from './definition';

/** Checked here as well as on the server, because a core accepts any number. */
export function portField(field: string): FormField {
  return {
    field,
    validate: (port) => (typeof port === 'number' && port >= 1 && port <= HIGHEST_PORT ? undefined : 'form.port'),
  };
}

export const priorityField: FormField = { field: 'priority', hint: 'hint.priority' };
