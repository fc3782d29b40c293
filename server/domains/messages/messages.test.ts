import { startMailServer } from '@testing/mailServer';
import { type ApprovalServer, createApprovalServer } from '@testing/requests';
import { eventually } from '@testing/server';
import { warnOfFullDisk } from './housekeeping';

const SCRIPT = '<img src=x onerror=alert(1)>';
const UNREAD = '/notifications/site-message/?has_read=false';

let world: ApprovalServer;
let smtp: Awaited<ReturnType<typeof startMailServer>>;
beforeAll(async () => {
  [world, smtp] = await Promise.all([createApprovalServer(), startMailServer()]);
  await world.admin.patch('/settings/setting/?category=email', smtp.settings);
  await world.setFlow({ strategy: 'custom_user', assignees: [world.first.id, world.second.id] });
});
afterAll(() => Promise.all([world.server.close(), smtp.close()]));

const subjects = async (caller) => (await caller.get(UNREAD)).map(({ subject }) => subject);

async function mailsSent() {
  await world.server.services.background.settled();
  return smtp.mails.splice(0);
}

test('a request reaches its approvers live and by mail, its decision the applicant, and names stay text', async () => {
  const { admin, applicant, first, second, auditor, ask } = world;
  await admin.patch(`/users/users/${applicant.id}/`, { name: SCRIPT });
  await second.patch(`/notifications/user-msg-subscription/${second.id}/`, { receive_backends: [] });
  const [socket, bystander] = await Promise.all(
    [first, auditor].map((each) => each.connect('/ws/notifications/site-msg/')),
  );
  const ticket = await ask(applicant, {}, { title: `${SCRIPT}\nBcc: other@example.test`, comment: SCRIPT });
  await eventually(() => expect(socket.frames.at(-1)).toEqual({ type: 'unread_count', unread_count: 1 }));

  const [message] = await first.get(UNREAD);
  const [mail, ...others] = await mailsSent();
  expect([mail.to, others]).toEqual([['first@example.test'], []]);
  expect(mail.subject).toContain(SCRIPT);
  expect(mail.text).toContain(`/ui/tickets/tickets/${ticket.id}`);
  for (const markup of [message.message, mail.html]) {
    expect(markup).toMatch(/&(lt|#60);img src=x/);
    expect(markup).not.toContain('<img');
  }
  expect(await subjects(first.with({ 'accept-language': 'zh-CN' }))).toEqual([
    expect.stringMatching(/^\p{Script=Han}/u),
  ]);

  await first.post(`/tickets/comments/?ticket_id=${ticket.id}`, { body: `Only today ${SCRIPT}` });
  expect(await subjects(applicant)).toEqual([expect.stringMatching(/^New comment/)]);
  await first.put(`/tickets/tickets/${ticket.id}/approve/`);
  expect(await subjects(applicant)).toEqual([expect.stringMatching(/^Approved/)]);
  expect(await subjects(second)).toEqual([]);
  expect(await mailsSent()).toEqual([
    expect.objectContaining({ to: ['applicant@example.test'], text: expect.stringContaining(`Only today ${SCRIPT}`) }),
  ]);
  await eventually(() => expect(socket.frames.at(-1).unread_count).toBe(0));
  expect(bystander.frames).toEqual([{ type: 'unread_count', unread_count: 0 }]);
});

test('only its owner can read a message or mark it', async () => {
  const { applicant, first, auditor, ask } = world;
  await ask(applicant);
  const [{ id }] = await first.get(UNREAD);
  const mark = (caller) => caller.patch('/notifications/site-message/mark-as-read/', { ids: [id] });
  expect((await auditor.send('GET', `/notifications/site-message/${id}/`)).status).toBe(404);
  await mark(auditor);
  expect(await first.get('/notifications/site-message/unread-total/')).toEqual({ total: 1 });
  await mark(first);
  expect(await first.get('/notifications/site-message/unread-total/')).toEqual({ total: 0 });
});

test('subscribers, direct or through a group, are warned of a full disk once a day', async () => {
  const { server, admin, first, auditor } = world;
  const group = await admin.post('/users/groups/', { name: 'On call', users: [first.id] });
  const path = '/notifications/system-msg-subscription/ServerPerformanceMessage/';
  await admin.patch(path, { users: [auditor.id], groups: [group.id], system_admins: false });
  expect((await admin.patch(path, { receive_backends: ['email'] })).receivers).toHaveLength(2);
  await mailsSent();
  for (const percent of [50, 95, 96]) server.asSystem((context) => warnOfFullDisk(context, percent));
  for (const receiver of [first, auditor]) expect(await subjects(receiver)).toEqual([expect.stringContaining('95%')]);
  expect((await mailsSent()).flatMap(({ to }) => to).sort()).toEqual(['auditor@example.test', 'first@example.test']);
});
