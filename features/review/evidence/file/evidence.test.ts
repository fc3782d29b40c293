import { Blob } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { judgeAccess } from '@contract/access/verdict';
import { reviewedActionsOf } from '@contract/access/grants';
import { compareNames, holdsText, sortedByName } from '@contract/text/names';
import { FORMS } from '@spreadsheets/evidence/head';
import { scopeIn } from '@spreadsheets/evidence/scope';
import { EvidenceWriter } from '@spreadsheets/evidence/write';
import { DAY, snapshot, grant, host, NOW, person } from '@testing/snapshots';
import { randomSnapshots } from '@testing/randomSnapshots';
import { inCommonScope } from './commonScope';
import { Differences } from './differences';
import { readEvidence } from './read';

const about = { organisation: { id: 'org', name: '研发, "north"' }, zone: 'Asia/Shanghai' };
const SEEDS = Array.from({ length: 25 }, (_, index) => index + 1);
const SCOPES = [{}, { node: 'n1:1' }, { group: 'g0' }, { user: 'p1' }, { node: 'n1:1', group: 'g1' }];

function write(whole, form, ids = {}) {
  const writer = new EvidenceWriter(whole, { ...about, scope: scopeIn(whole, ids) });
  const size = writer.sizeOf(form);
  const parts = [];
  for (const steps = writer.parts(form); ;) {
    const { done, value } = steps.next();
    if (done) return { size, parts, seal: value, text: Buffer.concat(parts).toString() };
    parts.push(value);
  }
}

async function read(content, pieceBytes?) {
  for (const steps = readEvidence(new Blob([content]), pieceBytes); ;) {
    const { done, value } = await steps.next();
    if (done) return value;
  }
}

async function compare(first, second, pieceBytes?) {
  const common = inCommonScope(await read(first, pieceBytes), await read(second, pieceBytes));
  return common && new Differences(common.earlier, common.later);
}

const ALL = { offset: 0, limit: Infinity };

function lastUse({ lastUses = [] }, who, what) {
  const times = lastUses.filter(({ user, target }) => user === who.id && target === what.id).map(({ time }) => time);
  return times.length > 0 ? new Date(Math.max(...times)).toISOString().replace('.000', '') : '';
}

/** The plain expansion: every pair is judged by itself. */
function expand(whole, { node, group, user } = {}) {
  const top = node?.slice(1);
  const people = whole.people.filter(({ id, groups }) => (!user || id === user) && (!group || groups.includes(group)));
  const targets = whole.targets.filter(({ nodes }) => !node || nodes.some((key) => `${key}:`.startsWith(`${top}:`)));
  return sortedByName(people, ({ name }) => name).flatMap((who) =>
    sortedByName(targets, ({ name }) => name).flatMap((what) =>
      judgeAccess(who, what, whole).logins.map(({ systemUser, actions, ends, approval, approvalsByName, grants }) => ({
        username: who.username,
        name: who.name,
        kind: what.kind,
        target: what.name,
        address: what.address,
        system_user: systemUser.name,
        actions: reviewedActionsOf(actions).join(' '),
        ends: new Date(ends).toISOString().replace(/\.\d+Z/, 'Z'),
        approval:
          approval?.name ??
          approvalsByName.map((rule) => `${rule.name} (${rule.systemUsernames.join(' ')})`).join(' | '),
        rules: grants
          .map(({ name }) => name)
          .sort(compareNames)
          .join(' | '),
        user_id: who.id,
        target_id: what.id,
        system_user_id: systemUser.id,
        mfa: who.mfa ?? '',
        last_used: lastUse(whole, who, what),
      })),
    ),
  );
}

const keyOf = (row) => `${row.user_id} ${row.target_id} ${row.system_user_id}`;

function plainDifferences(earlier, later) {
  const remaining = new Map(earlier.map((row) => [keyOf(row), row]));
  const found = later.flatMap((row) => {
    const old = remaining.get(keyOf(row));
    remaining.delete(keyOf(row));
    if (!old) return `added ${keyOf(row)} ${row.rules} `;
    const was = ['actions', 'ends', 'approval', 'rules'].filter((column) => old[column] !== row[column]);
    return was.length > 0
      ? `changed ${keyOf(row)} ${row.rules} ${was.map((column) => `${column}=${old[column]}`)}`
      : [];
  });
  return [...found, ...[...remaining.values()].map((row) => `removed ${keyOf(row)} ${row.rules} `)].sort();
}

const worded = ({ change, person: who, target, terms, was }) =>
  `${change} ${who.id} ${target.id} ${terms.systemUserId} ${terms.rules} ${was.map(({ column, value }) => `${column}=${value}`)}`;

const cellsOf = (text) => Papa.parse(text, { delimiter: ',', newline: '\n', skipEmptyLines: true }).data;

