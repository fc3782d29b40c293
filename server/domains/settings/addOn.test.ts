import { type Caller, createTestServer, type TestServer } from '@testing/server';

const PNG = Buffer.from('\x89PNG\r\n\x1a\n and the rest', 'latin1');

let server: TestServer;
let admin: Caller;
beforeEach(async () => ({ admin } = server = await createTestServer()));

async function upload(method: string, path: string, parts: Record<string, string | Buffer>) {
  const form = new FormData();
  for (const [name, part] of Object.entries(parts))
    form.set(name, typeof part === 'string' ? part : new File([new Uint8Array(part)], 'chosen.png'));
  const encoded = new Response(form);
  const sender = admin.with({ 'content-type': encoded.headers.get('content-type') });
  return (await sender.send(method, path, Buffer.from(await encoded.arrayBuffer()))).body;
}

const shown = async () => (await server.anonymous.get('/settings/public/')).data;
const importLicence = (content: string) => upload('POST', '/xpack/license/import', { file: Buffer.from(content) });
const brand = (parts) => upload('PUT', '/xpack/interface/setting', parts);

test('an imported licence unlocks the community edition to the end of its last day', async () => {
  server.services.edition = 'community';
  expect((await shown()).XPACK_LICENSE_IS_VALID).toBe(false);
  const licence = {
    corporation: 'Example',
    date_expired: new Date(Date.now() + 60_000).toISOString().slice(0, 10),
    asset_count: 50,
  };
  expect((await importLicence(`\uFEFF${JSON.stringify(licence)}`)).status).toBe(true);
  expect(await admin.get('/xpack/license/detail')).toMatchObject(licence);
  expect((await shown()).XPACK_LICENSE_IS_VALID).toBe(true);
  server.advanceClock(86_500_000);
  expect((await shown()).XPACK_LICENSE_IS_VALID).toBe(false);
});

test('a bad licence changes nothing, and removing an expired one brings the built-in one back', async () => {
  expect(await importLicence('not JSON')).toMatchObject({ status: false, msg: expect.stringContaining('JSON file') });
  expect((await importLicence('{"corporation": "Example", "date_expired": "2030-02-31"}')).msg).toMatch(
    /^date_expired/,
  );
  expect((await shown()).GATEHOUSE.capabilities).not.toContain('removableLicence');
  await importLicence('{"corporation": "Example", "date_expired": "2020-01-01"}');
  expect((await shown()).XPACK_LICENSE_IS_VALID).toBe(false);
  await admin.delete('/gatehouse/licence/');
  expect((await shown()).XPACK_LICENSE_IS_VALID).toBe(true);
  expect(await admin.get('/audits/operate-logs/?resource=licence')).toHaveLength(2);
});

test('branding reaches the console and the sign-in page at once, keeps what was not sent, and can be restored', async () => {
  const before = await shown();
  await brand({ login_title: '<b>Example</b>', login_image: PNG, favicon: PNG });
  const first = (await shown()).LOGO_URLS;
  await brand({ favicon: Buffer.from('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>') });
  const { LOGIN_TITLE, LOGO_URLS } = await shown();
  expect([LOGIN_TITLE, LOGO_URLS.login_image, LOGO_URLS.logo_index]).toEqual(['<b>Example</b>', first.login_image, '']);
  expect((await server.anonymous.send('GET', LOGO_URLS.favicon)).headers).toMatchObject({
    'content-type': 'image/svg+xml',
    'content-security-policy': expect.stringMatching(/default-src 'none'.*sandbox/),
  });
  expect((await server.anonymous.send('GET', first.favicon)).status).toBe(404);
  const page = await server.anonymous.get('/core/auth/login/');
  expect(page).toContain(first.login_image);
  expect(page).toContain('&#60;b&#62;Example');
  await admin.get('/xpack/interface/restore');
  expect(await shown()).toEqual(before);
});

test('a file that is no image, or too large, is refused and nothing is saved', async () => {
  const before = await shown();
  const parts = {
    login_title: 'New',
    favicon: Buffer.from('<html></html>'),
    logo_index: Buffer.concat([PNG], 3_000_000),
  };
  expect(await brand(parts)).toEqual({
    favicon: [expect.stringContaining('PNG')],
    logo_index: [expect.stringContaining('2 MB')],
  });
  expect(await shown()).toEqual(before);
});

test('one picture can be cleared, and the others stay', async () => {
  await brand({ favicon: PNG, logo_index: PNG });
  const before = (await shown()).LOGO_URLS;
  await brand({ favicon: '' });
  expect((await shown()).LOGO_URLS).toEqual({ ...before, favicon: '' });
  expect(before.favicon).not.toBe('');
});
