import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import type { Computed, Model } from '../../engine/models/model';
import { logOperation } from '../../engine/records/operationLog';
import type { AnyRecord } from '../../engine/models/tables';
import type { Claim } from './claims';
import type { MachineAccount, SecretValue } from './models';
import { keepSharedBeforeChange } from './resolve';
import { ensureAccount, findAccount, storeSecret } from './store';

type ClaimOf<Link> = (link: Link, context: Context) => Claim | undefined;

/** A value of a link's row that is really its account's. */
export function ofAccount<Link extends { id: string }, Value extends string | number>(
  claimOf: ClaimOf<Link>,
  value: (account: MachineAccount | undefined, link: Link, context: Context) => Value,
): Computed<Link, Value> {
  return computed((link, context) => {
    const claim = claimOf(link, context);
    const account = claim && context.remember(`accountOf/${link.id}`, () => findAccount(context, claim.account));
    return value(account, link, context);
  });
}

/** Secrets that an admin gives for a link go to its account. The machine is not told. */
export function storeTyped(
  context: Context,
  model: Model,
  link: AnyRecord,
  claim: Claim | undefined,
  secrets: readonly SecretValue[],
): void {
  if (!claim || secrets.length === 0) return;
  for (const secret of secrets) {
    keepSharedBeforeChange(context, claim, secret.kind);
    storeSecret(context, ensureAccount(context, claim.account), secret, 'typed');
  }
  logOperation(context, model, 'update', link, Object.fromEntries(secrets.map(({ kind }) => [kind, { secret: true }])));
}
