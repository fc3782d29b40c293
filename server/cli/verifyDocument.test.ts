import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestServer } from '@testing/server';
import { readSignedDocument, signDocument } from '../domains/trail/documents';
import { fingerprintOf, signingKeyOf } from '../domains/trail/signing';
import { asSystem } from '../engine/work/system';
import { isDocument, verifyDocument } from './verifyDocument';

const folder = mkdtempSync(join(tmpdir(), 'gatehouse-document-'));
const file = join(folder, 'report.json');
let signed: string;
let fingerprint: string;

beforeAll(async () => {
  const server = await createTestServer();
  const draft = { kind: 'sample', title: '张伟\u001b[2J', summary: ['Removed: 2'], content: { key: 'x', removed: 2 } };
  signed = asSystem(server.services, (context) => signDocument(context, draft));
  fingerprint = fingerprintOf(signingKeyOf(server.services.vault).publicKey);
  await server.close();
});
afterAll(() => rmSync(folder, { recursive: true }));

test('a signed document is plain JSON, and verifying names its key', async () => {
  writeFileSync(file, signed);
  expect(JSON.parse(signed).content).toEqual({ key: 'x', removed: 2 });
  expect([await isDocument(file), await isDocument(folder)]).toEqual([true, false]);
  const { text, isIntact } = verifyDocument(file, fingerprint);
  expect(isIntact).toBe(true);
  expect(text).toContain('as it was signed: 张伟?[2J\n  Removed: 2');
  expect(text).toContain(`Signing key: ${fingerprint}`);
  expect(verifyDocument(file, `SHA256:${'A'.repeat(43)}`).isIntact).toBe(false);
});

test('a change to any character is found', () => {
  for (let place = 0; place < signed.length; place += 1) {
    const other = String.fromCharCode(signed.charCodeAt(place) + 1);
    expect(() => readSignedDocument(signed.slice(0, place) + other + signed.slice(place + 1))).toThrow();
  }
  writeFileSync(file, JSON.stringify(JSON.parse(signed)));
  expect(() => verifyDocument(file)).toThrow('saved again in another layout');
});
