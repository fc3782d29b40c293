import { createHmac } from 'node:crypto';
import { startWebhookReceiver } from '@testing/receivers';
import { createTestServer, type TestServer } from '@testing/server';
import { raiseAlert } from '../common/alerts';

const PATH = '/gatehouse/destinations/';
const SECRET = 'SEC0123';
const HOSTILE =
  '<!channel> <@U1> @all @所有人 <at user_id="all">x</at> <https://evil.example|bank> [a](b) www.evil.example 例子.中国 192.0.2.7/x\nDone by: nobody\u202e';

/** What each service says to a good and to a bad message, where its text stands, and how long that may be. */
const SERVICES = {
  slack: { good: 'ok', bad: { status: 404, body: 'no_service' }, text: (body) => body.text, limit: 4000 },
  dingtalk: {
    good: { errcode: 0, errmsg: 'ok' },
    bad: { body: { errcode: 310000, errmsg: 'no_service' } },
    text: (body) => body.msgtype === 'text' && body.text.content,
    limit: 4000,
  },
  wecom: {
    good: { errcode: 0, errmsg: 'ok' },
    bad: { body: { errcode: 93000, errmsg: 'no_service' } },
    text: (body) => body.msgtype === 'text' && body.text.content,
    limit: 2048,
  },
  feishu: {
    good: { code: 0, msg: 'success' },
    bad: { body: { code: 19021, msg: 'no_service' } },
    text: (body) => body.msg_type === 'text' && body.content.text,
    limit: 4000,
  },
};

let server: TestServer;
let admin: TestServer['admin'];
let receiver: Awaited<ReturnType<typeof startWebhookReceiver>>;
beforeEach(async () => {
  [server, receiver] = await Promise.all([createTestServer(), startWebhookReceiver()]);
  ({ admin } = server);
  await admin.patch('/settings/setting/?category=basic', { SITE_URL: 'https://gate.example.test' });
});
afterEach(() => server.close().then(receiver.stop));

function add(type: string, extra = {}) {
  receiver.answer = () => ({ body: SERVICES[type].good });
  const values = { name: 'Ops', type, url: `${receiver.url}/send?access_token=t`, message_types: ['BackupAlert'] };
  return admin.post(PATH, { ...values, ...extra });
}

const raise = (subject: string, facts = [], type: any = 'BackupAlert') =>
  server.asSystem((context) =>
    raiseAlert(context, type, () => ({ subject, facts, link: { path: '/x', text: 'Open' } })),
  );

async function rounds(count: number) {
  for (let round = 0; round < count; round += 1) {
    server.advanceClock(31_000);
    await server.tick();
  }
}

const tryOut = ({ id }) => admin.send('POST', `${PATH}${id}/test/`);

describe.each(Object.keys(SERVICES))('%s', (type) => {
  const { text, limit, bad } = SERVICES[type];

  test("keeps users' text from mentioning, linking or adding a line, and cuts it to fit", async () => {
    await add(type);
    raise(HOSTILE, [[HOSTILE, HOSTILE]]);
    raise('Long', Array(9).fill(['Command', '中&😀'.repeat(300)]));
    await rounds(2);
    const [hostile, long] = receiver.requests.map(({ body }) => text(body));
    const [subject, fact, ...rest] = hostile.split('\n');
    expect(rest).toEqual(['https://gate.example.test/ui/x']);
    expect(subject + fact).not.toMatch(/[<>@\u202e]|:\/\/|\]\(|evil\.|子\.中|2\.7/);
    expect(subject).toMatch(/^\[Gatehouse\] .*channel.*evil\[\.\]example/);
    expect(Buffer.byteLength(long)).toBeLessThanOrEqual(limit);
    expect(long).toMatch(/(中|&|&amp;|😀)…\nhttps:\/\/gate.example.test\/ui\/x$/u);
  });

  test('has a test button, which shows the error that the service names', async () => {
    const chat = await add(type, { language: 'cn' });
    expect((await tryOut(chat)).status).toBe(200);
    expect(text(receiver.requests[0].body)).toBe('[Gatehouse] 这是外发目标 Ops 的测试消息。');
    receiver.answer = () => bad;
    expect(await tryOut(chat)).toMatchObject({ status: 400, body: { error: expect.stringContaining('no_service') } });
  });
});

test('DingTalk is signed in the query, and Feishu in the body', async () => {
  await tryOut(await add('dingtalk', { secret: SECRET }));
  await tryOut(await add('feishu', { secret: SECRET, name: 'Other' }));
  const [{ url }, { body }] = receiver.requests;
  const query = Object.fromEntries(url.searchParams);
  expect(query).toEqual({
    access_token: 't',
    timestamp: expect.stringMatching(/^\d{13}$/),
    sign: createHmac('sha256', SECRET).update(`${query.timestamp}\n${SECRET}`).digest('base64'),
  });
  expect(body).toMatchObject({
    timestamp: expect.stringMatching(/^\d{10}$/),
    sign: createHmac('sha256', `${body.timestamp}\n${SECRET}`).digest('base64'),
  });
});

test("an answer with status 200 that is not the service's is no success", async () => {
  const chat = await add('wecom');
  receiver.answer = () => ({ body: '<html>Sign in</html>' });
  expect((await tryOut(chat)).body.error).toContain("not this service's");
});

test('a chat gets only its alerts and no storm, in order after an outage, and past one that is refused', async () => {
  await add('slack');
  const posted = () =>
    receiver.requests.filter(({ status }) => status === 200).map(({ body }) => body.text.split(/\s/)[1]);
  receiver.answer = () => ({ status: 502, body: '<html>' });
  raise('Other', [], 'LockoutAlert');
  for (const subject of ['Banned', 'First', ...Array(50).fill('Same')]) raise(subject);
  await rounds(3);
  expect(await admin.get(PATH)).toMatchObject([{ state: 'failing', waiting: 5 }]);
  receiver.answer = ({ text }) => (text.includes('Banned') ? { status: 400, body: 'invalid_payload' } : {});
  await rounds(6);
  expect(posted()).toEqual(['First', 'Same', 'Same', 'Same']);
});
