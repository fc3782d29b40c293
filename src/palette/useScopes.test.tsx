import { personalFeature } from '@features/personal/manifest';
import { openConsole } from '@testing/screens';
import { all, find, press } from '@testing/user';

test('an open palette lists a command whose part of the shell loads afterwards', async () => {
  const [part] = personalFeature.parts;
  const { load } = part;
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  jest.spyOn(part, 'load').mockImplementation(() => arrival.then(load));
  await openConsole('/404');
  await press('{Control>}k{/Control}Connect to');
  expect(all('option', /^Connect to/)).toEqual([]);
  arrive();
  await find('option', /^Connect to/);
});
