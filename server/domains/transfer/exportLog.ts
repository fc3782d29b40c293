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

/** Says who took which rows. A selection is written out, since its token soon means nothing. */
export function logExport(model: Model, context: Context, summary: string): Promise<void> {
  const filters = givenFilters(model, context).map(([key, text = '']) =>
    key === 'spm' ? `ids=${selectedIds(text, context).join(',')}` : `${key}=${text}`,
  );
  const path = Object.entries(context.request.parameters).map(([key, text = '']) => `${key}=${text}`);
  const whole = [...path, ...filters].join(' ');
  const text = whole.length > LONGEST_FILTER ? `${whole.slice(0, LONGEST_FILTER)}…` : whole;
  return addExportEntry(context, { table: model.tableName, summary, filters: text });
}
