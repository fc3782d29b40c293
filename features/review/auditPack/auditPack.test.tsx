import { unpack } from '@testing/packs';
import { tapRequests } from '@testing/console';
import { newOrganisation } from '@testing/screens';
import { click, input, palette, pick, see, until } from '@testing/user';
import { bytesSavedBy } from '@testing/windows';
import { newUser } from '@testing/server';
import { readEvidence } from '../evidence/file/read';

test('a pack about somebody who has left is saved from the palette, in the chosen language', async () => {
  const { api, open } = await newOrganisation();
  const { id } = await api.post('/users/users/', newUser('leaver'));
  await api.delete(`/users/users/${id}/`);
  await open('/review/audit-pack');
  await pick(await input('user'), 'leaver');
  await click('radio', '简体中文');
  await see(/leaver\(leaver\).*Rows in all logs: [1-9]\./);
  const files = await unpack(await bytesSavedBy(() => palette('Export the audit pack')));
  expect(JSON.parse(files['manifest.json']).people).toEqual([{ id, name: 'leaver(leaver)' }]);
  expect(files['summary.html']).toContain('审计包');
  const reading = readEvidence(new Blob([files['access-evidence.csv']]));
  let step = await reading.next();
  while (!step.done) step = await reading.next();
  expect(step.value.seal).toMatchObject({ form: 'compact', scope: { users: { id } } });
  await see(/gatehouse verify audit-pack_\S+ --fingerprint SHA256:/);
});

test('stopping ends the request and saves nothing', async () => {
  const { open } = await newOrganisation();
  let signal: AbortSignal;
  tapRequests((request) => {
    if (!request.url.includes('/audit-pack/?')) return undefined;
    signal = request.signal;
    return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  });
  await open('/review/audit-pack');
  await see('Rows in all logs');
  await click('button', /Export the audit pack/);
  await see('checking the audit trail');
  await until(() => expect(signal).toBeDefined());
  await click('button', 'Stop');
  await until(() => expect(signal.aborted).toBe(true));
  await see('Export the audit pack');
  expect(document.body).not.toHaveTextContent('Exported');
});
