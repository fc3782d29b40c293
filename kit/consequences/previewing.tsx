import type { ReactNode } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { Row } from '@contract/api/json';
import type { ActionContext } from '../actions/action';
import { Consequences } from './Consequences';
import type { Write } from './writes';

/** An action's `preview`, from what it does to each of its rows. A row for which there is nothing is left out. */
export function previewing<Item extends Row = AnyRow>(
  writeFor: (context: ActionContext<Item>) => (Pick<Write, 'kind'> & Partial<Write>) | undefined,
): (context: ActionContext<Item>) => ReactNode {
  return (context) => {
    const writes = context.rows.flatMap((row): Write[] => {
      const write = writeFor({ ...context, row });
      return write ? [{ resource: context.source.resource, record: row, ...write }] : [];
    });
    return <Consequences writes={writes} />;
  };
}
