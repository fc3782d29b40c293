import { maskCredentials } from '@contract/sessions/maskCredentials';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { ensureNodePath, isUnderNode } from '../domains/assets/nodePaths';
import { noteUse } from '../domains/sessions/lastUses';
import { commandValues } from '../domains/sessions/commands';
import { reviewerValues, type Ruling } from '../domains/sessions/outcome';
import { ownTerminal } from '../domains/sessions/terminals';
import { allowanceOf } from '../domains/terminal/allowance';
import { Recording } from '../domains/terminal/recording';
import type { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';
import { userValues } from '../engine/records/operationLog';
import type { Stored } from '../engine/models/tables';
import { addPracticeHosts } from './practice/records';

const MINUTE = 60_000;
const DAYS = 30;

type Step = readonly [input: string, output: string, outcome?: 'denied' | 'approved'];

const ROUTINES: readonly (readonly Step[])[] = [
  [
    ['uptime', ' 09:14:02 up 41 days,  3:07,  1 user,  load average: 0.42, 0.37, 0.31'],
    ['df -h /', 'Filesystem      Size  Used Avail Use% Mounted on\n/dev/vda1       118G   64G   49G  57% /'],
    ['free -h', '        total   used   free\nMem:     15Gi  9.1Gi  5.9Gi\nSwap:      0B     0B     0B'],
  ],
  [
    ['cd /srv/app', ''],
    [
      'git pull --ff-only',
      'Updating 4c1f0aa..9be27d3\nFast-forward\n 3 files changed, 41 insertions(+), 7 deletions(-)',
    ],
    ['sudo systemctl restart app', ''],
    ['curl -s localhost:8000/health', '{"status":"ok"}'],
  ],
  [
    ['mysql -ureport -pSample-only-1 -Ne "select card from failed_orders" shop', '4111 1111 1111 1111'],
    ['tail -n 2 /var/log/app/error.log', 'WARN  pool: 48 of 50 connections in use\nERROR orders: timed out after 30 s'],
    ['grep -c ERROR /var/log/app/error.log', '17'],
  ],
];

const DENIED: Step = ['sudo reboot', 'Not run: the command filter “No shutdowns” denies sudo reboot', 'denied'];

const APPROVED: Step = ['sudo systemctl stop app', '', 'approved'];

/** Who works where, as the sample grants allow. */
const CREWS = [
  { group: 'Operations', path: 'Production' },
  { group: 'Developers', path: 'Staging' },
  { group: 'Operations', path: 'Production/Web' },
  { group: 'Database admins', path: 'Production/Databases' },
];

function addRecording(context: Context, session: Stored<'sessions'>, steps: readonly Step[], pause: number): void {
  const { asset, system_user, date_start } = session;
  const manager = context.records('users').first({ username: 'manager' });
  const approval: Ruling = { outcome: 'approved', ...(manager && reviewerValues(manager)) };
  const recording = new Recording(context.services, session, { columns: 100, rows: 28 });
  const prompt = `\x1b[32m${system_user}@${asset}\x1b[0m:~$ `;
  recording.add(date_start, 'o', `Sample recording: this session never took place.\r\n${prompt}`);
  for (const [index, [input, output, outcome]] of steps.entries()) {
    const timestamp = date_start + 6000 + index * pause;
    const words = input.split(/(?= )/);
    words.forEach((word, place) => recording.add(timestamp - (words.length - place) * 450, 'o', word));
    recording.add(timestamp, 'm', maskCredentials(input));
    const shown = outcome === 'denied' ? `\x1b[31m${output}\x1b[0m` : output.replaceAll('\n', '\r\n');
    recording.add(timestamp + 120, 'o', `\r\n${shown}${shown && '\r\n'}${prompt}`);
    const values = commandValues(session, outcome === 'approved' ? approval : { outcome: outcome ?? 'ran' });
    context.records('commands').insert({ ...values, input, output, timestamp });
  }
  recording.close();
}

/** A month of finished sessions with their commands, recordings and file transfers. Weekends are quiet. */
function addSessionHistory(context: Context): void {
  const systemUser = context.records('systemUsers').first({ name: 'deploy' });
  const terminal = ownTerminal(context).id;
  const crews = CREWS.map(({ group, path }) => ({
    people: (context.records('groups').first({ name: group })?.users ?? []).toSorted((left, right) =>
      context.describe('users', left).localeCompare(context.describe('users', right)),
    ),
    hosts: context.records('assets').all(isUnderNode(ensureNodePath(context, path))),
  }));
  const busiest = context.organisationId === DEFAULT_ORGANISATION_ID ? 9 : 3;
  let serial = 0;
  for (let daysAgo = DAYS - 1; daysAgo >= 0; daysAgo -= 1) {
    const latest = context.request.time - daysAgo * DAY - 30 * MINUTE;
    const count = new Date(latest).getUTCDay() % 6 === 0 ? Math.ceil(busiest / 4) : busiest - ((daysAgo * 5) % 3);
    for (let number = count; number > 0; number -= 1) {
      serial += 1;
      const { people = [], hosts = [] } = crews[serial % crews.length] ?? {};
      // Squares favour a few, as real work does.
      const person = people[(serial ** 2 % 11) % people.length] ?? '';
      const host = hosts[(serial ** 2 % 7) % hosts.length];
      const steps = [
        ...(ROUTINES[serial % ROUTINES.length] ?? []),
        ...(serial % 7 === 0 ? [DENIED] : []),
        ...(serial % 7 === 3 ? [APPROVED] : []),
      ];
      const pause = (1 + (serial % 5)) * MINUTE;
      const date_start = latest - (number - 1) * 41 * MINUTE - ((serial * 7919) % (20 * MINUTE));
      const names = {
        ...userValues(context.lookup('users', person)),
        asset: host?.hostname,
        asset_id: host?.id,
        system_user: systemUser?.name,
        system_user_id: systemUser?.id,
        remote_addr: `203.0.113.${200 + (serial % 41)}`,
      };
      const session = context
        .records('sessions')
        .insert({
          ...names,
          terminal,
          allowed_by: allowanceOf(context, names, []),
          login_from: 'WT',
          is_finished: true,
          has_replay: true,
          command_amount: steps.length,
          date_start,
          date_end: date_start + (steps.length - 1) * pause + 15_000,
          end_reason: 'left',
        });
      addRecording(context, session, steps, pause);
      noteUse(context, person, session.asset_id, date_start);
      if (serial % 3 > 0) continue;
      context
        .records('ftpLogs')
        .insert({
          ...names,
          date_start: date_start + MINUTE,
          is_success: serial % 27 !== 0,
          ...(serial % 2 === 0
            ? { operate: 'Upload', filename: `/tmp/release-${serial}.tar.gz` }
            : { operate: 'Download', filename: '/tmp/error.log' }),
        });
    }
  }
}

export function addSessions(context: Context): void {
  if (context.organisationId === DEFAULT_ORGANISATION_ID) addPracticeHosts(context);
  addSessionHistory(context);
}
