import { SECRET_LISTS } from '@contract/transfer/sheets';
import type { Secret } from '../../storage/vault';
import type { Context } from '../../engine/context';
import type { Derived } from '../../engine/model';
import { defineOperation, type Route } from '../../engine/route';
import { admin } from '../../engine/rules';
import type { AnyRecord, TableName } from '../../engine/tables';
import { requireRecentMfa } from '../signIn/mfa';
import { listAsFile } from './download';

/** An account without a secret of its own has that of its system user, which for Kubernetes is a token. */
function reveal(name: string): Derived<AnyRecord> {
  return {
    value(account: AnyRecord, context: Context) {
      const systemUser = context.lookupIn(context.modelOf('systemUsers'), String(account.systemuser));
      const secret = account[name] ?? systemUser?.[name] ?? (name === 'password' ? systemUser?.token : null);
      return (secret as Secret | null | undefined)?.reveal() ?? '';
    },
  };
}

export const secretListRoutes: Route[] = Object.entries(SECRET_LISTS).map(([resource, { operation, fields }]) =>
  defineOperation(operation, {
    rule: admin,
    run(context) {
      requireRecentMfa(context);
      const model = context.modelOf(resource as TableName);
      const derived = { ...model.derived, ...Object.fromEntries(fields.map((name) => [name, reveal(name)])) };
      return listAsFile({ ...model, derived }, context, fields);
    },
  }),
);
