import { fireEvent, screen } from '@testing-library/react';
import { DateTime } from 'luxon';
import { openConsole } from '@testing/screens';
import { claimZone, giveCoreZone, poseAsCoreIn } from '@testing/zones';

const cronInput = () => document.querySelector('[data-field="crontab"] input');

async function enter(crontab: string) {
  if (!cronInput()) {
    await openConsole('/accounts/gathered-user/tasks/create');
    await screen.findByText('Cron expression');
  }
  fireEvent.change(cronInput(), { target: { value: crontab } });
  fireEvent.blur(cronInput());
}

const runs = () => [...document.querySelectorAll('[data-field="crontab"] li')].map(({ textContent }) => textContent);

test("the embedded server's runs are in its zone, on the day or the weekday", async () => {
  claimZone('Asia/Kathmandu');
  await enter('0 2 1-7 * 1');
  screen.getByText('At 02:00, between day 1 and 7 of the month. Also: At 02:00, only on Monday');
  screen.getByText(/in the server's zone, Asia\/Kathmandu:/);
  const own = DateTime.fromObject({ hour: 2 }, { zone: 'Asia/Kathmandu' }).toLocal().toFormat('mm');
  expect(runs()).toEqual(Array(5).fill(expect.stringMatching(`02:00 \\(\\w+ \\d\\d:${own} your time\\)$`)));
  expect(runs().some((run) => !run.startsWith('Monday'))).toBe(true);
  await enter('5/15 2 * jan 7');
  expect(runs()).toHaveLength(5);
});

test("a core's runs need both, and what its scheduler refuses is refused", async () => {
  const seen = poseAsCoreIn('Asia/Shanghai');
  await enter('0 2 1-7 * 1');
  screen.getByText('At 02:00, between day 1 and 7 of the month, only on Monday');
  screen.getByText(/in the server's zone, UTC\+08:00:/);
  expect(runs()).toEqual(Array(5).fill(expect.stringMatching(/^Monday, (\w+ [1-7],|[1-7] ).* 02:00/)));
  expect(seen.at(-1).headers.get('x-tz')).toBe('Etc/GMT-8');
  await enter('0 2 * * 7');
  expect(runs()).toEqual([]);
  await screen.findByText(/^This server cannot run this as written/);
});

test('a zone that was given is named', async () => {
  poseAsCoreIn('Europe/Berlin');
  giveCoreZone('Europe/Berlin');
  await enter('0 2 * * *');
  expect(screen.getByText(/in the server's zone, Europe\/Berlin:/)).toBeInTheDocument();
});

test('without a zone no runs are shown', async () => {
  poseAsCoreIn('Asia/Shanghai', { tellsClock: false });
  await enter('0 2 * * *');
  screen.getByText(/^The server's time zone is not known/);
  expect(runs()).toEqual([]);
});
