import type { UserRow } from '@contract/endpoints/identity';
import { type Check, type CheckTools, listCheck, readIfShort } from '@kit/attention/check';
import { allows } from '@kit/registry/access';
import { mfaStateOf } from './users/mfaState';

async function readAdmins({ send }: CheckTools): Promise<UserRow[] | undefined> {
  const [ofSystem, ofOrganisation] = await Promise.all(
    ['system_admin', 'org_admin'].map((role) => readIfShort(send, 'users', { system_or_org_role: role })),
  );
  return ofSystem && ofOrganisation && [...ofSystem, ...ofOrganisation].filter((admin) => admin.is_valid);
}

const known = listCheck({
  subject: 'dashboard:check.mfa',
  access: { permission: 'admin' },
  text: 'dashboard:concern.mfa',
  tone: 'warning',
  resource: 'users',
  filter: { admin_without_mfa: 'true' },
  findOnCore: async (tools) =>
    (await readAdmins(tools))?.filter((admin) => ['off', 'notEnrolled'].includes(mfaStateOf(admin))),
});

const adminsWithoutMfa: Check = {
  ...known,
  async run(tools) {
    const finding = await known.run(tools);
    if (finding !== 'clear' || allows({ permission: 'superAdmin' }, tools.viewer)) return finding;
    // An organisation is not told whether its guests use MFA, and a guest may be one of its admins.
    const admins = await readAdmins(tools);
    return admins?.every((admin) => mfaStateOf(admin) === 'on') ? 'clear' : 'unknown';
  },
};

export default [adminsWithoutMfa];
