import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { LoginAction } from '@contract/access/loginRules';
import type { LoginRuleRow } from '@contract/endpoints/identity';
import { LOCALES } from '@contract/text/language';
import { type DetailDefinition, DetailPage } from '@kit/detail/DetailPage';
import { overview, quickActions } from '@kit/detail/overview';
import { priorityField } from '@kit/form/commonFields';
import { FormPage, type PageForm } from '@kit/form/FormPage';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { defineScreens } from '@kit/screens';
import { useLanguage, useText } from '@kit/text/useText';
import { PlainText } from '@kit/values/basicFormatters';
import type { FactList } from '@kit/values/Facts';
import type { FormatterProps } from '@kit/values/formatter';
import type { Source } from '@store/send';
import { approvalFields } from '../approvalFields';
import { userPicker } from '../pickers';
import { useZoneLine } from './useZoneLine';
import { ALL_WEEK, describeWeek, readWeek } from './week';
import { WeekGrid } from './WeekGrid';

/** A core refuses every call about a login rule that does not name its user. */
function useSource(): Source<'loginRules'> {
  return { resource: 'loginRules', parameters: { user: useSearchParams()[0].get('user') ?? undefined } };
}

const form: PageForm<LoginRuleRow> = {
  groups: [
    {
      title: 'group.basic',
      fields: [
        'name',
        priorityField,
        {
          field: 'user',
          input: pickOne(userPicker),
          initial: ({ query }) => query.get('user'),
          disabled: ({ query }) => query.has('user'),
        },
      ],
    },
    {
      title: 'users:group.rule',
      fields: [
        { field: 'rules.ip_group', hint: 'hint.addresses', required: true },
        {
          field: 'rules.time_period',
          input: WeekGrid,
          hint: 'users:week.hint',
          initial: ALL_WEEK,
          required: true,
          validate: (value) => (readWeek(value).flat().length === 0 ? 'form.required' : undefined),
        },
      ],
    },
    { title: 'group.action', fields: approvalFields<LoginAction>('confirm', 'reject') },
    { title: 'group.other', isFolded: true, fields: ['is_active', 'comment'] },
  ],
  next: (rule, { catalogue }) => catalogue.link('users', 'detail', { id: rule.user, activeTab: 'UserLoginACLList' }),
};

function Periods({ row }: FormatterProps<LoginRuleRow>): ReactNode {
  const t = useText();
  const zoneLine = useZoneLine();
  const days = describeWeek(readWeek(row.rules.time_period), LOCALES[useLanguage()]);
  return <PlainText text={days.length > 0 ? [...days, zoneLine].join('\n') : t('users:week.none')} />;
}

const facts: FactList<LoginRuleRow> = [
  'name',
  'user_display',
  'rules.ip_group',
  { field: 'rules.time_period', cell: Periods },
  'action',
  'priority',
  'date_created',
  'created_by',
  'reviewers_display',
];

const detail: DetailDefinition<LoginRuleRow> = {
  tabs: [overview('Detail', facts, [quickActions([{ field: 'is_active' }])])],
};

function LoginRuleForm(): ReactNode {
  return <FormPage source={useSource()} definition={form} />;
}

function LoginRuleDetail(): ReactNode {
  return <DetailPage source={useSource()} definition={detail} />;
}

export default defineScreens('loginRules', { form: LoginRuleForm, detail: LoginRuleDetail });
