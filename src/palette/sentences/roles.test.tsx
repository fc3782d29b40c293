/** @zone Asia/Shanghai */
import { DateTime } from 'luxon';
import { parseWireTime } from '@contract/time/datetime';
import { server } from '@testing/console';
import { lines, loadSentences, offered, say, startAs, write } from '@testing/sentencePalette';
import { addSentenceEstate } from '@testing/sentences';
import { confirm, field, heading, input, see, until } from '@testing/user';
import { openedBy } from '@testing/windows';

const DAY = 24 * 3600 * 1000;
const api = server.admin;

async function nothingFor(...some: string[]) {
  for (const line of some) {
    await write(line);
    await until(() => expect(document.querySelector('[cmdk-list]')).toHaveAttribute('aria-busy', 'false'));
    expect([line, lines()]).toEqual([line, []]);
  }
}

function yesterday() {
  const day = DateTime.now().minus({ days: 1 });
  return { date_from: day.startOf('day').toJSDate().toISOString(), date_to: day.endOf('day').toJSDate().toISOString() };
}

/** Midnight may pass between the reading and the check. */
async function expectYesterday(step: () => Promise<object>, filters: object) {
  const before = yesterday();
  const query = await step();
  expect([before, yesterday()].map((period) => ({ ...query, ...filters, ...period }))).toContainEqual(query);
}

let hosts, people, deploy;
beforeAll(async () => {
  ({ hosts, people, deploy } = await addSentenceEstate());
  await loadSentences();
}, 180_000);

describe.each([
  ['the embedded server', false],
  ['a core', true],
])('on %s', (_, isCore) => {
  test('an admin connects, grants, and asks the logs and the review', async () => {
    const { refused, queryOf } = await startAs('admin', { isCore });
    const link = `/luna/?login_to=${hosts['db-01'].id}`;
    expect(await openedBy(() => say('ssh db-01', /^Connect asset db-01 · 192.0.2.1$/))).toContain(link);

    const began = Date.now();
    await say(
      'grant dev1 web-01 14d',
      /^Grant to a user asset web-01.* user dev1.* until .*In 14 days · Asks next: As which/,
    );
    await say('deploy', 'deploy');
    await confirm(/Let dev1.* connect to this asset\?As deploy/);
    const [rule] = await api.get('/perms/asset-permissions/?search=web-01');
    expect(rule).toMatchObject({ users: [people.dev1.id], assets: [hosts['web-01'].id], system_users: [deploy.id] });
    const granted = parseWireTime(rule.date_expired).toMillis() - 14 * DAY;
    expect([granted >= began - 1000, granted <= Date.now()]).toEqual([true, true]);
    await api.delete(`/perms/asset-permissions/${rule.id}/`);

    await expectYesterday(
      () => say('sessions db-01 yesterday', /^Sessions asset db-01/).then(() => queryOf('/terminal/sessions/')),
      { asset: isCore ? 'db-01' : hosts['db-01'].id },
    );
    await say('commands dev1 since:7d', /^Commands user dev1.* since /);
    const commands = await queryOf('/terminal/commands/');
    expect(commands.user).toBe(isCore ? `${people.dev1.name}(dev1)` : people.dev1.id);
    expect(Math.round((Date.now() - Date.parse(commands.date_from)) / DAY)).toBe(7);

    await say('why dev2 db-01', /^Connection check user dev2.* asset db-01/);
    await see(/dev2.* can connect to db-01/);
    await say('who db-01', /^Who has access asset db-01/);
    await heading('Who has access');
    await see('held');
    expect(refused).toEqual([]);
  });

  test('a user connects to their own host, requests another, and is offered nothing else', async () => {
    const { refused } = await startAs('dev2', { isCore });
    const reading = isCore
      ? /system user deploy This server's terminal asks/
      : /^Connect to asset db-01.* system user deploy$/;
    expect(await openedBy(() => say('connect 192.0.2.1 as deploy', reading))).toContain(
      `system_user=${deploy.id}&login_to=${hosts['db-01'].id}`,
    );
    await offered('db-01', /^Connect to asset db-01/);
    await nothingFor(
      'ssh web-01',
      'ssh root@db-01',
      'deactivate dev1',
      'grant dev2 db-01 14d',
      'sessions db-01',
      'who db-01',
    );
    await say('request web-01 2h', /^Request access asset web-01 until .*In 2 hours/);
    await see('web-01', await field('meta.apply_assets'));
    const timeIn = async (name) => Date.parse(((await input(`meta.apply_date_${name}`)) as HTMLInputElement).value);
    expect(Math.round(((await timeIn('expired')) - (await timeIn('start'))) / 3600_000)).toBe(2);
    expect(refused).toEqual([]);
  });

  test('an auditor reads the logs, and changes nothing', async () => {
    // All that a core shows an auditor of a host is its name in the logs.
    const logged = (url) =>
      isCore && url.pathname.endsWith('/terminal/sessions/') && 'db-01'.includes(url.searchParams.get('search'))
        ? Response.json({ count: 1, next: null, results: [{ asset: 'db-01', user: '' }] })
        : undefined;
    const { refused, queryOf } = await startAs('auditor', { isCore, hold: logged });
    await nothingFor('deactivate dev1', 'grant dev2 db-01 14d', 'label env:prod', ...(isCore ? ['who db-01'] : []));
    if (!isCore) await offered('who db-01', /^Who has access asset db-01/);
    await expectYesterday(
      () => say('sessions db-01 yesterday', /^Sessions asset db-01/).then(() => queryOf('/terminal/sessions/')),
      { asset: isCore ? 'db-01' : hosts['db-01'].id },
    );
    expect(refused).toEqual([]);
  });
});
