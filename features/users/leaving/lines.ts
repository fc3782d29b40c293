import type { Language } from '@contract/text/language';
import type { Finding, Holding, HostCheck, Offboarding, SeenSecret } from '@contract/identity/leaving';
import { formatDate } from '@kit/text/dates';
import type { Translate } from '@kit/text/useText';
import type { Tone } from '@kit/values/basicFormatters';

/** In the order of the report: what needs somebody comes first. */
export const TONES = {
  found: 'bad',
  exposed: 'bad',
  unreachable: 'bad',
  byHand: 'warning',
  unsupported: 'warning',
  kept: 'warning',
  keyReplaced: 'warning',
  removing: 'unknown',
  rotating: 'unknown',
  waiting: 'unknown',
  rotated: 'good',
  gone: 'good',
  checked: 'good',
  removed: 'good',
  handedOver: 'good',
} satisfies Record<string, Tone>;

/** One row of the report. */
export interface Line {
  key: string;
  name: string;
  kind: Holding['kind'] | Finding['kind'] | 'host' | 'secret';
  place: string;
  state: keyof typeof TONES;
  note: string;
  detail: string;
  finding?: Finding & { host: string };
  secret?: SeenSecret;
}

/** A whole fingerprint would leave no room for the reason. It stands in the details. */
const LONGEST_NAME = 18;

function nameOf({ kind, account, name }: Finding): string {
  if (kind === 'account') return account;
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;
}

export function linesOf(report: Offboarding, t: Translate, language: Language): Line[] {
  const dateText = (date: string | null): string => (date ? formatDate(date, language) : '');
  const ofFinding = (finding: Finding, host: HostCheck): Line => ({
    key: `${host.id} ${finding.id}`,
    name: nameOf(finding),
    kind: finding.kind,
    place: `${finding.account}@${host.name}`,
    state: finding.state,
    note: finding.cause || t(`users:leaving.clue.${finding.clue}`),
    detail: finding.kind === 'process' ? finding.detail : `${finding.detail} ${finding.name}`.trim(),
    finding: { ...finding, host: host.id },
  });
  const ofHost = ({ id, name, state, cause, date_checked, date_next }: HostCheck): Line => ({
    key: id,
    name,
    kind: 'host',
    place: '',
    state,
    note: cause,
    detail:
      state === 'unreachable' ? t('users:leaving.nextTry', { date: dateText(date_next) }) : dateText(date_checked),
  });
  const ofSecret = (secret: SeenSecret): Line => ({
    key: secret.id,
    name: secret.name,
    kind: 'secret',
    place: '',
    state: secret.state,
    note: secret.cause || t(`users:leaving.clue.${secret.how}`),
    detail: secret.state === 'keyReplaced' ? t('users:leaving.oldKey') : dateText(secret.date_seen),
    secret,
  });
  const ofHoldings = (holdings: readonly Holding[], state: Line['state'], detail = ''): Line[] =>
    holdings.map(({ kind, name, organisation }, index) => ({
      key: `${state} ${index}`,
      name,
      kind,
      place: organisation,
      state,
      note: '',
      detail,
    }));
  const states = Object.keys(TONES);
  return [
    ...report.hosts.flatMap((host) => [ofHost(host), ...host.findings.map((finding) => ofFinding(finding, host))]),
    ...report.secrets.map(ofSecret),
    ...ofHoldings(report.removed, 'removed'),
    ...ofHoldings(report.handed_over, 'handedOver', t('users:leaving.to', { name: report.successor })),
  ].sort((left, right) => states.indexOf(left.state) - states.indexOf(right.state));
}
