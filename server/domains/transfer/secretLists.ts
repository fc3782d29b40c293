import { SECRET_LISTS } from '@spreadsheets/sheets';
import type { Context } from '../../engine/requests/context';
import type { Derived } from '../../engine/models/model';
import { defineOperation, type Route } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import type { AnyRecord, Stored, TableName } from '../../engine/models/tables';
import { revealOnApplication } from '../applications/applicationAccounts';
import { revealOnAsset } from '../assets/accounts';
import { requireRecentMfa } from '../identity/recentMfa';
import { listAsFile } from './download';

function reveal(resource: string, field: string): Derived<AnyRecord> {
  return {
    value: (link: AnyRecord, context: Context) =>
      resource === 'accounts'
        ? revealOnAsset(link as Stored<'accounts'>, field, context)
        : revealOnApplication(link as Stored<'applicationAccounts'>, field, context),
  };
}

export const secretListRoutes: Route[] = Object.entries(SECRET_LISTS).map(([resource, { operation, fields }]) =>
  defineOperation(operation, {
    rule: admin,
    run(context) {
      requireRecentMfa(context);
      const model = context.modelOf(resource as TableName);
      const derived = { ...model.derived, ...Object.fromEntries(fields.map((name) => [name, reveal(resource, name)])) };
      return listAsFile({ ...model, derived }, context, fields);
    },
  }),
);
