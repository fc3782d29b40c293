import type { Parameters } from '@contract/api/http';
import type { CommandFilterRow, CommandRuleRow } from '@contract/endpoints/assets';
import type { ActionContext } from '@kit/actions/action';
import { clone, create, createWith, removeOne, update, updateWith } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import { listTab } from '@kit/detail/listTab';
import { relationCard } from '@kit/detail/RelationCard';
import { throughField } from '@kit/detail/relations';
import type { ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { exportRows, importRows } from '@kit/transfer/actions';
import { CodeValue, countLinkTo } from '@kit/values/basicFormatters';
import { systemUserPicker } from '../pickers';

const inFilter = ({ source }: ActionContext): Parameters => ({ filter: source.parameters?.filter });

const rules: ListDefinition<CommandRuleRow> = {
  id: 'commandRules',
  columns: [{ field: 'content', cell: CodeValue }, 'type', 'priority', 'action', 'comment'],
  actions: [createWith(inFilter), updateWith(inFilter), removeOne, importRows, exportRows],
};

const Rules = listTab(({ id }) => ({
  source: { resource: 'commandRules', parameters: { filter: id } },
  definition: rules,
}));

const systemUsersCard = relationCard<CommandFilterRow>({
  title: 'navigation:systemUsers',
  picker: systemUserPicker(),
  field: 'system_users',
  relation: throughField('system_users'),
});

export default defineScreens('commandFilters', {
  list: {
    columns: [
      'name',
      { field: 'rules', cell: countLinkTo('rules') },
      { field: 'system_users', cell: countLinkTo('Detail') },
      'comment',
    ],
    more: ['is_active', 'created_by', 'date_created', 'org_name'],
    empty: 'assets:commandFilters.empty',
  },
  form: { groups: [{ title: 'group.basic', fields: ['name', 'comment'] }] },
  detail: {
    tabs: [
      overview('Detail', ['name', 'date_created', 'date_updated', 'created_by', 'comment'], [systemUsersCard]),
      { key: 'rules', title: 'navigation:commandRules', content: Rules },
    ],
  },
  actions: [create, update, clone, removeOne],
});
