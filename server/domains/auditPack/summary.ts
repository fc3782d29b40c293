import type { AuditTable } from '@contract/audits/trail';
import { personLabel } from '@contract/identity/identity';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { LOCALES } from '@contract/text/language';
import { formatWireTime } from '@contract/time/datetime';
import { type Html, html } from '../../pages/html';
import { sql } from '../../storage/sql';
import { fingerprintOf } from '../trail/signing';
import { EVIDENCE_FILE } from './accessEvidence';
import type { PackJob } from './job';
import { fileOfLog } from './logs';
import { faultLines, isSound, type Manifest, MANIFEST_FILE } from './manifest';
import type { Named } from './order';
import { HAS_ENDED } from './recordings';
import { countOf, rowsOf } from './selection';

export const SUMMARY_FILE = 'summary.html';
export const CHECKPOINT_FILE = 'checkpoint.json';

const MOST_LINES = 100;
const LONGEST_COMMAND = 300;

const STYLE = html`<style>
  body {
    max-width: 960px;
    margin: 32px auto;
    padding: 0 16px;
    font:
      14px/1.5 system-ui,
      sans-serif;
  }
  h2 {
    margin: 28px 0 8px;
    font-size: 17px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 5px 16px 5px 0;
    border-top: 1px solid #ddd;
    text-align: left;
    vertical-align: top;
    overflow-wrap: break-word;
  }
  td:last-child {
    overflow-wrap: anywhere;
  }
  .sound,
  .faulty {
    padding: 10px 14px;
    border-radius: 4px;
    font-weight: 600;
  }
  .sound {
    background: #e6f4ea;
    color: #0e700e;
  }
  .faulty {
    background: #fdf3f4;
    color: #b10e1c;
  }
</style>`;

export interface Contents {
  counts: ReadonlyMap<AuditTable, number>;
  recordings: number;
  /** When what an earlier release had logged was sealed, or 0. */
  upgradedAt: number;
}

type Cells = readonly (string | number)[];

