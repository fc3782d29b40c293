import type { Comparison, Difference } from './comparison';
import { FATES, type Kind, KINDS, type Tally } from './copying/tally';
import type { Outcome } from './run';

const MOST_DIFFERENCES = 200;
const HOSTS_NAMED = 3;
const NAME_WIDTH = 24;
const NUMBER_WIDTH = 11;

/** Names are the core's users' text, which must not steer the terminal. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');

const number = (count: number): string => count.toLocaleString('en');
const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

function table({ fates }: Tally): string[] {
  const line = (name: string, cells: readonly string[]): string =>
    name.padEnd(NAME_WIDTH) + cells.map((cell) => cell.padStart(NUMBER_WIDTH)).join('');
  const rows = (Object.keys(KINDS) as Kind[]).map((kind) => {
    const met = [...(fates.get(kind)?.values() ?? [])];
    return line(
      KINDS[kind],
      FATES.map((fate) => number(met.filter((each) => each === fate).length)),
    );
  });
  return [line('', FATES), ...rows];
}

function notes(tally: Tally): string[][] {
  return [...tally.notes].map(([heading, texts]) => [
    heading,
    ...[...texts].flatMap(([text, names]) => [
      `  ${text.replace(/\.?$/, '.')}`,
      ...[...names].map((name) => `    ${name}`),
    ]),
  ]);
}

function neverCopied({ coreData, hasMail }: Outcome): string[] {
  const from = (...sources: string[]): number => coreData.users.filter(({ source }) => sources.includes(source)).length;
  const applications = coreData.organisations.reduce((sum, { applicationCount }) => sum + applicationCount, 0);
  const lines = [
    "People's passwords, MFA secrets, SSH keys and API keys, which a core shows to nobody. Nobody was mailed.",
    from('local') > 0 &&
      `  ${counted(from('local'), 'local user')}: no password opens their accounts until ${hasMail ? '' : 'you set up mail and '}` +
        'they choose "Forgot password", or until an admin sets one, or runs gatehouse reset-password.',
    from('ldap', 'openid') > 0 &&
      `  ${counted(from('ldap', 'openid'), 'user')} of LDAP or OpenID Connect: they sign in as before, once you have set that up here.`,
    from('cas', 'radius') > 0 &&
      `  ${counted(from('cas', 'radius'), 'user')} of CAS or RADIUS, which this server lacks: give them another source.`,
    '  Whoever had MFA sets it up anew at their first sign-in, and all add their SSH keys again.',
    !coreData.hasAccountSecrets &&
      'Secrets that single accounts have apart from their system user. The core shows them only after an MFA code: ' +
        'to bring them, run this again as an admin who has MFA there.',
    applications > 0 && `${counted(applications, 'application')}, with their grants and accounts.`,
    'Logs, sessions, tickets and their flows, plans, and the other settings.',
  ];
  return ['Not copied', ...lines.filter((line) => line !== false).map((line) => `  ${line}`)];
}

function differenceLines({ organisation, username, account, hosts, onCore, here }: Difference): string[] {
  const total = hosts.reduce((sum, names) => sum + names.length, 0);
  const some = hosts.flatMap((names) => names.slice(0, HOSTS_NAMED)).slice(0, HOSTS_NAMED);
  const more = total > some.length ? ` and ${number(total - some.length)} more` : '';
  return [
    `  ${username} as ${account} on ${some.join(', ')}${more} [${organisation}]`,
    `    core: ${onCore ?? 'no access'}`,
    `    here: ${here ?? 'no access'}`,
  ];
}

function access({ alike, differences }: Comparison): string[] {
  const extent = `${counted(alike, 'combination')} of person, host and account`;
  if (differences.length === 0) return [`Access is the same on both sides: ${extent}.`];
  // What is open here matters most.
  const rank = ({ onCore, here }: Difference): number => Number(onCore !== undefined) + Number(here === undefined);
  const shown = differences.toSorted((left, right) => rank(left) - rank(right)).slice(0, MOST_DIFFERENCES);
  const rest = differences.length - shown.length;
  return [
    `Access DIFFERS in ${counted(differences.length, 'case')}. It is the same in ${extent}.`,
    ...shown.flatMap(differenceLines),
    ...(rest > 0 ? [`  And ${number(rest)} more.`] : []),
  ];
}

export function reportText(outcome: Outcome): string {
  const { coreData, isDryRun, tally, comparison } = outcome;
  const title = `${isDryRun ? 'Would import' : 'Imported'} ${coreData.origin}`;
  const parts = [[title], table(tally), ...notes(tally), neverCopied(outcome), access(comparison)];
  return parts.map((lines) => lines.map(printable).join('\n')).join('\n\n');
}
