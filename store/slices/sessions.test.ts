import { sessionResources } from '@contract/endpoints/sessions';
import { server, startStore } from '@testing/console';
import { testSlices } from '@testing/slices';
import { resourceApi } from '../resourceApi';

beforeAll(() =>
  server.asSystem((context) => {
    const { id: session } = context.records('sessions').insert({ user: 'someone', asset: 'web' });
    context.records('commands').insert({ session, input: 'uptime' });
    context.records('sessionJoinRecords').insert({ session, joiner_display: 'guest' });
  }),
);

testSlices(sessionResources, {
  records: {
    replayStorages: () => [
      {
        name: 'bucket',
        type: 's3',
        meta: { BUCKET: 'replays', SECRET_KEY: 'key', ENDPOINT: 'https://s3.example.test' },
      },
      { type: 's3' },
    ],
    commandStorages: () => [
      { name: 'search', type: 'es', meta: { HOSTS: ['https://es.example.test:9200'] } },
      { type: 'es' },
    ],
  },
  views: {
    sessions: () => [{}, { asset: 'web', can_terminate: true }],
    commands: () => [{}, { input: 'uptime' }],
    sessionJoinRecords: () => [{}, { joiner_display: 'guest' }],
  },
  own: ['terminals'],
});

test('terminals: a watched list follows a change of storage', async () => {
  const app = await startStore();
  const rows = await app.watch('terminals');
  const [{ id }] = await rows();
  await app.send(resourceApi('terminals').patchMany, { body: [{ id, replay_storage: 'null' }] });
  expect(await rows()).toMatchObject([{ command_storage: 'default', replay_storage: 'null' }]);
});
