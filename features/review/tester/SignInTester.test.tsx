import { fireEvent, screen } from '@testing-library/react';
import { DateTime } from 'luxon';
import { addAccess } from '@testing/access';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { everyDay } from '@testing/week';
import { claimZone, poseAsCoreIn } from '@testing/zones';

let ann;
let db;

beforeAll(async () => {
  ({ ann, db } = await addAccess());
  const rules = { time_period: everyDay('09:00~10:00') };
  await server.admin.post('/acls/login-acls/', { name: 'Early', user: ann.id, action: 'allow', reviewers: [], rules });
});

async function tryAt(hour: number) {
  const time = DateTime.fromObject({ hour, minute: 30 }, { zone: 'Asia/Shanghai' }).toLocal();
  await screen.findByText('Early');
  const set = (name: string, value: string) =>
    fireEvent.change(document.querySelector(`[data-field="${name}"] input`), { target: { value } });
  set('address', '192.0.2.1');
  set('time', time.toFormat("yyyy-MM-dd'T'HH:mm"));
}

const openTester = () => openConsole(`/review/tester?activeTab=SignIn&user=${ann.id}`);

test.each([
  [claimZone, 'Asia/Shanghai'],
  [poseAsCoreIn, 'UTC+08:00'],
])("hours are judged by the server's clock (%#)", async (pose, label) => {
  pose('Asia/Shanghai');
  await openTester();
  await tryAt(9);
  await screen.findByText(/The rule “Early” decides/);
  screen.getByText((text) => text.endsWith(`in ${label}.`));
  await tryAt(10);
  expect(await screen.findByText(/^No rule matches, and/)).toBeInTheDocument();
});

test('without the zone neither the tester nor the connection check gives a verdict', async () => {
  poseAsCoreIn('Asia/Shanghai', { tellsClock: false });
  const view = await openTester();
  await tryAt(9);
  screen.getByText(/^The server's time zone is not known/);
  expect(screen.queryByText(/decides|No rule matches/)).toBeNull();
  view.unmount();
  await openConsole(`/review/why-not?user=${ann.id}&asset=${db.id}`);
  await screen.findByText(/^The login rule “Early” holds at some hours only/);
});
