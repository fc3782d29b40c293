import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { recordingFile } from '@server/domains/terminal/recording';
import type { TestServer } from './server';

type Shown = [seconds: number, data: string][];

/** A past session that showed these things. `more` goes on with one that has `is_finished: false`. */
export function addRecorded(server: TestServer, shown: Shown, { org_id = '', ...values }: Record<string, any> = {}) {
  return server.asSystem((system) => {
    const context = org_id ? system.within(org_id) : system;
    const date_start = values.date_start ?? Date.now() - 3_600_000;
    const session = context
      .records('sessions')
      .insert({
        user: 'Ann',
        username: 'ann',
        asset: 'web-01',
        system_user: 'deploy',
        is_finished: true,
        has_replay: true,
        date_start,
        date_end: values.is_finished === false ? null : date_start + 1000 * Math.ceil(shown.at(-1)?.[0] ?? 0),
        ...values,
      });
    const file = recordingFile(server.services, session);
    const append = (entries: unknown[]) =>
      appendFileSync(file, entries.map((each) => `${JSON.stringify(each)}\n`).join(''));
    const more = (events: Shown) => append(events.map(([seconds, data]) => [seconds, 'o', data]));
    mkdirSync(dirname(file), { recursive: true });
    append([{ version: 2, width: 80, height: 24, timestamp: Math.floor(date_start / 1000) }]);
    more(shown);
    return { id: session.id, file, more };
  }) as { id: string; file: string; more: (events: Shown) => void };
}
