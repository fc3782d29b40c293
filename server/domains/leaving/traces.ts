import type { Clue, Finding } from '@contract/identity/leaving';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { KEY_COMMENT } from '../hosts/accountScripts';
import { FIRST_PERSONAL_ID } from '../hosts/hostAccounts';
import type { Knowledge, Stay } from './knowledge';
import type { HostAccount, HostProcess, KeyLine, Survey } from './survey';

/** A host tells its times in whole seconds, and its answer takes a moment to arrive. */
const SLACK = 3000;
const NOBODY = 65534;
const LONGEST_DETAIL = 300;

const isWithin = (time: number, { from, to }: Stay): boolean => from - SLACK <= time && time <= to + SLACK;

export const idOfKey = ({ account, file, fingerprint }: KeyLine): string =>
  `key ${account.name} ${file} ${fingerprint}`;
export const idOfAccount = ({ name }: HostAccount): string => `account ${name}`;
export const idOfProcess = ({ pid, uid }: HostProcess): string => `process ${uid} ${pid}`;

/** Everything on the host, whoever's it is. */
export const idsIn = ({ keys, accounts, processes }: Survey): Set<string> =>
  new Set([...keys.map(idOfKey), ...accounts.map(idOfAccount), ...processes.map(idOfProcess)]);

/** Never a service's, nor one whose user id goes by a second name. */
export function personalAccountIn({ accounts }: Survey, known: Knowledge): HostAccount | undefined {
  const account = accounts.find(({ name }) => name === known.username);
  if (!account || known.ownAccount === 'shared' || account.uid < FIRST_PERSONAL_ID) return undefined;
  const isAlone = accounts.every(({ name, uid }) => uid !== account.uid || name === account.name);
  return isAlone && account.uid !== NOBODY ? account : undefined;
}

/**
 * A file says when it last changed, and not which line did. So a key that nobody is known to hold is suspect if its file
 * has changed since their first session, and most of all the last one of a file that changed while they were there.
 */
function clueTo(key: KeyLine, known: Knowledge): Clue | undefined {
  if (known.theirKeys.has(key.fingerprint)) return 'profile';
  if (known.otherKeys.has(key.fingerprint)) return undefined;
  if (known.typed.some((command) => command.includes(key.blob))) return 'typed';
  if (key.comment === KEY_COMMENT) return undefined;
  if (key.isLast && known.stays.some((stay) => isWithin(key.changed, stay))) return 'lastAdded';
  return known.stays.some(({ from }) => from - SLACK <= key.changed) ? 'unexplained' : undefined;
}

const found = (facts: Omit<Finding, 'state' | 'cause'>, state: Finding['state'] = 'found'): Finding => ({
  ...facts,
  detail: facts.detail.slice(0, LONGEST_DETAIL),
  state,
  cause: '',
});

function keysIn({ keys }: Survey, known: Knowledge): Finding[] {
  return keys.flatMap((key) => {
    const clue = clueTo(key, known);
    if (!clue) return [];
    const { account, fingerprint, file, comment } = key;
    const detail = `${file} ${comment}`.trim();
    const state = known.otherKeys.has(fingerprint) ? 'kept' : 'found';
    return found({ id: idOfKey(key), kind: 'key', account: account.name, name: fingerprint, detail, clue }, state);
  });
}

/** The kernel's threads, and what serves a sign-in and ends with it. */
const isPlumbing = ({ pid, command }: HostProcess): boolean =>
  pid === 1 || /^(\[|sshd(-session)?:|\(sd-pam\)|\S*\/systemd --user)/.test(command);

function processesIn(survey: Survey, known: Knowledge): Finding[] {
  const personal = personalAccountIn(survey, known);
  return survey.processes.flatMap((process) => {
    const account = survey.accounts.find(({ uid }) => uid === process.uid)?.name ?? '';
    const isOwn = process.uid === personal?.uid;
    const isFromStay =
      !isPlumbing(process) && known.stays.some((stay) => stay.account === account && isWithin(process.started, stay));
    if (!isOwn && !isFromStay) return [];
    const ownClue = known.ownAccount === 'personal' ? 'ownAccount' : 'sameName';
    return found({
      id: idOfProcess(process),
      kind: 'process',
      account,
      name: String(process.pid),
      detail: maskCredentials(process.command),
      clue: isOwn ? ownClue : 'duringSession',
    });
  });
}

export function tracesIn(survey: Survey, known: Knowledge): Finding[] {
  const personal = personalAccountIn(survey, known);
  const clue = known.ownAccount === 'personal' ? 'personal' : 'sameName';
  const accounts = personal
    ? [
        found({
          id: idOfAccount(personal),
          kind: 'account',
          account: personal.name,
          name: personal.home,
          detail: '',
          clue,
        }),
      ]
    : [];
  const all = [...keysIn(survey, known), ...accounts, ...processesIn(survey, known)];
  return [...new Map(all.map((finding) => [finding.id, finding])).values()];
}
