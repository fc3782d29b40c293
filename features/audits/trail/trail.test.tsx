import { appendFileSync, rmSync } from 'node:fs';
import { latestCheckpointIn } from '@server/domains/trail/checkpoints';
import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { addRecorded } from '@testing/recordings';
import { openConsole } from '@testing/screens';
import { click, find, palette, see } from '@testing/user';
import { savedBy } from '@testing/windows';

jest.mock('@xterm/xterm/css/xterm.css', () => '');

let session: { id: string; file: string };
beforeAll(() => {
  // xterm asks for one to measure its font, and does without.
  HTMLCanvasElement.prototype.getContext = () => null;
  session = addRecorded(server, [[1, 'hello']]);
});

const openReplay = () => openConsole(`/../luna/replay/${session.id}`, 'admin');

test('an honest trail is verified from the palette, gives a checkpoint, and its recording is intact', async () => {
  await openConsole('/audits/trail', 'admin');
  await see('Not verified yet');
  await palette('Verify now');
  await see('Intact');
  await see('Last verified');
  expect(latestCheckpointIn(await savedBy(() => click('button', 'Download a checkpoint'))).position).toBeGreaterThan(1);
  await openReplay();
  await see('This recording is intact');
  await find('timer');
});

test('an altered recording is named, and plays under a warning', async () => {
  appendFileSync(session.file, '[2,"o","forged"]\n');
  await openConsole('/audits/trail', 'admin');
  await click('button', 'Verify now');
  await see(new RegExp(`Changed: recordings, ${session.id}`));
  await openReplay();
  await find('timer');
  await find('alert', /This recording was altered after it was made/);
  rmSync(session.file);
  await openReplay();
  await find('alert', /This recording was removed/);
});

test("an organisation's auditor sees the verdict alone", async () => {
  await addPerson('auditor', { org_roles: ['Auditor'] });
  await openConsole('/audits/trail', 'auditor');
  await see(/A system admin or system auditor can see what/);
  expect(document.body).not.toHaveTextContent(session.id);
});
