import Papa from 'papaparse';
import { server } from '@testing/console';
import { startTransfer } from '@testing/transfer';

const encode = (text: string) => Buffer.from(text).toString('base64');

const record = (output: string, extra) =>
  server.asSystem((context) => context.records('commands').insert({ input: 'uptime', output, ...extra }));

test("an export from a core decodes output that is a text's base64, and leaves all other as it is", async () => {
  const place = await (await startTransfer()).inNewOrganisation();
  const plain = ['root', 'test', '1234', 'total 0', 'AAAA'];
  for (const output of [encode('已运行 3 天\r\nok'), ...plain]) record(output, { org_id: place.id });
  const file = await place.exported('commands', { asCore: true, only: ['output'] });
  const { data } = Papa.parse<any>(file.toString(), { header: true, skipEmptyLines: true });
  expect(data.map(({ Output }) => Output).sort()).toEqual([...plain, '已运行 3 天\r\nok'].sort());
});
