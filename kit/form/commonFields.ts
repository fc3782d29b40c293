import type { Json } from '@contract/api/json';
import { HIGHEST_PORT } from '@contract/assets/protocols';

/** Checked here as well as on the server, because a core accepts any number. */
export function portField<const Path extends string>(
  field: Path,
): { field: Path; validate: (port: Json) => 'form.port' | undefined } {
  return {
    field,
    validate: (port) => (typeof port === 'number' && port >= 1 && port <= HIGHEST_PORT ? undefined : 'form.port'),
  };
}

export const priorityField = { field: 'priority', hint: 'hint.priority' } as const;
