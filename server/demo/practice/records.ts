import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import { ensureNodePath } from '../../domains/assets/nodePaths';
import { randomPassword } from '../../domains/identity/passwords';
import type { Context } from '../../engine/requests/context';
import { Secret } from '../../storage/vault';
import { PRACTICE_ADDRESS } from '../addresses';
import { SIGN_INS } from '../people';

export const NAME = 'practice';
export const HOSTNAMES = ['practice-1', 'practice-2', 'practice-3'];

/** Hosts that everybody in the demo may connect to. Each gets its port when it starts. */
export function addPracticeHosts(context: Context): void {
  const usersNamed = (names: readonly string[]): string[] =>
    names.flatMap((username) => context.records('users').ids({ username }));
  const filter = context.records('commandFilters').create({ name: 'Practice rules' }).id;
  const rules = context.records('commandRules');
  rules.create({ filter, content: 'reboot\nshutdown', priority: 10 });
  rules.create({ filter, content: 'systemctl', action: 2, reviewers: usersNamed(['manager', 'admin']) });
  const systemUser = context
    .records('systemUsers')
    .create({
      name: NAME,
      username: NAME,
      password: Secret.of(randomPassword()),
      auto_push: false,
      sftp_root: 'home',
      cmd_filters: [filter],
      comment: 'For the practice hosts',
    });
  const node = ensureNodePath(context, 'Practice').id;
  for (const hostname of HOSTNAMES)
    context
      .records('assets')
      .create({
        hostname,
        ip: PRACTICE_ADDRESS,
        protocols: ['ssh/9'],
        nodes: [node],
        platform: context.records('platforms').first({ name: 'Linux' })?.id,
        comment: 'A practice host: connect to it',
      });
  context
    .records('assetPermissions')
    .create({
      name: 'Everybody on the practice hosts',
      users: usersNamed(SIGN_INS.map(({ username }) => username)),
      nodes: [node],
      system_users: [systemUser.id],
      actions: GRANT_ACTION_FLAGS.all,
    });
}
