import { lazy } from 'react';
import { isBlank, valueText } from '@contract/api/json';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { PasswordInput } from '@kit/form/inputs/textInputs';
import { hasStandardCron } from '@kit/form/schedule/dialect';
import { scheduleFields } from '@kit/form/schedule/fields';
import type { Form } from '@kit/form/useForm';
import type { MessageKey } from '@kit/text/useText';
import { operationApi } from '@store/operationApi';
import { syncDirectory } from './directorySync';
import { opener } from './opener';
import { type Panel, type PanelCommand, typedValues } from './panel';

const DirectoryImport = lazy(() => import('../DirectoryImport'));

const schedulePanel: Panel = {
  category: 'ldap',
  title: 'settings:dialog.directorySync',
  groups: [
    {
      fields: scheduleFields({
        isPeriodic: 'AUTH_LDAP_SYNC_IS_PERIODIC',
        crontab: 'AUTH_LDAP_SYNC_CRONTAB',
        interval: 'AUTH_LDAP_SYNC_INTERVAL',
        // A core stores the interval as text, and then schedules nothing as it is no number.
        needsCron: ({ viewer }) => !hasStandardCron(viewer),
      }),
    },
  ],
  // A core takes null for these, but no empty text.
  toPayload: (changed) =>
    Object.fromEntries(Object.entries(changed).map(([name, value]) => [name, value === '' ? null : value])),
};

const loginForm: FormDefinition = {
  groups: [
    {
      fields: [
        {
          field: 'username',
          title: 'settings:username',
          metadata: { type: 'string', required: true, max_length: 128 },
        },
        {
          field: 'password',
          title: 'settings:password',
          input: PasswordInput,
          metadata: { type: 'string', required: true },
        },
      ],
    },
  ],
};

const unlessSaved = ({ isDirty, state }: Form): MessageKey | undefined =>
  isDirty || isBlank(state.values.AUTH_LDAP_SERVER_URI) ? 'settings:saveFirst' : undefined;

const commands: PanelCommand[] = [
  {
    id: 'test',
    title: 'settings:testConnection',
    // A core does not fall back on the stored password.
    failed: ({ state }) =>
      isBlank(state.values.AUTH_LDAP_BIND_PASSWORD) ? 'settings:testFailedUntyped' : 'settings:testFailed',
    run(form, { send }) {
      const values = typedValues(form);
      const body = {
        AUTH_LDAP_BIND_PASSWORD: '',
        ...values,
        AUTH_LDAP_USER_ATTR_MAP: valueText(values.AUTH_LDAP_USER_ATTR_MAP),
      };
      return send(operationApi('testDirectory'), { body });
    },
  },
  {
    id: 'testLogin',
    title: 'settings:testLogin',
    blocked: unlessSaved,
    run(_, { send, dialogs, notify, t }) {
      void dialogs.open<boolean>((close) => (
        <FormDialog
          title={t('settings:testLogin')}
          mode="new"
          definition={loginForm}
          confirm="settings:test"
          onSubmit={async (values) =>
            notify({ intent: 'success', text: await send(operationApi('testDirectoryLogin'), { body: values }) })
          }
          onClose={close}
        />
      ));
    },
  },
  {
    id: 'import',
    title: 'settings:importUsers',
    blocked: unlessSaved,
    run: (_, { dialogs }) => void dialogs.open((close) => <DirectoryImport schedule={schedulePanel} onClose={close} />),
  },
  {
    id: 'sync',
    title: 'settings:sync',
    extension: 'directorySync',
    blocked: unlessSaved,
    failed: () => 'settings:sync.failed',
    run: (_, tools) => syncDirectory(tools),
  },
];

export const directoryPanel: Panel = {
  category: 'ldap',
  title: 'settings:tab.ldap',
  groups: [
    {
      title: 'settings:group.server',
      fields: [
        { field: 'AUTH_LDAP_SERVER_URI', hint: 'settings:hint.directory' },
        { field: 'AUTH_LDAP_BIND_DN', hint: 'settings:hint.bindName' },
        'AUTH_LDAP_BIND_PASSWORD',
      ],
    },
    {
      title: 'settings:group.users',
      fields: [
        {
          field: 'AUTH_LDAP_SEARCH_OU',
          required: ({ values }) => !isBlank(values.AUTH_LDAP_SERVER_URI),
          hint: 'settings:hint.bases',
        },
        { field: 'AUTH_LDAP_SEARCH_FILTER', hint: 'settings:hint.filter' },
        { field: 'AUTH_LDAP_USER_ATTR_MAP', hint: 'settings:hint.attributes' },
      ],
    },
    {
      title: 'settings:group.use',
      fields: ['AUTH_LDAP', opener(schedulePanel, { category: 'ldap', field: 'AUTH_LDAP_SYNC_IS_PERIODIC' })],
    },
    { title: 'group.other', fields: ['AUTH_LDAP_CONNECT_TIMEOUT', 'AUTH_LDAP_SEARCH_PAGED_SIZE'] },
  ],
  commands,
};
