import { isBlank } from '@contract/api/json';
import { readDestination } from '@contract/assets/destination';
import type { NewHost } from '@contract/endpoints/addHost';
import { groupPicker, userPicker } from '@features/users/public';
import type { FormDefinition, FormState } from '@kit/form/definition';
import { choicesFrom } from '@kit/form/inputs/choiceInputs';
import { lifetimeField } from '@kit/form/inputs/lifetime';
import { pickMany, pickOne } from '@kit/form/inputs/RemotePicker';
import { domainPicker, nodePicker, platformPicker } from '../pickers';

export type HostValues = NewHost & { method: 'password' | 'key' };

const usesKey = ({ values }: FormState<HostValues>): boolean => values.method === 'key';

const methodInput = choicesFrom<HostValues>((_announced, _state, t) => [
  { value: 'password', display_name: t('assets:addHost.password') },
  { value: 'key', display_name: t('assets:addHost.key') },
]);

const secret = { type: 'string', write_only: true } as const;

/** The server judges the address, so that a script and the form are told the same. */
export const hostForm = (isMember: boolean): FormDefinition<HostValues> => ({
  groups: [
    {
      title: 'assets:addHost.group.host',
      fields: [
        {
          field: 'address',
          title: 'assets:addHost.address',
          hint: 'assets:addHost.address.hint',
          metadata: { type: 'string', required: true, max_length: 1024 },
          affects(address) {
            const destination = readDestination(address ?? '');
            return typeof destination !== 'string' && destination.username ? { username: destination.username } : {};
          },
        },
        {
          field: 'username',
          title: 'assets:addHost.login',
          hint: 'assets:addHost.login.hint',
          metadata: { type: 'string', max_length: 128 },
          // An address that cannot be read may well hold the login, so its own fault is the one to hear of.
          required: ({ values }) => !values.address?.normalize('NFKC').includes('@'),
        },
        {
          field: 'method',
          title: 'assets:addHost.method',
          input: methodInput,
          metadata: { type: 'choice', default: 'password' },
          isLocal: true,
        },
        {
          field: 'password',
          title: 'assets:addHost.password',
          metadata: { ...secret, required: true },
          when: (state) => !usesKey(state),
        },
        { field: 'private_key', title: 'assets:addHost.key', metadata: { ...secret, required: true }, when: usesKey },
        {
          field: 'passphrase',
          title: 'assets:addHost.passphrase',
          hint: 'assets:addHost.passphrase.hint',
          metadata: secret,
          when: usesKey,
        },
      ],
    },
    {
      title: 'assets:addHost.group.who',
      fields: [
        {
          field: 'users',
          title: 'navigation:users',
          hint: isMember ? undefined : 'assets:addHost.users.outsider',
          input: pickMany(userPicker),
          metadata: { type: 'field' },
          initial: ({ viewer }) => (isMember ? [viewer.profile.id] : []),
          required: ({ values }) => isBlank(values.user_groups),
        },
        { field: 'user_groups', title: 'navigation:groups', input: pickMany(groupPicker), metadata: { type: 'field' } },
        {
          ...lifetimeField(90),
          title: 'assets:addHost.lasts',
          hint: 'assets:addHost.lasts.hint',
          metadata: { type: 'datetime' },
        },
      ],
    },
    {
      title: 'group.other',
      isFolded: true,
      fields: [
        {
          field: 'hostname',
          title: 'assets:addHost.name',
          hint: 'assets:addHost.name.hint',
          metadata: { type: 'string', max_length: 128 },
        },
        {
          field: 'node',
          title: 'assets:addHost.node',
          hint: 'assets:addHost.node.hint',
          input: pickOne(nodePicker),
          metadata: { type: 'field' },
          initial: ({ query }) => query.get('node'),
        },
        {
          field: 'platform',
          title: 'assets:addHost.platform',
          input: pickOne(platformPicker),
          metadata: { type: 'field', required: true, default: 'Linux' },
        },
        {
          field: 'domain',
          title: 'assets:addHost.domain',
          hint: 'assets:addHost.domain.hint',
          input: pickOne(domainPicker),
          metadata: { type: 'field' },
        },
      ],
    },
  ],
});