function rowsIn(text) {
  const lines = cellsOf(text).map((line) => line.map((cell) => cell.replace(/^'/, '')));
  const [columns, ...rows] = lines.slice(lines[0][1] === '1' ? 4 : 8, -2);
  return rows.map((cells) => Object.fromEntries(columns.map((column, index) => [column, cells[index]])));
}

describe('on random organisations', () => {
  test('the rows are the plain expansion, and the size of either form is known to the byte', () => {
    const seen = SEEDS.flatMap((seed) => {
      const { earlier } = randomSnapshots(seed);
      const ids = SCOPES[seed % SCOPES.length];
      const expected = expand(earlier, ids);
      expect(rowsIn(write(earlier, 'rows', ids).text)).toEqual(expected);
      for (const form of FORMS) {
        const { size, text } = write(earlier, form, ids);
        expect(size).toEqual({ rowCount: expected.length, bytes: Buffer.byteLength(text) });
        expect(
          cellsOf(text)
            .flat()
            .filter((cell) => /^[=+\-@\t\r]/.test(cell)),
        ).toEqual([]);
      }
      return expected;
    });
    const approvals = seen.map(({ approval }) => (approval.endsWith(')') ? 'by name' : approval ? 'always' : 'none'));
    expect(new Set(approvals).size).toBe(3);
    expect(seen.length).toBeGreaterThan(1000);
  });

  test('any two forms differ as their plain expansions do, wherever the reading cuts them', async () => {
    const changes = new Set();
    for (const seed of SEEDS) {
      const { earlier, later } = randomSnapshots(seed);
      const ids = SCOPES[seed % 3];
      const expected = plainDifferences(expand(earlier, ids), expand(later, ids));
      for (const [one, other] of FORMS.flatMap((form) => FORMS.map((second) => [form, second]))) {
        const found = await compare(write(later, one, ids).text, write(earlier, other, ids).text, 500 + seed * 37);
        expect(found.page(ALL).results.map(worded).sort()).toEqual(expected);
        for (const [change, count] of Object.entries(found.counts))
          expect(count).toBe(expected.filter((line) => line.startsWith(change)).length);
      }
      for (const line of expected) changes.add(line.split(' ')[0]);
      const same = await compare(write(earlier, 'compact', ids).text, write(earlier, 'rows', ids).text);
      expect(same.page(ALL)).toEqual({ count: 0, results: [] });
    }
    expect(changes.size).toBe(3);
  });

  test('pages, the search and the kinds pick from the whole list of differences', async () => {
    for (const seed of SEEDS.slice(0, 5)) {
      const { earlier, later } = randomSnapshots(seed);
      const found = await compare(write(earlier, 'compact').text, write(later, 'compact').text);
      const whole = found.page(ALL).results;
      expect(whole.length).toBeGreaterThan(7);
      for (const query of [{}, { search: 'H1' }, { search: 'p2' }, { search: 'r3', kinds: ['added', 'changed'] }]) {
        const expected = whole.filter(
          ({ change, person: { id, name }, target, terms }) =>
            (query.kinds?.includes(change) ?? true) &&
            holdsText([id, name, target.name, ...Object.values(terms)].join('\n'), query.search ?? ''),
        );
        for (let offset = 0; offset <= expected.length; offset += 7) {
          const results = expected.slice(offset, offset + 7);
          expect(found.page({ ...query, offset, limit: 7 })).toEqual({ count: expected.length, results });
        }
      }
    }
  });

  test('a narrowed file is compared with the same part of a wider one, or not at all', async () => {
    const { earlier, later } = randomSnapshots(3);
    for (const ids of SCOPES.slice(1)) {
      const part = write(earlier, 'rows', ids).text;
      const expected = plainDifferences(expand(earlier, ids), expand(later, ids));
      const differences = async (form) => (await compare(part, write(later, form).text))?.page(ALL).results.map(worded);
      expect(expected).not.toEqual([]);
      expect((await differences('compact')).sort()).toEqual(expected);
      expect((await differences('rows'))?.sort()).toEqual(ids.user && expected);
    }
    const ofGroup = (group) => write(earlier, 'compact', { group }).text;
    expect(await compare(ofGroup('g0'), ofGroup('g1'))).toBeUndefined();
  });
});

test.each(FORMS)('the %s form states what it is, and its last line is the SHA-256 of the rest', async (form) => {
  const whole = snapshot({ grants: [grant('live'), grant('over', { ends: NOW - DAY, systemUsers: ['own'] })] });
  const { seal, text } = write(whole, form, { user: 'ann' });
  const checksum = createHash('sha256')
    .update(text.replace(/SHA-256,.*\n$/, ''))
    .digest('hex');
  const scope = { user: { id: 'ann', name: 'ann(ann)' } };
  expect(seal).toEqual({ ...about, form, scope, time: '2030-01-02T20:00:00+08:00', rowCount: 1, checksum });
  expect((await read(text)).seal).toEqual(seal);
  expect(text).not.toContain('over');
});

test.each(['=1+1', "'quoted", 'a;=1', 'two\nlines', 'Rows', '#user'])(
  'the name %j stays text, and reads back',
  async (name) => {
    for (const form of FORMS) {
      const { text } = write(snapshot({ people: [person('ann', { name, username: name })] }), form);
      expect(text).not.toMatch(/(^|,)("?|a;)=/m);
      const found = await compare(write(snapshot({ grants: [] }), form).text, text, 3);
      expect(found.page(ALL).results).toMatchObject([{ person: { name, username: name } }]);
    }
  },
);

test.each(FORMS)('an edited, shortened, later or foreign file is refused (%s)', async (form) => {
  const { text } = write(snapshot(), form);
  for (const altered of [text.replace('ann', 'bob'), text.replace('2030-01', '2029-01'), text.slice(0, -80)])
    await expect(read(altered)).rejects.toThrow('altered');
  const body = text.replace(/evidence,\d/, 'evidence,3').replace(/SHA-256,.*\n$/, '');
  const later = `${body}SHA-256,${createHash('sha256').update(body).digest('hex')}\n`;
  for (const foreign of ['', 'name,ip\nweb,192.0.2.1\n', later]) await expect(read(foreign)).rejects.toThrow('foreign');
});

test('a comparison finds what came, went and changed, and takes no rename for a change', async () => {
  const targets = ['web', 'db', 'cache', 'mail'].map((id) => host(id));
  const earlier = snapshot({
    targets,
    grants: [grant('a', { targets: ['web', 'db'] }), grant('b', { targets: ['mail'] })],
  });
  const later = snapshot({
    targets,
    people: [person('ann', { name: 'Renamed' })],
    grants: [grant('a', { targets: ['web', 'cache'] }), grant('b', { targets: ['mail'], actions: 0b11 })],
  });
  const { results } = (await compare(write(earlier, 'rows').text, write(later, 'compact').text)).page(ALL);
  expect(results.map(({ change, target, was }) => [change, target.name, was])).toEqual([
    ['added', 'cache', []],
    ['removed', 'db', []],
    ['changed', 'mail', [{ column: 'actions', value: 'connect' }]],
  ]);
});

// The compact file is judged as it is read, so this also fails if a change to the rules would rewrite the past.
test('the kept files of versions 1 and 2, made of one organisation, still say the same', async () => {
  const [rows, compact] = [1, 2].map((version) => gunzipSync(readFileSync(`testing/evidence/${version}.csv.gz`)));
  expect((await read(rows)).seal.rowCount).toBeGreaterThan(50);
  expect((await compare(rows, compact)).page(ALL).count).toBe(0);
  const anew = write((await read(compact)).snapshot, 'rows').text;
  expect(rowsIn(anew)).toEqual(rowsIn(rows.toString()).map((row) => ({ ...row, mfa: '', last_used: '' })));
});

test('four million rows are a small file, are compared, and are written a part at a time', async () => {
  const people = Array.from({ length: 2000 }, (_, index) => person(`p${index}`, { groups: ['all'] }));
  const before = snapshot({
    people,
    targets: Array.from({ length: 2000 }, (_, index) => host(`h${index}`, { nodes: ['1'] })),
    groups: [{ id: 'all', name: 'all' }],
    nodes: [{ id: 'root', key: '1', path: '/root' }],
    grants: [],
  });
  const after = { ...before, grants: [grant('everything', { groups: ['all'], nodes: ['1'] })] };
  const { size, text } = write(after, 'compact');
  expect(size.rowCount).toBe(4_000_000);
  expect(size.bytes).toBeLessThan(300_000);
  const { count, results } = (await compare(write(before, 'compact').text, text)).page({ offset: 3_999_999, limit: 9 });
  expect(count).toBe(4_000_000);
  expect(results).toMatchObject([{ person: { id: 'p1999' }, target: { id: 'h1999' } }]);
  const [, firstRows] = new EvidenceWriter(after, { ...about, scope: {} }).parts('rows');
  expect(firstRows.length).toBeLessThan(1_100_000);
});

test('use and MFA are in both forms, and a change in them alone is no change of access', async () => {
  const before = snapshot({
    people: [person('ann')],
    targets: [host('web')],
    grants: [grant('all', { users: ['ann'], targets: ['web'] })],
  });
  const lastUses = [{ user: 'ann', target: 'web', time: NOW }];
  const after = { ...before, people: [person('ann', { mfa: 'on' })], lastUses };
  const used = new Date(NOW).toISOString();
  expect(write(after, 'rows').text).toContain(`,on,${used.replace('.000', '')}\n`);
  expect(write(after, 'compact').text).toMatch(new RegExp(`^user,ann,.*,on$[^]*^last_use,ann,web,${used}$`, 'm'));
  for (const form of FORMS) {
    const found = await compare(write(before, 'compact').text, write(after, form).text);
    expect(found.counts).toEqual({ added: 0, removed: 0, changed: 0 });
  }
});
