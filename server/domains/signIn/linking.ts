import { computed } from '../../engine/models/derived';
import { invalidField, Refusal } from '../../engine/requests/errors';
import { text } from '../../engine/fields/scalars';
import { parseBody } from '../../engine/records/input';
import { defineView } from '../../engine/models/model';
import { defineOperation, noContent, type Route } from '../../engine/requests/route';
import { superAdmin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { describeIdentity, identitiesOf, link, outsideIdentities, unlink } from '../identity/outsideIdentities';

/** Those whom a sign-in or an import turned away lately. */
export const unlinkedIdentities = defineView('unlinkedIdentities', outsideIdentities, {
  rules: { list: superAdmin },
  where: () => sql`owner is null`,
  derived: { label: computed(describeIdentity, 'string') },
  search: ['username', 'name', 'email'],
  order: '-date_seen',
});

/** The directory and the provider serve every organisation, so only a system admin says who is who. */
export const linkOperations: Route[] = [
  defineOperation('linkIdentity', {
    rule: superAdmin,
    run(context) {
      const user = context.records('users').get(context.parameter('id'));
      const identity = context.records('outsideIdentities').find(parseBody({ identity: text() }, context).identity);
      if (identity?.owner !== null) throw invalidField('identity', context.t('user.identityGone'));
      link(context, user, identity);
      return noContent();
    },
  }),
  defineOperation('unlinkIdentities', {
    rule: superAdmin,
    run(context) {
      const user = context.records('users').get(context.parameter('id'));
      const identities = identitiesOf(context, user.id);
      if (identities.length === 0)
        throw new Refusal(400, { error: context.t('user.noIdentity', { name: user.username }) });
      for (const { source } of identities) unlink(context, user, source);
      return noContent();
    },
  }),
];
