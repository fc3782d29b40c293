import { server, startStore, tapRequests } from '@testing/console';
import { resourceApi } from './resourceApi';

const lost = () => Promise.reject(new TypeError('Failed to fetch'));
const isWrite = ({ method, url }: Request) => /PUT|PATCH|DELETE/.test(method) && url.includes('/groups/');

const WRITES = {
  save: (send, group) =>
    send(resourceApi('groups').save, { id: group.id, original: group, changes: { comment: 'new' } }),
  patch: (send, { id }) => send(resourceApi('groups').patch, { id, body: { comment: 'new' } }),
  patchMany: (send, { id }) => send(resourceApi('groups').patchMany, { body: [{ id, comment: 'new' }] }),
  remove: (send, { id }) => send(resourceApi('groups').remove, { id }),
  removeMany: (send, { id }) => send(resourceApi('groups').removeMany, { ids: [id] }),
};

let count = 0;
async function outcomeOf(write: string, intercept: Parameters<typeof tapRequests>[0]) {
  const { send } = await startStore();
  const group = await server.admin.post('/users/groups/', { name: `group-${++count}` });
  tapRequests(intercept);
  return WRITES[write](send, group).then(
    () => 'done',
    ({ isInDoubt }) => (isInDoubt ? 'unknown' : 'not done'),
  );
}

test.each(Object.keys(WRITES))('a %s whose answer is lost is found to be done', async (write) => {
  expect(await outcomeOf(write, (request, send) => (isWrite(request) ? send(request).then(lost) : undefined))).toBe(
    'done',
  );
});

test.each([
  ['save', 'not done'],
  ['patch', 'unknown'],
  ['patchMany', 'unknown'],
  ['remove', 'not done'],
  ['removeMany', 'not done'],
])('a %s that never arrived is %s', async (write, outcome) => {
  expect(await outcomeOf(write, (request) => (isWrite(request) ? lost() : undefined))).toBe(outcome);
});

test.each(Object.keys(WRITES))('a %s is unknown while the server stays out of reach', async (write) => {
  let isDown = false;
  expect(await outcomeOf(write, (request) => ((isDown ||= isWrite(request)) ? lost() : undefined))).toBe('unknown');
});

test('a save that fails before its write is simply not done', async () => {
  expect(await outcomeOf('save', lost)).toBe('not done');
});
