import { serverMessage } from '@contract/api/errors';
import type { MessageKey } from '@kit/text/useText';
import { operationApi } from '@store/operationApi';
import { opener } from './opener';
import { type Panel, type PanelCommand, type SettingField, typedValues } from './panel';

function testOf(provider: string): PanelCommand {
  return {
    id: 'test',
    title: 'settings:test',
    run: async (form, { send }) =>
      serverMessage(await send(operationApi('testProvider'), { parameters: { provider }, body: typedValues(form) })),
  };
}

/** An enterprise chat or a text-message service: some credentials, and a test. */
export function providerPanel(category: string, title: MessageKey, fields: readonly string[]): Panel {
  return { category, title, groups: [{ fields }], commands: [testOf(category)] };
}

const smsProvider = (category: 'alibaba' | 'tencent', fields: readonly [string, ...string[]]): SettingField => ({
  ...opener(providerPanel(category, `settings:dialog.${category}`, [...fields, 'SMS_TEST_PHONE']), {
    category,
    field: fields[0],
  }),
  when: ({ values }) => values.SMS_BACKEND === category,
});

export const smsPanel: Panel = {
  category: 'sms',
  title: 'settings:tab.sms',
  groups: [
    {
      title: 'group.basic',
      fields: [
        'SMS_ENABLED',
        'SMS_BACKEND',
        smsProvider('alibaba', [
          'ALIBABA_ACCESS_KEY_ID',
          'ALIBABA_ACCESS_KEY_SECRET',
          'ALIBABA_VERIFY_SIGN_NAME',
          'ALIBABA_VERIFY_TEMPLATE_CODE',
        ]),
        smsProvider('tencent', [
          'TENCENT_SECRET_ID',
          'TENCENT_SECRET_KEY',
          'TENCENT_SDKAPPID',
          'TENCENT_VERIFY_SIGN_NAME',
          'TENCENT_VERIFY_TEMPLATE_CODE',
        ]),
      ],
    },
  ],
};