function table(headings: readonly string[], rows: readonly Cells[]): Html {
  const line = (cells: Cells): Html =>
    html`<tr>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  const head =
    headings.length > 0 &&
    html`<tr>
      ${headings.map((heading) => html`<th>${heading}</th>`)}
    </tr>`;
  return html`<table>
    ${head}${rows.map(line)}
  </table>`;
}

/** The queries read one line more than is shown, to know whether there are more. */
function listing({ context: { t } }: PackJob, title: string, headings: readonly string[], rows: Cells[]): Html | false {
  const more = rows.length > MOST_LINES && html`<p>${t('pack.firstOnly', { max: MOST_LINES })}</p>`;
  return (
    rows.length > 0 &&
    html`<h2>${title}</h2>
      ${table(headings, rows.slice(0, MOST_LINES))}${more}`
  );
}

function sessionsBy(job: PackJob, side: 'people' | 'hosts'): Html | false {
  const { context, order } = job;
  const { t, request, services } = context;
  const rows = services.database.all(sql`select user, username, asset, count(*) as total, max(date_start) as last
    ${rowsOf(context, 'sessions', order)} group by ${side === 'people' ? sql`user_id, user` : sql`asset_id, asset`}
    order by total desc limit ${MOST_LINES + 1}`);
  const lines = rows.map(({ user, username, asset, total, last }) => [
    side === 'people' ? personLabel(String(user), String(username)) : String(asset),
    Number(total),
    formatWireTime(Number(last), request.zone),
  ]);
  return listing(job, t(`pack.sessionsBy.${side}`), [t(`pack.${side}`), t('pack.sessions'), t('pack.latest')], lines);
}

function refusedCommands(job: PackJob): Html | false {
  const { context, order } = job;
  const { t, request, services } = context;
  const rows = services.database.all(sql`select timestamp, user, username, asset, input
    ${rowsOf(context, 'commands', order, sql`outcome in ('denied', 'rejected')`)} order by timestamp limit ${MOST_LINES + 1}`);
  const lines = rows.map(({ timestamp, user, username, asset, input }) => [
    formatWireTime(Number(timestamp), request.zone),
    personLabel(String(user), String(username)),
    String(asset),
    Array.from(maskCredentials(String(input)))
      .slice(0, LONGEST_COMMAND)
      .join(''),
  ]);
  return listing(job, t('pack.refused'), [t('pack.time'), t('pack.people'), t('pack.hosts'), t('pack.command')], lines);
}

/** Why the pack may hold less than happened, or prove less than it seems to. */
function caveats({ context, order }: PackJob, { counts, upgradedAt }: Contents): string[] {
  const { t, request, services } = context;
  const at = (time: number): string => formatWireTime(time, request.zone);
  const cleaned = [...counts.keys()].flatMap((log) => {
    const [{ time = null } = {}] = services.database.all(
      sql`select max(dated) as time from trail_entries where kind = ${log} and place is null`,
    );
    const isInPeriod = time !== null && Number(time) >= order.from;
    return isInPeriod ? t('pack.cleaned', { what: t(`trail.kind.${log}`), time: at(Number(time)) }) : [];
  });
  const live = (counts.get('sessions') ?? 0) - countOf(context, 'sessions', order, HAS_ENDED);
  return [
    ...cleaned,
    ...(upgradedAt > order.from ? [t('pack.upgraded', { time: at(upgradedAt) })] : []),
    ...(live > 0 && order.withRecordings ? [t('pack.live', { number: live })] : []),
  ];
}

function contentsTable({ context, order }: PackJob, { counts, recordings }: Contents): Html {
  const { t } = context;
  const failed = counts.has('loginLogs') ? countOf(context, 'loginLogs', order, sql`not status`) : 0;
  const logs = [...counts].map(([log, count]) => [
    fileOfLog(log),
    count,
    log === 'loginLogs' ? t('pack.about.signIns', { failed }) : t('pack.about.log', { what: t(`trail.kind.${log}`) }),
  ]);
  return table(
    [t('pack.file'), t('pack.count'), t('pack.holds')],
    [
      ...logs,
      ['recordings/', recordings, t(order.withRecordings ? 'pack.about.recordings' : 'pack.about.noRecordings')],
      [EVIDENCE_FILE, '', t('pack.about.evidence')],
      [CHECKPOINT_FILE, '', t('pack.about.checkpoint')],
      [MANIFEST_FILE, '', t('pack.about.manifest')],
    ],
  );
}

/** One page that needs nothing else, in the language of the request. */
export function summaryOf(job: PackJob, manifest: Omit<Manifest, 'files'>, contents: Contents): string {
  const { context, order } = job;
  const { t, request } = context;
  const at = (time: number): string => formatWireTime(time, request.zone);
  const namesOf = (chosen: readonly Named[]): string => chosen.map(({ name }) => name).join(', ') || t('pack.all');
  const facts = [
    [t('pack.organisation'), manifest.organisation.name],
    [t('pack.period'), `${at(order.from)} – ${at(order.to)}`],
    [t('pack.people'), namesOf(order.people)],
    [t('pack.hosts'), namesOf(order.hosts)],
    [t('pack.made'), `${at(request.time)} · ${manifest.created_by}`],
    [t('pack.key'), fingerprintOf(manifest.key)],
  ];
  const verdict = isSound(manifest) ? 'sound' : 'faulty';
  const remarks = [...faultLines(manifest, t), ...caveats(job, contents)];
  return html`<!doctype html>
    <html lang="${LOCALES[request.language]}">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${t('pack.title')} · ${manifest.organisation.name}</title>
        ${STYLE}
      </head>
      <body>
        <h1>${t('pack.title')}</h1>
        ${table([], facts)}
        <p class="${verdict}">${t(`pack.${verdict}`)}</p>
        ${
          remarks.length > 0 &&
          html`<ul>
            ${remarks.map((remark) => html`<li>${remark}</li>`)}
          </ul>`
        }
        <p>${t('pack.howToVerify')}</p>
        <h2>${t('pack.contents')}</h2>
        ${contentsTable(job, contents)}
        <p>${t('pack.aboutLogs')}</p>
        ${sessionsBy(job, 'people')} ${sessionsBy(job, 'hosts')} ${refusedCommands(job)}
      </body>
    </html>`.markup;
}
