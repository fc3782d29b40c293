import type { Parameters } from '@contract/api/http';
import type { LoginRuleRow, UserRow } from '@contract/endpoints/identity';
import { type ActionContext, alsoBlocked } from '@kit/actions/action';
import { createWith, removeOne, updateWith } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import type { ShownRecord } from '@kit/detail/record';
import type { ListDefinition } from '@kit/list/definition';
import { linkTo } from '@kit/values/basicFormatters';
import { isGuestOnly } from '../users/rights';

const forUser = ({ source }: ActionContext): Parameters => ({ user: source.parameters?.user });

const definition: ListDefinition<LoginRuleRow> = {
  id: 'loginRules',
  columns: [
    { field: 'name', cell: linkTo({ query: (rule) => ({ user: rule.user }) }) },
    'priority',
    'user_display',
    'action',
    'is_active',
    'comment',
  ],
  more: ['reviewers_amount'],
  hiddenFilters: ['user'],
  actions: [createWith(forUser), updateWith(forUser), removeOne],
  empty: 'users:loginRules.empty',
};

const readOnly: ListDefinition<LoginRuleRow> = {
  ...definition,
  actions: definition.actions?.map((action) => alsoBlocked(action, () => 'users:blocked.shared')),
};

const forGuest: ListDefinition<LoginRuleRow> = { ...definition, actions: [], empty: 'users:loginRules.guest' };

export default listTab(({ id, record }: ShownRecord<UserRow>) => ({
  source: { resource: 'loginRules', parameters: { user: id } },
  definition: isGuestOnly(record) ? forGuest : record.account_rights === 'details' ? readOnly : definition,
}));
