import { type ReactNode, useState } from 'react';
import { ROLE_NAMES, type RoleName } from '@contract/identity/identity';
import { isBlank } from '@contract/api/json';
import { hasExtension } from '@contract/settings/publicSettings';
import type { FormDefinition, FormState, FormValues, InputProps } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { CheckboxGroup } from '@kit/form/inputs/choiceInputs';
import { labelOfRow } from '@kit/form/inputs/picker';
import { allows } from '@kit/registry/access';
import { useText } from '@kit/text/useText';
import { readAgain } from '@kit/transfer/edit/patching';
import { Chip } from '@kit/ui/Chip';
import { ComboInput } from '@kit/ui/ComboInput';
import { useTools } from '@kit/ui/useTools';
import { fail } from '@store/apiError';
import { useOperation } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { userPicker } from '../pickers';

type Invitation = { users: string[]; roles: RoleName[] };

const keepsGuestsApart = ({ viewer }: FormState): boolean => hasExtension(viewer.settings, 'guests');

/** People outside the organisation cannot be listed. A core finds them by part of their name, for any admin. */
function Invitees({ value, onChange, control, state }: InputProps<string[]>): ReactNode {
  const t = useText();
  const needsWholeName = keepsGuestsApart(state) && !allows({ permission: 'superAdmin' }, state.viewer);
  const [text, setText] = useState('');
  const [labels, setLabels] = useState<Record<string, string>>({});
  const search = text.trim();
  const found = useOperation('suggestUsers', { search }, search !== '');
  const ids = value ?? [];
  const options = (search ? (found.data ?? []) : [])
    .map((row) => ({ key: row.id, label: labelOfRow(userPicker, row) }))
    .filter(({ key }) => !ids.includes(key));
  const isStale = search !== '' && !found.isCurrent && !found.error;
  const prompt = needsWholeName ? 'users:invite.typeWholeName' : 'users:invite.typeName';
  const nobody = needsWholeName ? 'users:invite.noWholeMatch' : 'noMatches';
  return (
    <ComboInput
      text={text}
      onText={setText}
      options={options}
      isStale={isStale}
      note={options.length > 0 ? undefined : t(search ? (isStale ? 'loading' : nobody) : prompt)}
      onPick={({ key, label }) => {
        setLabels({ ...labels, [key]: label });
        setText('');
        onChange([...ids, key]);
      }}
      onErase={() => onChange(ids.slice(0, -1))}
      before={ids.map((id) => (
        <Chip
          key={id}
          text={labels[id] ?? id}
          isTabStop={false}
          onRemove={() => onChange(ids.filter((each) => each !== id))}
        />
      ))}
      input={control}
    />
  );
}

function Roles(props: InputProps): ReactNode {
  const t = useText();
  return (
    <CheckboxGroup
      {...props}
      metadata={{
        ...props.metadata,
        choices: ROLE_NAMES.toReversed().map((value) => ({ value, display_name: t(`users:role.${value}`) })),
      }}
    />
  );
}

const metadata = { type: 'list', required: true } as const;

const definition: FormDefinition<Invitation> = {
  groups: [
    {
      fields: [
        {
          field: 'users',
          title: 'users:invite.people',
          hint: (state) => (keepsGuestsApart(state) ? 'users:invite.guestHint' : 'users:invite.hint'),
          metadata,
          input: Invitees,
        },
        {
          field: 'roles',
          title: 'users:invite.roles',
          metadata,
          input: Roles,
          initial: ['User'],
          when: ({ values }) => !isBlank(values.users),
        },
      ],
    },
  ],
};

export function InviteDialog({ onClose }: { onClose: (isSaved?: boolean) => void }): ReactNode {
  const { send, t } = useTools();
  const invite = async ({ users, roles }: FormValues<Invitation>): Promise<unknown> => {
    const members = await readAgain(send, 'users', users ?? []);
    const invitations = (users ?? []).flatMap((user) => (roles ?? []).map((role) => ({ user, role })));
    if (invitations.every(({ user, role }) => (members.get(user)?.org_roles ?? []).includes(role)))
      fail({ status: 400, body: { users: [t('users:invite.members')] } });
    return send(operationApi('inviteUsers'), { body: invitations });
  };
  return (
    <FormDialog
      title={t('users:invite.title')}
      mode="new"
      definition={definition}
      confirm="users:invite"
      onSubmit={invite}
      onClose={onClose}
    />
  );
}
