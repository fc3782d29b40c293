import type { ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import type { CommandRuleRow } from '@contract/endpoints/assets';
import { approvalFields } from '@features/users/public';
import { priorityField } from '@kit/form/commonFields';
import { FormPage, type PageForm } from '@kit/form/FormPage';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { CodeArea } from '@kit/form/inputs/textInputs';
import { useCatalogue } from '@kit/registry/catalogue';
import { defineScreens } from '@kit/screens';
import { commandFilterPicker } from '../pickers';

const DENY = 0;
const NEEDS_REVIEW = 2;

const definition: PageForm<CommandRuleRow> = {
  groups: [
    {
      title: 'group.basic',
      fields: [
        {
          field: 'filter',
          input: pickOne(commandFilterPicker),
          initial: ({ query }) => query.get('filter'),
          disabled: true,
        },
        { field: 'type', initial: 'regex' },
        {
          field: 'content',
          input: CodeArea,
          hint: ({ values }) => (values.type === 'regex' ? 'assets:hint.regex' : 'assets:hint.commands'),
        },
        priorityField,
        ...approvalFields<CommandRuleRow['action']>(NEEDS_REVIEW, DENY),
        'comment',
      ],
    },
  ],
  next: (rule, { catalogue }) => catalogue.link('commandFilters', 'detail', { id: rule.filter, activeTab: 'rules' }),
};

function CommandRuleForm(): ReactNode {
  const filter = useSearchParams()[0].get('filter');
  const filters = useCatalogue().link('commandFilters', 'list');
  // A rule is addressed through its filter, so without one the user has to pick that first.
  return filter ? (
    <FormPage source={{ resource: 'commandRules', parameters: { filter } }} definition={definition} />
  ) : (
    <Navigate to={filters ?? '/'} replace />
  );
}

export default defineScreens('commandRules', { form: CommandRuleForm });
