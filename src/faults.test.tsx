import { cleanup, render } from '@testing-library/react';
import { createStore } from '@store/store';
import { tapRequests } from '@testing/console';
import { newOrganisation, reload } from '@testing/screens';
import { all, click, fieldNow, fill, find, input, palette, rows, save, see, textOn, until } from '@testing/user';
import { createApplication } from './application';

const proxyPage = async () =>
  new Response('<html><h1>502 Bad Gateway</h1><hr>nginx</html>', {
    status: 502,
    headers: { 'content-type': 'text/html' },
  });

test("a form keeps its text through a dropped network and a proxy's error page, and then saves once", async () => {
  const { api, open } = await newOrganisation();
  let fault: () => Promise<Response>;
  tapRequests(() => fault?.());
  await open('/users/groups/create');
  await fill({ name: 'night shift' });
  fault = () => Promise.reject(new TypeError('Failed to fetch'));
  await save();
  await see('The server could not be reached.');

  fault = proxyPage;
  await save();
  await see('The server is not answering (error 502)');
  expect(textOn()).not.toContain('nginx');
  expect(await input('name')).toHaveValue('night shift');
  fault = undefined;
  await save();
  await rows('night shift');
  expect(await api.get('/users/groups/')).toHaveLength(1);

  fault = proxyPage;
  cleanup();
  render(createApplication(createStore()));
  await see('The server is not answering (error 502)');
  fault = undefined;
  await click('button', 'Try again');
  await rows('night shift');
});

test('a screen that fails to render takes neither the shell nor the typed work with it', async () => {
  const { open } = await newOrganisation();
  await open('/users/groups/create');
  await fill({ name: 'day shift' });
  jest.spyOn(console, 'error').mockImplementation(() => {});
  // An answer in a shape that no screen expects. Changing the language asks for the metadata again.
  tapRequests((request, send) =>
    request.method === 'OPTIONS' && request.url.includes('/users/groups/')
      ? send(request).then(async (answer) => {
          const metadata = await answer.json();
          metadata.actions.POST.name.help_text = { unexpected: true };
          return Response.json(metadata);
        })
      : undefined,
  );
  await palette('中文');
  const main = await find('main');
  await see('页面', main);
  expect(fieldNow('name')).toBeUndefined();
  expect(all('navigation')).not.toEqual([]);
  jest.mocked(fetch).mockRestore();
  // What "Reload" does.
  await reload();
  const name = await input('name');
  await until(() => expect(name).toHaveValue('day shift'));
});
