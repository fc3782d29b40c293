import { type Finding, isCertain } from '@contract/identity/leaving';
import type { Language } from '@contract/text/language';
import { DAY } from '../../engine/fields/common';
import type { Stored, Values } from '../../engine/models/tables';
import type { Context, Services } from '../../engine/requests/context';
import { JobFailure } from '../../engine/work/jobFailure';
import { inParallel } from '../../engine/work/slots';
import { systemContext } from '../../engine/work/system';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { isUnixLike } from '../hosts/connect';
import { exclusively } from '../hosts/exclusively';
import { HostFailure } from '../hosts/failure';
import { adminLogin } from '../hosts/logins';
import { type Shell, withShell } from '../hosts/shell';
import { machineOfAsset } from '../secrets/machines';
import { keysOfOthers, type Knowledge, knowledgeOf } from './knowledge';
import type { Case, CaseHost } from './models';
import { removalOf } from './removal';
import { readSurvey, type Survey, surveyScript } from './survey';
import { idsIn, tracesIn } from './traces';

const HOSTS_AT_ONCE = 8;
const HOSTS_A_ROUND = 200;
const FIRST_WAIT = 60_000;

/** Removing a key takes its account, so that goes last. */
const ORDER: readonly Finding['kind'][] = ['key', 'process', 'account'];

interface Visit {
  traces: Finding[];
  present: ReadonlySet<string>;
  /** Each removal that was tried, with the cause where it failed. */
  tried: ReadonlyMap<string, string>;
}

async function visit(shell: Shell, wanted: readonly Finding[], known: Knowledge, home: Context): Promise<Visit> {
  const { t, services } = home;
  const look = async (): Promise<Survey> => {
    const names = new Set([known.username, ...known.stays.map(({ account }) => account)]);
    const survey = readSurvey(await shell.scriptAsRoot(surveyScript([...names])), services.clock());
    if (!survey) throw new JobFailure(t('leaving.cutShort'));
    return survey;
  };
  let survey = await look();
  const tried = new Map<string, string>();
  for (const finding of wanted.toSorted((left, right) => ORDER.indexOf(left.kind) - ORDER.indexOf(right.kind))) {
    const script = removalOf(finding, survey, known, t);
    tried.set(finding.id, script ? '' : t('leaving.notTheirs'));
    if (!script) continue;
    await shell.scriptAsRoot(script).catch((error: unknown) => {
      if (!(error instanceof HostFailure) || error.kind !== 'command') throw error;
      tried.set(finding.id, error.message);
    });
    // Only what is seen to be gone counts as removed.
    survey = await look();
  }
  return { traces: tracesIn(survey, known), present: idsIn(survey), tried };
}

function merge({ findings, date_checked }: CaseHost, { traces, present, tried }: Visit, { t }: Context): Finding[] {
  const fresh = new Map(traces.map((trace) => [trace.id, trace]));
  const earlier = findings.map((finding): Finding => {
    const { id, kind, state } = finding;
    const failure = tried.get(id);
    const isOver = state === 'removed' || state === 'gone';
    if (isOver)
      return fresh.get(id) ?? (kind !== 'process' && present.has(id) ? { ...finding, state: 'found' } : finding);
    if (!present.has(id)) return { ...finding, state: failure === '' ? 'removed' : 'gone', cause: '' };
    if (fresh.get(id)?.state === 'kept') return { ...finding, state: 'kept', cause: '' };
    if (failure !== undefined) return { ...finding, state: 'found', cause: failure || t('leaving.stillThere') };
    return state === 'kept' ? (fresh.get(id) ?? finding) : finding;
  });
  const known = new Set(findings.map(({ id }) => id));
  // After the first check, a file's time tells of this server's removals, and no longer of the leaver.
  const counts = (trace: Finding): boolean =>
    date_checked === null || trace.kind !== 'key' || isCertain(trace) || trace.clue === 'typed';
  return [...earlier, ...traces.filter((trace) => !known.has(trace.id) && counts(trace))];
}

/** Nothing is removed for somebody who has been let in again while the host was out of reach. */
function wantedOn(host: CaseHost, record: Case, home: Context): Finding[] {
  const { findings } = home.records('offboardingHosts').get(host.id);
  if (!home.lookup('users', record.user)?.is_active) return findings.filter(({ state }) => state === 'removing');
  const calledOff = findings.map((each): Finding => (each.state === 'removing' ? { ...each, state: 'found' } : each));
  home.records('offboardingHosts').set(host, { findings: calledOff });
  return [];
}

async function reach(
  host: CaseHost,
  asset: Stored<'assets'>,
  record: Case,
  others: ReadonlySet<string>,
  home: Context,
): Promise<Visit> {
  const { services } = home;
  const { signal } = services.background;
  if (!asset.is_active) throw new JobFailure(home.t('leaving.inactiveHost'));
  const { known, login, wanted } = home.transaction((now) => ({
    known: knowledgeOf(record, asset, others, now),
    login: adminLogin(now, asset),
    wanted: wantedOn(host, record, now),
  }));
  return exclusively(services, machineOfAsset(asset), signal, () =>
    withShell({ context: home, signal }, asset, login, (shell) => visit(shell, wanted, known, home)),
  );
}

async function check(host: CaseHost, record: Case, others: ReadonlySet<string>, home: Context): Promise<void> {
  const store = (change: (stored: CaseHost, now: Context) => Values<'offboardingHosts'>): void =>
    home.transaction((now) =>
      now.records('offboardingHosts').set(host, change(now.records('offboardingHosts').get(host.id), now)),
    );
  const asset = home.records('assets').find(host.asset);
  if (!asset || !isUnixLike(asset, home)) {
    const cause = home.t(asset ? 'leaving.notUnix' : 'leaving.deletedHost');
    return store(() => ({ state: 'unsupported', cause, date_next: null }));
  }
  try {
    const result = await reach(host, asset, record, others, home);
    store((stored, now) => {
      const { time } = now.request;
      const findings = merge(stored, result, now);
      // An admin may have asked for more meanwhile.
      const date_next = findings.some(({ state }) => state === 'removing') ? time : null;
      return { state: 'checked', cause: '', failures: 0, findings, date_checked: time, date_next };
    });
  } catch (error) {
    const { background } = home.services;
    background.signal.throwIfAborted();
    if (!(error instanceof JobFailure)) background.onFailure(error);
    const cause = error instanceof JobFailure ? error.message : home.t('leaving.checkFailed');
    store(({ failures }, { request }) => ({
      state: 'unreachable',
      cause,
      failures: failures + 1,
      date_next: request.time + Math.min(FIRST_WAIT * 2 ** failures, DAY),
    }));
  }
}

/** What is due stands in the database, so a restart loses nothing. */
async function checkDue(services: Services): Promise<void> {
  for (;;) {
    const site = systemContext(services);
    const due = wholeSite(site)
      .records('offboardingHosts')
      .all(sql`date_next <= ${site.request.time}`, { order: 'date_next', limit: HOSTS_A_ROUND });
    if (due.length === 0) return;
    const keysOfRound = new Map<string, Set<string>>();
    await inParallel(due, HOSTS_AT_ONCE, services.background.signal, (host) => {
      const record = site.records('offboardings').get(host.offboarding);
      const others = keysOfRound.get(record.id) ?? keysOfOthers(record.user, site);
      keysOfRound.set(record.id, others);
      return check(host, record, others, site.speaking(record.language as Language).within(host.org_id));
    });
  }
}

export function checkHostsSoon(context: Context): void {
  const { services } = context;
  context.afterCommit(() => services.background.alone('leaversHosts', () => checkDue(services)));
}
