import type { Action, ActionContext } from '../actions/action';
import { Consequences } from './Consequences';
import type { Write } from './writes';

/** An action's `preview`, from what it does to each of its rows. A row for which there is nothing is left out. */
export function previewing(
  writeFor: (context: ActionContext) => (Pick<Write, 'kind'> & Partial<Write>) | undefined,
): NonNullable<Action['preview']> {
  return (context) => {
    const writes = context.rows.flatMap((row): Write[] => {
      const write = writeFor({ ...context, row });
      return write ? [{ resource: context.source.resource, record: row, ...write }] : [];
    });
    return <Consequences writes={writes} />;
  };
}
