import type { RowOf } from '@contract/endpoints';
import { foldName } from '@contract/text/names';
import { timeOf } from '@contract/time/timeOf';
import { NEEDS_REVIEW } from '../../domains/assets/commandFilters';
import type { CoreData } from '../reading/coreData';
import { instant, named, origins, pick } from './fields';
import type { Site } from './inventory';
import type { Kind } from './tally';

const DENY = 0;
const ALLOW = 1;

/** A core's patterns are read by Python and Go. JavaScript takes these parts of them too, but for plain letters. */
export function isForeignPattern(pattern: string): boolean {
  const unescaped = pattern.replace(/\\[^AZzQEpPaUNCx]|\\x(?!\{)/g, '_');
  return /\\[AZzQEpPaUNCx]|\[:\^?[a-z]+:\]|\{,\d+\}|\[\^?\]/.test(unescaped);
}

export function copyGroups({ home, source, copier, subjectOf }: Site): void {
  for (const row of source.groups)
    copier.copy(home, subjectOf('groups', row.id, row.name), pick(row, 'name', 'users', 'comment'), named(row));
}

const hasReviewers = ({ home, copier }: Site, { reviewers }: { reviewers: string[] }): boolean =>
  reviewers.some((id) => copier.find(home, 'users', id));

function copyCommandRule(site: Site, row: RowOf<'commandRules'>, filterName: string): boolean {
  const { home, copier, subjectOf } = site;
  const subject = subjectOf('commandRules', row.id, `${filterName}: ${row.content.split(/\r?\n/)[0]}`);
  if (row.type === 'regex' && isForeignPattern(row.content)) {
    copier.tally.leaveOut(subject, 'Its pattern would mean something else here');
    return false;
  }
  const isUnanswerable = row.action === NEEDS_REVIEW && !hasReviewers(site, row);
  if (isUnanswerable) copier.tally.note(subject, 'It denies, since it has no reviewer');
  const fields = {
    ...pick(row, 'filter', 'type', 'content', 'priority', 'reviewers', 'comment'),
    action: isUnanswerable ? DENY : row.action,
  };
  return copier.copy(home, subject, fields, { initial: origins(row), optional: ['comment'] });
}

/** Returns the filters that hold back here all that they do on the core. */
export function copyFilters(site: Site): Set<string> {
  const { home, source, copier, subjectOf } = site;
  const whole = new Set<string>();
  for (const row of source.commandFilters) {
    const subject = subjectOf('commandFilters', row.id, row.name);
    const isEnforced = !row.is_active && row.system_users.length > 0;
    if (isEnforced) copier.tally.note(subject, 'Switched on, since a core applies a filter that is switched off');
    const fields = { ...pick(row, 'name', 'comment'), is_active: row.is_active || isEnforced };
    if (!copier.copy(home, subject, fields, named(row, 64))) continue;
    const rules = copier.find(home, 'commandFilters', row.id)
      ? source.commandRules.filter(({ filter }) => filter === row.id)
      : [];
    const lost = rules.filter((rule) => !copyCommandRule(site, rule, row.name));
    if (lost.every(({ action }) => action === ALLOW)) whole.add(row.id);
  }
  return whole;
}

/** A rule goes by names, so it has to learn those that its records were given here. */
function withNewNames<Row extends { id: string }>(
  { home, copier }: Site,
  kind: Kind,
  rows: readonly Row[],
  field: keyof Row & string,
): (patterns: string[]) => string[] {
  const renamed = rows.flatMap((row) => {
    const here = copier.find(home, kind, row.id)?.[field];
    return typeof here === 'string' && here !== row[field] ? [{ here, onCore: foldName(String(row[field])) }] : [];
  });
  return (patterns) => {
    const listed = new Set(patterns.map(foldName));
    return [...new Set([...patterns, ...renamed.filter(({ onCore }) => listed.has(onCore)).map(({ here }) => here)])];
  };
}

/** Returns the rules that hold connections on the core, and could not come. */
export function copyAssetLoginRules(site: Site, { users }: CoreData): RowOf<'assetLoginRules'>[] {
  const { home, source, copier, subjectOf } = site;
  if (source.assetLoginRules.length === 0) return [];
  const usernames = withNewNames(site, 'users', users, 'username');
  const hostnames = withNewNames(site, 'assets', source.assets, 'hostname');
  const systemUserNames = withNewNames(site, 'systemUsers', source.systemUsers, 'name');
  return source.assetLoginRules.filter((row) => {
    const fields = {
      ...pick(row, 'name', 'priority', 'is_active', 'reviewers', 'comment'),
      users: { username_group: usernames(row.users.username_group) },
      assets: { ...row.assets, hostname_group: hostnames(row.assets.hostname_group) },
      system_users: { ...row.system_users, name_group: systemUserNames(row.system_users.name_group) },
    };
    const lists = [row.users, row.assets, row.system_users].flatMap((part) => Object.values<string[]>(part));
    const hasCome = copier.copy(home, subjectOf('assetLoginRules', row.id, row.name), fields, named(row));
    return !hasCome && row.is_active && lists.every((list) => list.length > 0);
  });
}

/** The system users that a lost restriction was about. No grant gives them, so that nothing opens. */
export function withheldSystemUsers(
  { source, copier, subjectOf }: Site,
  wholeFilters: ReadonlySet<string>,
  lostRules: readonly RowOf<'assetLoginRules'>[],
): Set<string> {
  const lists = (patterns: string[], name: string): boolean => patterns.includes('*') || patterns.includes(name);
  const withheld = new Set<string>();
  for (const { id, name, username, protocol, cmd_filters } of source.systemUsers) {
    const lacksFilter = cmd_filters.some((filter) => !wholeFilters.has(filter));
    const lacksRule = lostRules.some(
      ({ system_users: about }) =>
        lists(about.name_group, name) && lists(about.username_group, username) && lists(about.protocol_group, protocol),
    );
    if (!lacksFilter && !lacksRule) continue;
    withheld.add(id);
    copier.tally.note(
      subjectOf('systemUsers', id, name),
      `Kept out of every grant, since ${lacksFilter ? 'a command rule' : 'an asset login rule'} that restricts it could not come. ` +
        'Mend the rule on the core and run this again',
    );
  }
  return withheld;
}

export function copyGrants({ home, source, copier, subjectOf }: Site, withheld: ReadonlySet<string>): void {
  for (const row of source.assetPermissions) {
    const subject = subjectOf('assetPermissions', row.id, row.name);
    const dates = { date_start: instant(row.date_start), date_expired: instant(row.date_expired) };
    // A core lets a grant end before it starts. If such dates were refused, those of an earlier run would go on granting.
    const isVoid = timeOf(row.date_expired) <= timeOf(row.date_start);
    if (isVoid) copier.tally.note(subject, 'Switched off, since it ends before it starts');
    // It never names `allows_forwarding`, which a core has no action for.
    const fields = {
      ...pick(row, 'name', 'users', 'user_groups', 'assets', 'nodes', 'comment', 'from_ticket'),
      ...dates,
      ...(isVoid && { date_start: new Date(timeOf(row.date_expired) - 1000).toISOString() }),
      is_active: row.is_active && !isVoid,
      actions: row.actions ?? [],
      system_users: row.system_users.filter((id) => !withheld.has(id)),
    };
    copier.copy(home, subject, fields, named(row));
  }
}
