/** @zone Europe/Berlin */
import { fireEvent, screen } from '@testing-library/react';
import { tapRequests } from '@testing/console';
import { navigate, newOrganisation } from '@testing/screens';
import { click, palette, row, see, until } from '@testing/user';

/** Returns a function that waits until the log's latest read is for these instants. */
function watchPeriod(log: string) {
  const seen = tapRequests();
  return (...instants: string[]) =>
    until(() => {
      const { searchParams } = seen.findLast(({ method, url }) => method === 'GET' && url.pathname.endsWith(log)).url;
      expect([searchParams.get('date_from'), searchParams.get('date_to')]).toEqual(instants);
    });
}

test("a log's date range goes to the address as days and to the server as instants", async () => {
  const asksFor = watchPeriod('/operate-logs/');
  await (await newOrganisation()).open('/audits/operate-log');
  await click('button', /^Period/);
  for (const label of ['From', 'To'])
    fireEvent.change(await screen.findByLabelText(label), { target: { value: '2020-01-31' } });
  await click('button', 'Apply');
  await asksFor('2020-01-30T23:00:00.000Z', '2020-01-31T22:59:59.999Z');
  expect(location.search).toContain('date_start=2020-01-31&date_end=2020-01-31');
  await see('Try a longer period');
});

test('times are absolute, name their zone, and a day holds its first and last instant in either zone', async () => {
  const { api, open } = await newOrganisation();
  await api.post('/users/groups/', { name: 'timed' });
  const asksFor = watchPeriod('/login-logs/');
  await open('/audits/login-log?date_start=2030-01-15&date_end=2030-01-15');
  await asksFor('2030-01-14T23:00:00.000Z', '2030-01-15T22:59:59.999Z');
  await click('button', 'Times are in Europe/Berlin');
  await asksFor('2030-01-15T00:00:00.000Z', '2030-01-15T23:59:59.999Z');

  navigate('/audits/operate-log');
  await row('timed');
  const time = () => document.querySelector('[role=gridcell][col-id=datetime] [title]').getAttribute('title');
  await until(() => expect(time()).toMatch(/\d\d:\d\d:\d\d GMT(\+00:00)?$/));
  await palette(['local zone', 'Show times in the local zone']);
  await until(() => expect(time()).toMatch(/GMT\+0[12]:00$/));
});
