import type { ReactNode } from 'react';
import type { Profile } from '@contract/identity/identity';
import type { FormDefinition } from '@kit/form/definition';
import { CodeArea } from '@kit/form/inputs/textInputs';
import { useCatalogue } from '@kit/registry/catalogue';
import { PageFrame } from '@kit/ui/PageFrame';
import { ProfileForm } from '../profile/ProfileForm';

const FORCED = 2;

const definition: FormDefinition<Profile & { public_key: string; terms: boolean }> = {
  toPayload: (values) => ({ ...values, is_first_login: false }),
  groups: [
    { title: 'group.account', fields: ['username', 'name', 'email'] },
    {
      title: 'group.authentication',
      fields: [
        { field: 'mfa_level', hint: 'personal:firstLogin.mfaHint', when: ({ record }) => record?.mfa_level !== FORCED },
        {
          field: 'public_key',
          input: CodeArea,
          hint: 'personal:key.hint',
          when: ({ record }) => record?.source === 'local',
        },
      ],
    },
    { title: 'group.other', fields: ['phone', 'wechat'] },
    {
      title: 'personal:terms',
      fields: [
        {
          field: 'terms',
          title: 'personal:terms.agree',
          metadata: { type: 'boolean' },
          isLocal: true,
          validate: (isTicked) => (isTicked ? undefined : 'personal:terms.required'),
        },
      ],
    },
  ],
};

export default function FirstLoginPage(): ReactNode {
  const next = useCatalogue().linkToPage('guide');
  return (
    <PageFrame>
      <ProfileForm
        definition={definition}
        operation="updateProfile"

        done="personal:saved"
        next={next}
      />
    </PageFrame>
  );
}
