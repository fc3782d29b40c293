import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { Context } from '../../engine/requests/context';
import { givenFilters, selectedIds } from '../../engine/queries/filters';
import type { Model } from '../../engine/models/model';
import type { TableName } from '../../engine/models/tables';
import { type FieldChanges, logOperation } from '../../engine/records/operationLog';
import { defineWrite } from '../../engine/work/writes';

const LONGEST_FILTER = 2000;

interface Export {
  table: TableName;
  summary: string;
  filters: string;
}

export const addExportEntry = defineWrite('addExportEntry', (context, { table, summary, filters }: Export) => {
  const entry = { id: '', org_id: context.organisationId };
  const changes: FieldChanges = filters ? { export_filters: { old: '', new: filters } } : {};
  logOperation(context, { ...context.modelOf(table), describe: () => summary }, 'export', entry, changes);
});

/** Which rows were asked for. A selection is written out, since its token soon means nothing. */
export function filtersInWords(model: Model, context: Context): string {
  const filters = givenFilters(model, context).map(([key, text = '']) =>
    key === 'spm' ? `ids=${selectedIds(text, context).join(',')}` : `${key}=${maskCredentials(text)}`,
  );
  const path = Object.entries(context.request.parameters).map(([key, text = '']) => `${key}=${text}`);
  const whole = [...path, ...filters].join(' ');
  return whole.length > LONGEST_FILTER ? `${whole.slice(0, LONGEST_FILTER)}…` : whole;
}

/** Says who took which rows. */
export function logExport(model: Model, context: Context, summary: string): Promise<void> {
  return addExportEntry(context, { table: model.tableName, summary, filters: filtersInWords(model, context) });
}
