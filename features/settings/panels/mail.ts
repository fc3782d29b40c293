import { serverMessage } from '@contract/api/errors';
import type { FormField } from '@kit/form/definition';
import { TextArea } from '@kit/form/inputs/textInputs';
import { operationApi } from '@store/operationApi';
import { opener } from './opener';
import { type Panel, typedValues } from './panel';

const encryption = (field: string, other: string): FormField => ({
  field,
  affects: (isOn) => (isOn ? { [other]: false } : {}),
});

const serverPanel: Panel = {
  category: 'email',
  title: 'settings:dialog.smtp',
  groups: [
    {
      title: 'group.basic',
      fields: ['EMAIL_HOST', 'EMAIL_PORT', 'EMAIL_HOST_USER', 'EMAIL_HOST_PASSWORD', 'EMAIL_FROM'],
    },
    {
      title: 'group.security',
      fields: [encryption('EMAIL_USE_SSL', 'EMAIL_USE_TLS'), encryption('EMAIL_USE_TLS', 'EMAIL_USE_SSL')],
    },
  ],
};

const welcomePanel: Panel = {
  category: 'email_content',
  title: 'settings:dialog.welcome',
  groups: [
    {
      fields: [
        'EMAIL_CUSTOM_USER_CREATED_SUBJECT',
        'EMAIL_CUSTOM_USER_CREATED_HONORIFIC',
        { field: 'EMAIL_CUSTOM_USER_CREATED_BODY', input: TextArea, hint: 'settings:hint.welcome' },
      ],
    },
  ],
};

export const mailPanel: Panel = {
  category: 'email',
  title: 'settings:tab.email',
  groups: [
    { title: 'settings:group.server', fields: [opener(serverPanel, { category: 'email', field: 'EMAIL_HOST' })] },
    { title: 'settings:group.sending', fields: ['EMAIL_SUBJECT_PREFIX', opener(welcomePanel)] },
    { title: 'settings:group.test', fields: ['EMAIL_RECIPIENT'] },
  ],
  commands: [
    {
      id: 'test',
      title: 'settings:testMail',
      async run(form, { send }) {
        const { EMAIL_RECIPIENT = '' } = typedValues(form);
        // A core's test takes the sender from the request, and ignores the saved one.
        const { EMAIL_FROM = '' } = await send(operationApi('settings'), { parameters: { category: 'email' } });
        return serverMessage(await send(operationApi('testMail'), { body: { EMAIL_FROM, EMAIL_RECIPIENT } }));
      },
    },
  ],
};
