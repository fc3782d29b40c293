import type { ReactNode } from 'react';
import { isList, valueText } from '@contract/api/json';
import { isSecretField } from '@spreadsheets/cells';
import type { NameOf } from '@spreadsheets/columns';
import { relationsOf } from '@spreadsheets/sheets';
import type { Tools } from '../../ui/useTools';
import { Change } from '../Change';
import { showValue } from '../showValue';
import type { Plan } from './planner';
import type { ImportSession } from './session';

/** What a cell will do: the change that it makes, the default that it leaves, or how its date or paths were read. */
export function cellNote(session: ImportSession, plan: Plan, name: string, tools: Tools, text = ''): ReactNode {
  const { t } = tools;
  const { source, fields } = session.target;
  const field = fields[name];
  const nameOf: NameOf = (resource, id) => session.planner.nameOf(resource, id);
  const show = (value: Plan['values'][string]): string =>
    showValue(tools, { resource: source.resource, name, field }, value, nameOf);
  const value = `${name}_display` in plan.values ? plan.values[`${name}_display`] : plan.values[name];
  const relation = relationsOf(source.resource)[name];
  const isByPath = relation?.isByPath && !plan.blanks.includes(name);
  const coming = (plan.prerequisites ?? []).filter((each) => each.field === name).map((each) => each.name);
  if (plan.existing && coming.length > 0) {
    const kept = relation?.isMany ? show(value ?? plan.existing[name]) : '';
    return <Change before={show(plan.existing[name])} after={[kept, ...coming].filter(Boolean).join(', ')} />;
  }
  if (plan.existing) {
    if (value === undefined && plan.clearable?.includes(name))
      return t('transfer:note.kept', { value: show(plan.existing[name]) });
    if (value === undefined) return isByPath ? show(plan.existing[name]) : undefined;
    return isSecretField(field) ? (
      t('transfer:note.newSecret')
    ) : (
      <Change before={show(plan.existing[name])} after={show(value)} />
    );
  }
  // The cell may say `Ubuntu` for the platform, or name a jump host for the domain that has it.
  const isFoundOtherwise = relation && !relation.isMany && value && show(value) !== text.trim();
  if (!plan.blanks.includes(name))
    return (field?.type === 'datetime' || isByPath || isFoundOtherwise) && value ? show(value) : undefined;
  if (field?.default === undefined || field.write_only)
    return field?.type === 'boolean' && !field.write_only ? t('transfer:note.serverDefault') : undefined;
  // The default of a set of flags is announced as their sum, which is every one of them.
  const standard = field.type === 'multiple choice' && !isList(field.default) ? t('all') : show(field.default);
  return valueText(field.default) ? t('transfer:note.default', { value: standard }) : undefined;
}
