import { portField } from '@kit/form/commonFields';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { defineScreens } from '@kit/screens';
import { domainPicker } from '../pickers';

export default defineScreens('gateways', {
  form: {
    groups: [
      {
        title: 'group.basic',
        fields: [
          'name',
          'ip',
          portField('port'),
          'protocol',
          {
            field: 'domain',
            input: pickOne(domainPicker),
            takesOnlyChoice: true,
            initial: ({ query }) => query.get('domain'),
            disabled: ({ query, record }) => query.has('domain') || record !== undefined,
          },
        ],
      },
      {
        title: 'group.authentication',
        fields: ['username', { field: 'password', hint: 'assets:hint.passphrase' }, 'private_key'],
      },
      { title: 'group.other', isFolded: true, fields: ['is_active', 'comment'] },
    ],
    next: (gateway, { catalogue }) =>
      catalogue.link('domains', 'detail', { id: gateway.domain, activeTab: 'GatewayList' }),
  },
});
