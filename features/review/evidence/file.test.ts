import { createHash } from 'node:crypto';
import { DAY, snapshot, grant, host, NOW, person } from '@testing/snapshots';
import { compareEvidence, readEvidence, writeEvidence } from './file';

const about = { organisation: { id: 'org', name: '研发, "north"' }, zone: 'Asia/Shanghai' };

async function fileOf(parts = {}) {
  const written = await writeEvidence(snapshot(parts), about, async () => {});
  return { seal: written.seal, text: Buffer.concat(written.parts).toString() };
}
const read = (text: string) => readEvidence(Uint8Array.from(Buffer.from(text)));

test('the file states what it is, and its last line is the SHA-256 of the rest', async () => {
  const { seal, text } = await fileOf({
    grants: [grant('live'), grant('over', { ends: NOW - DAY, systemUsers: ['own'] })],
  });
  const checksum = createHash('sha256')
    .update(text.replace(/SHA-256,.*\n$/, ''))
    .digest('hex');
  expect(seal).toEqual({ ...about, time: '2030-01-02T20:00:00+08:00', rowCount: 1, checksum });
  expect(read(text)).toEqual({
    ...seal,
    rows: [
      expect.objectContaining({ username: 'ann', target: 'web', system_user: 'deploy', ends: '2030-04-12T12:00:00Z' }),
    ],
  });
});

test.each(['=1+1', "'quoted", 'a;=1', 'two\nlines', 'Rows'])('the name %j stays text, and reads back', async (name) => {
  const { text } = await fileOf({ people: [person('ann', { name, username: name })] });
  expect(text).not.toMatch(/(^|,)"?=/m);
  expect(read(text).rows).toEqual([expect.objectContaining({ name, username: name })]);
});

test('an edited, shortened or foreign file is refused', async () => {
  const { text } = await fileOf();
  for (const altered of [text.replace('ann', 'bob'), text.replace('2030-01', '2029-01'), text.slice(0, -80)])
    expect(() => read(altered)).toThrow('altered');
  for (const foreign of ['', 'name,ip\nweb,192.0.2.1\n']) expect(() => read(foreign)).toThrow('foreign');
});

test('rows are written in batches, with a pause that can call the work off', async () => {
  const targets = Array.from({ length: 5001 }, (_, index) => host(`web-${index}`));
  const whole = snapshot({ targets, grants: [grant('rule', { nodes: ['1'] })] });
  expect((await writeEvidence(whole, about, async () => {})).seal.rowCount).toBe(5001);
  await expect(writeEvidence(whole, about, () => Promise.reject(new Error('Stopped')))).rejects.toThrow('Stopped');
});

test('a comparison finds what came, went and changed, and takes no rename for a change', async () => {
  const targets = ['web', 'db', 'cache', 'mail'].map((id) => host(id));
  const earlier = await fileOf({
    targets,
    grants: [grant('a', { targets: ['web', 'db'] }), grant('b', { targets: ['mail'] })],
  });
  const later = await fileOf({
    targets,
    people: [person('ann', { name: 'Renamed' })],
    grants: [grant('a', { targets: ['web', 'cache'] }), grant('b', { targets: ['mail'], actions: 0b11 })],
  });
  const differences = compareEvidence(read(earlier.text), read(later.text));
  expect(differences.map(({ change, row, was }) => [change, row.target, was])).toEqual([
    ['added', 'cache', []],
    ['changed', 'mail', [{ column: 'actions', value: 'connect' }]],
    ['removed', 'db', []],
  ]);
});
