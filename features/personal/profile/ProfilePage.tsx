import type { ReactNode } from 'react';
import type { Profile } from '@contract/identity/identity';
import { passwordField } from '@features/users/public';
import type { FormDefinition, FormField, FormGroup } from '@kit/form/definition';
import { CodeArea, PasswordInput } from '@kit/form/inputs/textInputs';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { useTools } from '@kit/ui/useTools';
import { KeyList } from '../ssh/KeyList';
import { ProfileForm } from './ProfileForm';
import { generateKeyCommand, hasKeyList, keyObstacle, passwordObstacle, ProfileOverview } from './ProfileOverview';

/** These go to endpoints of their own, so each describes itself. An empty one is missing, not unchanged. */
const typedAnew: Pick<FormField, 'metadata'> = { metadata: { type: 'string', required: true } };

const accountGroup: FormGroup<Profile> = { title: 'group.account', fields: ['username', 'name', 'email'] };

const contactForm: FormDefinition<Profile> = {
  groups: [accountGroup, { title: 'group.other', fields: ['phone', 'wechat'] }],
};

const passwordForm: FormDefinition<Record<'old_password' | 'new_password' | 'new_password_again', string>> = {
  groups: [
    {
      fields: [
        { field: 'old_password', title: 'personal:password.current', input: PasswordInput, ...typedAnew },
        {
          ...passwordField('new_password', ({ viewer }) => viewer.profile.is_org_admin),
          title: 'personal:password.new',
          ...typedAnew,
        },
        {
          field: 'new_password_again',
          title: 'personal:password.again',
          input: PasswordInput,
          ...typedAnew,
          validate: (again, { values }) => (again === values.new_password ? undefined : 'personal:password.mismatch'),
        },
      ],
    },
  ],
};

const keyForm: FormDefinition<Profile & { public_key: string }> = {
  groups: [
    { title: 'personal:key.current', fields: ['public_key_comment', 'public_key_hash_md5'] },
    { title: 'personal:key.new', fields: [{ field: 'public_key', input: CodeArea, hint: 'personal:key.hint' }] },
  ],
};

export default function ProfilePage(): ReactNode {
  const tools = useTools();
  const { t } = tools;
  const tabs = [
    { key: 'ProfileInfo', title: t('detail.overview'), content: <ProfileOverview /> },
    {
      key: 'ProfileUpdate',
      title: t('personal:tab.contact'),
      content: (
        <ProfileForm definition={contactForm} operation="updateProfile" readWith="profile" done="personal:saved" />
      ),
    },
    {
      key: 'PasswordUpdate',
      title: t('personal:tab.password'),
      blocked: passwordObstacle(tools),
      content: (
        <ProfileForm definition={passwordForm} operation="changePassword" done="personal:password.changed" next="/" />
      ),
    },
    {
      key: 'SSHUpdate',
      title: t('personal:tab.key'),
      blocked: keyObstacle(tools),
      content: hasKeyList(tools) ? (
        <KeyList />
      ) : (
        <ProfileForm
          definition={keyForm}
          operation="changePublicKey"
          done="personal:saved"
          commands={[generateKeyCommand(tools)]}
        />
      ),
    },
  ];
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
