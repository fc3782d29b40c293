import type { WritableOf } from '@contract/endpoints';
import { portField } from '@kit/form/commonFields';
import type { FormState } from '@kit/form/definition';
import type { PageForm } from '@kit/form/FormPage';
import { CheckboxGroup } from '@kit/form/inputs/choiceInputs';
import { KeyFileInput, secretInput, SecretPassword, TextInput } from '@kit/form/inputs/textInputs';
import type { MessageKey } from '@kit/text/useText';

type Destination = WritableOf<'destinations'>;
type State = FormState<Destination>;

const TLS_PORT = 6514;
const TCP_PORT = 514;

const isOneOf =
  (...types: Destination['type'][]) =>
  ({ values }: State): boolean =>
    types.some((type) => type === values.type);

const isSyslog = isOneOf('syslog');
const isWebhook = isOneOf('webhook');
const isChat = isOneOf('slack', 'dingtalk', 'wecom', 'feishu');
const isNew = ({ record }: State): boolean => record === undefined;

function typeHint(state: State): MessageKey {
  if (isChat(state)) return 'destinations:hint.chat';
  return isSyslog(state) ? 'destinations:hint.syslog' : 'destinations:hint.webhook';
}

export const destinationForm: PageForm<Destination> = {
  groups: [
    {
      title: 'group.basic',
      fields: ['name', { field: 'type', initial: 'syslog', hint: typeHint, disabled: (state) => !isNew(state) }],
    },
    {
      title: 'destinations:group.receiver',
      fields: [
        { field: 'host', when: isSyslog, required: true },
        { ...portField('port'), when: isSyslog, initial: TLS_PORT },
        {
          field: 'use_tls',
          when: isSyslog,
          initial: true,
          hint: ({ values }) => (values.use_tls ? undefined : 'destinations:hint.plain'),
          // A port that the user has chosen stays.
          affects: (isOn, { values }) =>
            values.port === (isOn ? TCP_PORT : TLS_PORT) ? { port: isOn ? TLS_PORT : TCP_PORT } : {},
        },
        {
          field: 'url',
          input: secretInput(TextInput),
          when: (state) => !isSyslog(state),
          required: isNew,
          hint: 'destinations:hint.url',
        },
        {
          field: 'secret',
          input: SecretPassword,
          when: isOneOf('webhook', 'dingtalk', 'feishu'),
          required: (state) => isNew(state) && isWebhook(state),
          hint: (state) => (isWebhook(state) ? 'destinations:hint.secret' : 'destinations:hint.chatSecret'),
        },
        {
          field: 'ca_certificate',
          input: KeyFileInput,
          when: (state) => isWebhook(state) || (isSyslog(state) && state.values.use_tls === true),
          hint: 'destinations:hint.authority',
        },
      ],
    },
    {
      title: 'destinations:group.content',
      fields: [
        { field: 'sends_earlier', when: (state) => isNew(state) && !isChat(state), hint: 'destinations:hint.earlier' },
        { field: 'message_types', input: CheckboxGroup, when: isChat },
        { field: 'language', when: isChat },
        {
          field: 'is_active',
          initial: true,
          hint: (state) => (isChat(state) ? undefined : 'destinations:hint.paused'),
        },
      ],
    },
    { title: 'group.other', isFolded: true, fields: ['comment'] },
  ],
};
