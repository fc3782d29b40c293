import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { FOR_EVER } from '@contract/settings/cleaning';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

const PATH = '/settings/setting/?category=clean';
const SESSIONS = 'TERMINAL_SESSION_KEEP_DURATION';
const LONG_AGO = Date.now() - 40 * 86_400_000;

const field = (name: string) =>
  waitFor(() => {
    const row = within(document.querySelector<HTMLElement>(`[data-field="${name}"]`));
    return { days: row.getByRole('textbox'), forEver: row.getByLabelText('Keep for ever') };
  });
const pressSave = () => userEvent.keyboard('{Control>}{Enter}{/Control}');
const stored = (values: object) => waitFor(async () => expect(await server.admin.get(PATH)).toMatchObject(values));

beforeAll(() => {
  const { id } = server.asSystem((context) => {
    context.records('operationLogs').insert({ action: 'create', datetime: LONG_AGO });
    return context.records('sessions').insert({ date_start: LONG_AGO, is_finished: true });
  }) as any;
  mkdirSync(join(server.services.folder, 'recordings'), { recursive: true });
  writeFileSync(join(server.services.folder, 'recordings', `${id}.cast`), 'x'.repeat(2048));
});

afterEach(() => server.admin.patch(PATH, FOR_EVER));

test('a first period is saved only after the admin has seen how much will go', async () => {
  await openConsole('/settings?activeTab=Clean');
  const { days, forEver } = await field(SESSIONS);
  expect(days).toHaveValue('');
  expect(screen.getAllByLabelText('Keep for ever').map((box: HTMLInputElement) => box.checked)).toEqual(
    Array(7).fill(true),
  );
  await userEvent.type(days, '30');
  expect(forEver).not.toBeChecked();
  await pressSave();
  const question = await screen.findByRole('alertdialog');
  expect(question).toHaveTextContent(/Sessions, after 30 daysSessions: 1Commands: 0Recordings: 1 \(2 Ki?B\)/);
  expect(question).toHaveTextContent('Deleting starts in 7 days');
  await userEvent.click(within(question).getByText('Cancel'));
  await waitFor(() => expect(question).not.toBeInTheDocument());
  await stored(FOR_EVER);

  await userEvent.click(days);
  await pressSave();
  await userEvent.click(await screen.findByText('Save and delete'));
  await stored({ ...FOR_EVER, [SESSIONS]: 30 });
  await screen.findByText(/^Takes effect .*Until then nothing is deleted$/);
});

test('a longer period, and for ever, are saved without a question', async () => {
  await server.admin.patch(PATH, { [SESSIONS]: 50, LOGIN_LOG_KEEP_DAYS: 5 });
  await openConsole('/settings?activeTab=Clean');
  await userEvent.click((await field(SESSIONS)).forEver);
  await userEvent.type((await field('LOGIN_LOG_KEEP_DAYS')).days, '0');
  await pressSave();
  await stored({ ...FOR_EVER, LOGIN_LOG_KEEP_DAYS: 50 });
});

test('on a core the question has what its lists can count', async () => {
  const seen = tapRequests((request, send) =>
    request.url.includes('/settings/public/')
      ? send(request).then(async (answer) =>
          Response.json({ data: { ...(await answer.json()).data, GATEHOUSE: undefined } }),
        )
      : undefined,
  );
  await openConsole('/settings?activeTab=Clean');
  for (const name of ['TASK_LOG_KEEP_DAYS', 'FTP_LOG_KEEP_DAYS', SESSIONS])
    await userEvent.type((await field(name)).days, '30');
  await pressSave();
  const question = await screen.findByRole('alertdialog');
  expect(question).toHaveTextContent('Job logs, after 30 daysThis server cannot say');
  expect(question).toHaveTextContent('File transfer log, after 30 daysEntries in the operation log: 1');
  expect(question).toHaveTextContent('Sessions, after 30 daysSessions: 1');
  expect(JSON.stringify(seen)).not.toContain('/gatehouse/');
});
