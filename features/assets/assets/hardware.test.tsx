import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newAsset } from '@testing/server';
import { startTransfer } from '@testing/transfer';

test.each(['Cores per CPU', 'Logical CPUs'])('a number of CPUs is not sent alone, but is with %s', async (other) => {
  const { id } = await server.admin.post('/assets/assets/', newAsset(other));
  const seen = tapRequests();
  await openConsole(`/assets/assets/detail/${id}/update`);
  await userEvent.type(await screen.findByLabelText('CPUs'), '2');
  await userEvent.click(screen.getByRole('button', { name: 'Save' }));
  expect(screen.getByLabelText('Cores per CPU')).toHaveAccessibleDescription(/required.*or the logical CPUs/);
  expect(seen.filter(({ method }) => method === 'PUT')).toEqual([]);
  await userEvent.type(screen.getByLabelText(other), '4');
  await userEvent.click(screen.getByRole('button', { name: 'Save' }));
  await screen.findAllByText(`Saved ${other}`);
});

test('an import into a core refuses a row that would leave a number of CPUs alone, and no other', async () => {
  const place = await (await startTransfer()).inNewOrganisation();
  await place.api.post('/assets/assets/', [
    newAsset('bare'),
    newAsset('cored', { cpu_cores: 4 }),
    newAsset('untouched', { cpu_count: 2 }),
  ]);
  const lines = ['new,2,', 'whole,2,8', 'bare,2,', 'cored,2,', 'untouched,2,'].map((line) => `${line},192.0.2.1,Linux`);
  const file = ['hostname,cpu_count,cpu_vcpus,ip,platform', ...lines].join('\n');
  const { rows } = await place.preview('assets', file, { mode: 'both', asCore: true, keepsBlanks: true });
  expect(rows.map(({ plan }) => plan.outcome)).toEqual(['wrong', 'create', 'wrong', 'change', 'same']);
  expect(rows[0].plan.problems).toEqual({ cpu_count: expect.stringContaining('cores per CPU or the logical CPUs') });
});
