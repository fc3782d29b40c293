import { Readable } from 'node:stream';
import { defineOperation, download, type Route } from '../../../engine/requests/route';
import { signedIn } from '../../../engine/requests/rules';
import { accountWord, hostWord, requireAccounts } from '../targets';
import { configParts } from './config';
import { entranceOf } from './entrance';

export const setupOperations: Route[] = [
  defineOperation('sshCommands', {
    rule: signedIn,
    run(context) {
      const accounts = requireAccounts(context, context.parameter('asset'));
      const { host, port, user, fingerprint } = entranceOf(context);
      const commands = accounts.map((account) => {
        const login = [user, accountWord(account, accounts), hostWord(context, account.asset), host].join('@');
        return { system_user: account.systemUser.name, command: `ssh -p ${port} ${login}` };
      });
      return { fingerprint, commands };
    },
  }),
  defineOperation('sshConfig', {
    rule: signedIn,
    run(context) {
      const text = Readable.from(configParts(context, entranceOf(context)), { objectMode: false });
      return download('gatehouse.conf', 'text/plain; charset=utf-8', text);
    },
  }),
];
