import { settingsResources } from '@contract/endpoints/settings';
import { startStore } from '@testing/console';
import { testSlices } from '@testing/slices';

testSlices(settingsResources, { own: ['directoryUsers'] });

test("the directory's list and its tests, which answer with a bare text, both pass on why they failed", async () => {
  const { client } = await startStore();
  const cause = "Save the directory's settings first.";
  await expect(client.list({ resource: 'directoryUsers' })).rejects.toEqual({ status: 400, body: { error: cause } });
  await expect(client.call('testDirectoryLogin', {}, { username: 'ada', password: 'any' })).rejects.toEqual({
    status: 400,
    body: { detail: cause },
  });
});
