import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { connect as openSocket } from 'node:net';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import WebSocket from 'ws';
import { contentSecurityPolicy } from '@server/http/securityHeaders';
import { freePort } from '@testing/ports';
import { eventually, newAsset } from '@testing/server';
import { type Api, connect, PASSWORD, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';
import browserTests from '../playwright.config';

const ROOT = join(__dirname, '..');

let gatehouse: Awaited<ReturnType<typeof startGatehouse>>;
let api: Api;
let browser: Browser;
const stoppers: (() => Promise<unknown>)[] = [];

beforeAll(async () => {
  gatehouse = await startGatehouse(['--data', temporaryFolder(), '--trust-proxy', '127.0.0.1']);
  api = await connect(gatehouse.url);
  await api.post('/assets/assets/', newAsset('behind-nginx'));
  browser = await chromium.launch(browserTests.use.launchOptions);
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => Promise.all([browser?.close(), gatehouse?.stop(), ...stoppers.map((stop) => stop())]));

/** A shipped file with only its paths and ports changed. */
function shipped(name: string, replacements: Record<string, string>) {
  return Object.entries(replacements).reduce(
    (text, [old, replacement]) => (expect(text).toContain(old), text.replaceAll(old, replacement)),
    readFileSync(join(ROOT, 'deploy', name), 'utf8'),
  );
}

async function startNginx(folder: string, port: number, servers: string) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const types = 'types { text/html html; text/javascript js; image/svg+xml svg; }';
  const settings = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${types} ${temporary.join(' ')} ${servers} }`;
  writeFileSync(join(folder, 'nginx.conf'), settings);
  const flags = ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'];
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  execFileSync('nginx', [...flags, '-t', '-q'], { env });
  const nginx = spawn('nginx', flags, { env });
  stoppers.push(() => (nginx.kill(), once(nginx, 'close')));
  await eventually(() => once(openSocket(port, '127.0.0.1').end(), 'close'));
}

/** Signs in, reads a list and makes a record. Returns whatever the browser complained of. */
async function useConsole(page: Page, origin: string, group: string) {
  const problems: string[] = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto(`${origin}/ui/assets/assets`);
  await page.locator('[name=username]').fill('admin');
  await page.locator('[name=password]').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'behind-nginx' }).waitFor();
  await page.goto(`${origin}/ui/users/groups/create`);
  await page.locator('[data-field=name] input').fill(group);
  await page.keyboard.press('ControlOrMeta+Enter');
  await eventually(async () => expect(await api.get(`/users/groups/?name=${group}`)).toHaveLength(1));
  return problems;
}

test('behind the TLS proxy the console works, cookies are Secure, sockets open and the client is known', async () => {
  const folder = temporaryFolder();
  const port = await freePort();
  const certificate =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem';
  execFileSync('openssl', certificate.split(' '), { cwd: folder, stdio: 'ignore' });
  const ca = readFileSync(join(folder, 'certificate.pem'));
  const places = {
    'listen 443': `listen 127.0.0.1:${port}`,
    '/etc/ssl/gatehouse': folder,
    'http://127.0.0.1:8080': gatehouse.url,
  };
  await startNginx(folder, port, shipped('nginx-proxy.conf', places));
  const origin = `https://127.0.0.1:${port}`;

  const context = await browser.newContext({ ignoreHTTPSErrors: true, locale: 'en-US' });
  expect(await useConsole(await context.newPage(), origin, 'through-tls')).toEqual([]);
  const cookies = await context.cookies();
  expect(cookies.find(({ name }) => name === 'sessionid')).toMatchObject({ secure: true, httpOnly: true });

  const [asset] = await api.get('/assets/assets/');
  const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
  const me = await api.get('/users/profile/');
  const login = await api.post('/assets/system-users/', { name: 'manual', username: 'deploy', login_mode: 'manual' });
  await api.post('/perms/asset-permissions/', {
    name: 'own',
    users: [me.id],
    assets: [asset.id],
    system_users: [login.id],
  });
  const socket = new WebSocket(`wss://127.0.0.1:${port}/api/v1/gatehouse/terminal/assets/${asset.id}/shell/`, {
    ca,
    origin,
    headers: { cookie },
  });
  await once(socket, 'open');
  socket.close();

  // Larger than nginx takes by default, from another address, and claiming a third.
  const headers = {
    authorization: `Bearer ${api.token}`,
    'content-type': 'application/json',
    'x-forwarded-for': '192.0.2.66',
  };
  const write = request(`${origin}/api/v1/users/groups/`, { method: 'POST', ca, headers, localAddress: '127.0.0.9' });
  const [answer] = await once(write.end(JSON.stringify({ name: 'large', padding: 'x'.repeat(2_000_000) })), 'response');
  expect(answer.resume().statusCode).toBe(201);
  expect(await api.get('/audits/operate-logs/?resource=large')).toMatchObject([{ remote_addr: '127.0.0.9' }]);
});

test("the static build runs from a core's nginx under the strict policy, and calls nothing that only the embedded server has", async () => {
  const folder = temporaryFolder();
  const port = await freePort();
  cpSync(join(ROOT, 'dist/console'), join(folder, 'ui'), { recursive: true });
  // The embedded server stands in for the core, and gets the paths that a core's nginx passes on.
  const core = `location ~ ^/(api|core|ws)/ { proxy_pass ${gatehouse.url}; proxy_set_header Host $http_host;
    proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection; }`;
  await startNginx(
    folder,
    port,
    `server { listen 127.0.0.1:${port}; ${shipped('nginx-static.conf', { '/opt/gatehouse': folder, '__CORE_ZONE__ ""': '__CORE_ZONE__ "Europe/Berlin"' })} ${core} }`,
  );
  const origin = `http://127.0.0.1:${port}`;
  const tab = await browser.newPage({ locale: 'en-US' });
  const asked: string[] = [];
  tab.on('request', (call) => asked.push(new URL(call.url()).pathname));
  tab.on('websocket', (socket) => asked.push(new URL(socket.url()).pathname));
  await tab.route('**/settings/public/', async (route) => {
    const { data } = await (await route.fetch()).json();
    await route.fulfill({ json: { data: { ...data, GATEHOUSE: undefined } } });
  });
  expect(await useConsole(tab, origin, 'through-static')).toEqual([]);
  // The embedded server would be asked for a histogram here.
  await tab.goto(`${origin}/ui/audits/login-log`, { waitUntil: 'networkidle' });
  await tab.locator('.names-row').first().waitFor();
  expect(asked).toContain('/api/v1/audits/login-logs/');
  expect(asked.filter((path) => path.startsWith('/api/v1/gatehouse'))).toEqual([]);

  const page = await fetch(`${origin}/ui`);
  const html = await page.text();
  expect(html).toContain('name="core-zone" content="Europe/Berlin"');
  const nonce = /name="style-nonce" content="([0-9a-f]{32})"/.exec(html)[1];
  expect(page.headers.get('content-security-policy')).toBe(contentSecurityPolicy(nonce));
  expect(await (await fetch(`${origin}/ui/`)).text()).not.toContain(nonce);
  const script = await fetch(origin + /src="([^"]+\.js)"/.exec(html)[1]);
  expect(script.headers.get('cache-control')).toContain('immutable');
  expect((await fetch(`${origin}/ui/bundles/gone.js`)).status).toBe(404);
});
