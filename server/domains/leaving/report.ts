import type { Finding, HostCheck, Offboarding } from '@contract/identity/leaving';
import { formatWireTime } from '@contract/time/datetime';
import type { Context } from '../../engine/requests/context';
import { signDocument } from '../trail/documents';
import type { Case, CaseHost, KeptHolding } from './models';
import { shown } from './offboard';
import { administered, countOtherOrganisations } from './reach';
import { seenSecrets } from './secrets';

export const hostsOf = (record: Case, context: Context): CaseHost[] =>
  administered(context).flatMap((home) =>
    home.records('offboardingHosts').all({ offboarding: record.id }, { order: 'name' }),
  );

/** As it stands now, and as far as the caller administers. */
export function presentCase(record: Case, context: Context): Offboarding {
  const { zone } = context.request;
  const reached = administered(context).map(({ organisationId }) => organisationId);
  const isVisible = ({ org }: KeptHolding): boolean => !org || context.caller.role === 'Admin' || reached.includes(org);
  const timeOf = (time: number | null): string | null => (time === null ? null : formatWireTime(time, zone));
  const presentHost = ({ id, name, state, cause, findings, date_checked, date_next }: CaseHost): HostCheck => ({
    id,
    name,
    state,
    cause,
    date_checked: timeOf(date_checked),
    date_next: timeOf(date_next),
    findings,
  });
  return {
    user: record.user_display,
    successor: record.successor_display,
    created_by: record.created_by,
    date_created: formatWireTime(record.date_created, zone),
    removed: shown(record.removed.filter(isVisible)),
    handed_over: shown(record.handed_over.filter(isVisible)),
    ...seenSecrets(record.user, record.runs, context),
    hosts: hostsOf(record, context).map(presentHost),
    other_organisations: Math.max(record.other_organisations, countOtherOrganisations(record.user, context)),
  };
}

const isLeft = ({ state }: Finding): boolean => state !== 'removed' && state !== 'gone';

export function signReport(record: Case, context: Context): string {
  const content = presentCase(record, context);
  const { removed, handed_over, hosts, secrets, secret_count, other_organisations } = content;
  const { t } = context;
  const findings = hosts.flatMap((host) => host.findings);
  const unchecked = hosts.filter(({ state }) => state !== 'checked');
  const rotated = secrets.filter(({ state }) => state === 'rotated' || state === 'keyReplaced');
  const summary = [
    t('leaving.report.access', { removed: removed.length, handed: handed_over.length }),
    t('leaving.report.secrets', { seen: secret_count, rotated: rotated.length }),
    t('leaving.report.hosts', { checked: hosts.length - unchecked.length, total: hosts.length }),
    t('leaving.report.findings', { found: findings.length, left: findings.filter(isLeft).length }),
    ...unchecked.map(({ name, cause }) =>
      t('leaving.report.unchecked', { name, cause: cause || t('leaving.report.waiting') }),
    ),
    ...(other_organisations > 0 ? [t('leaving.report.others', { total: other_organisations })] : []),
  ];
  const title = t('leaving.report.title', { name: record.user_display });
  return signDocument(context, { kind: 'offboarding', title, summary, content });
}
