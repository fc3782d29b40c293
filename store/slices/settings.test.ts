import { settingsResources } from '@contract/endpoints/settings';
import { startStore } from '@testing/console';
import { testSlices } from '@testing/slices';
import { operationApi } from '../operationApi';
import { resourceApi } from '../resourceApi';

testSlices(settingsResources, { own: ['directoryUsers'] });

test("the directory's list and its tests, which answer with a bare text, both pass on why they failed", async () => {
  const { send } = await startStore();
  const cause = "Save the directory's settings first.";
  await expect(send(resourceApi('directoryUsers').list)).rejects.toEqual({ status: 400, body: { error: cause } });
  await expect(
    send(operationApi('testDirectoryLogin'), { body: { username: 'ada', password: 'any' } }),
  ).rejects.toEqual({ status: 400, body: { detail: cause } });
});
