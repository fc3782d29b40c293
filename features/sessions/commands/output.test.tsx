import { fireEvent, screen, waitFor } from '@testing-library/react';
import Papa from 'papaparse';
import { poseAsCore } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { startTransfer } from '@testing/transfer';

const encode = (text: string) => Buffer.from(text).toString('base64');

const record = (output: string, extra = {}) =>
  server.asSystem((context) => context.records('commands').insert({ input: 'uptime', output, ...extra }));

test("an export from a core decodes output that is a text's base64, and leaves all other as it is", async () => {
  const place = await (await startTransfer()).inNewOrganisation();
  const plain = ['root', 'test', '1234', 'total 0', 'AAAA'];
  for (const output of [encode('已运行 3 天\r\nok'), ...plain]) record(output, { org_id: place.id });
  const file = await place.exported('commands', { asCore: true, only: ['output'] });
  const { data } = Papa.parse<any>(file.toString(), { header: true, skipEmptyLines: true });
  expect(data.map(({ Output }) => Output).sort()).toEqual([...plain, '已运行 3 天\r\nok'].sort());
});

describe('the transcript', () => {
  const stored = encode('up 3 days');
  beforeAll(() => record(stored));

  test.each([
    ['a core', poseAsCore, 'up 3 days', 1],
    ['the embedded server', tapRequests, stored, 0],
  ])('from %s', async (_, tap, shown, notes) => {
    tap();
    await openConsole('/terminal/commands');
    await screen.findByText('uptime');
    fireEvent.click(screen.getByRole('button', { name: 'Details of uptime' }));
    await waitFor(() => expect(screen.getByText('uptime').closest('[role=row]')).toHaveTextContent(`$ uptime ${shown}`));
    expect(screen.queryAllByText(`Decoded from base64. The server holds: ${stored}`)).toHaveLength(notes);
  });
});
