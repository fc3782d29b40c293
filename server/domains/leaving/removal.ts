import type { Finding } from '@contract/identity/leaving';
import type { Translate } from '../../engine/requests/texts';
import { AccountScripts } from '../hosts/accountScripts';
import { quoted } from '../hosts/quoting';
import type { Knowledge } from './knowledge';
import type { HostAccount, KeyLine, Survey } from './survey';
import { idOfKey, idOfProcess, personalAccountIn, tracesIn } from './traces';

/** By number and by key, so that a line which has moved meanwhile, or only mentions the key, stays. */
function withoutLines(lines: readonly KeyLine[], { account, file, blob }: KeyLine): string {
  const numbers = lines.map(({ line }) => `NR == ${line}`).join(' || ');
  const script = `set -e; umask 077; file=$(readlink -f ${quoted(file)})
    copy=$(mktemp "$file.XXXXXX"); trap 'rm -f "$copy"' EXIT
    cp -p "$file" "$copy"
    awk -v key=${quoted(blob)} '!((${numbers}) && index($0, key))' <"$file" >"$copy"
    mv "$copy" "$file"; restorecon "$file" 2>/dev/null || true`;
  // In a home folder, as the account itself: root would follow a link that its owner had pointed elsewhere.
  return `su -s /bin/sh -c ${quoted(script)} ${file.startsWith(`${account.home}/`) ? quoted(account.name) : 'root'}`;
}

/** Gives a process two seconds to end by itself. */
const endProcess = (pid: number): string => `kill -s TERM ${pid} 2>/dev/null || true
  for try in 1 2 3 4 5 6 7 8 9 10; do kill -s 0 ${pid} 2>/dev/null || exit 0; sleep 0.2; done
  kill -s KILL ${pid} || true; sleep 0.2`;

/** Its files stay. The home folder goes to root, or the next account to get this user id would inherit it. */
function deleteAccount({ name, uid, home }: HostAccount, t: Translate): string {
  return `crontab -r -u ${quoted(name)} 2>/dev/null || true
    for try in 1 2 3 4 5 6 7 8 9 10; do pkill -KILL -U ${uid} || break; sleep 0.2; done
    userdel ${quoted(name)}
    ${new AccountScripts(name, t).allowSudo('')}
    if [ "$(stat -c %u:%F ${quoted(home)} 2>/dev/null)" = ${uid}:directory ]; then
      chown -h 0:0 ${quoted(home)}; chmod 700 ${quoted(home)}
    fi`;
}

/** A script for root. It goes by a fresh survey, and is undefined for what is not there or must not be touched. */
export function removalOf({ id, kind }: Finding, survey: Survey, known: Knowledge, t: Translate): string | undefined {
  if (kind === 'key') {
    const lines = survey.keys.filter((key) => idOfKey(key) === id && !known.otherKeys.has(key.fingerprint));
    return lines[0] && withoutLines(lines, lines[0]);
  }
  // A process id may have passed to something else since.
  if (!tracesIn(survey, known).some((trace) => trace.id === id)) return undefined;
  const process = survey.processes.find((each) => idOfProcess(each) === id);
  if (process) return endProcess(process.pid);
  const account = kind === 'account' ? personalAccountIn(survey, known) : undefined;
  return account && deleteAccount(account, t);
}
