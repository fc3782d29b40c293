import type { Context } from '../../engine/requests/context';
import { givenFilters, selectedIds } from '../../engine/queries/filters';
import type { Model } from '../../engine/models/model';
import { logOperation } from '../../engine/records/operationLog';

const LONGEST_FILTER = 2000;

/** Says who took which rows. A selection is written out, since its token soon means nothing. */
export function logExport(model: Model, context: Context, summary: string): void {
  const filters = givenFilters(model, context).map(([key, text = '']) =>
    key === 'spm' ? `ids=${selectedIds(text, context).join(',')}` : `${key}=${text}`,
  );
  const path = Object.entries(context.request.parameters).map(([key, text = '']) => `${key}=${text}`);
  const whole = [...path, ...filters].join(' ');
  const text = whole.length > LONGEST_FILTER ? `${whole.slice(0, LONGEST_FILTER)}…` : whole;
  const entry = { id: '', org_id: context.organisationId };
  const changes = text ? { export_filters: { old: '', new: text } } : undefined;
  logOperation(context, { ...model, describe: () => summary }, 'export', entry, changes ?? {});
}
