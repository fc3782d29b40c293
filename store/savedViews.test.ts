import { server, startStore } from '@testing/console';
import { newUser } from '@testing/server';
import { viewForgotten, viewSaved } from './savedViews';

const view = (name: string) => ({ name, pathname: '/assets/assets', search: `search=${name}` });
const viewsOf = async (username: string) => (await startStore(username)).store.getState().savedViews;

beforeAll(() => server.admin.post('/users/users/', [newUser('ann'), newUser('ben')]));
beforeEach(() => {
  localStorage.clear();
  sessionStorage.clear();
});

test('each person has their own views, also under one name', async () => {
  (await startStore('ann')).store.dispatch(viewSaved(view('web')));
  const { store } = await startStore('ben');
  expect(store.getState().savedViews).toEqual([]);
  store.dispatch(viewSaved({ ...view('web'), search: 'search=other' }));
  store.dispatch(viewForgotten(view('web')));
  expect([await viewsOf('ann'), await viewsOf('ben')]).toEqual([[view('web')], []]);
});

test('views without an owner stay with whoever had used the browser, though a newcomer signs in first', async () => {
  localStorage.setItem('savedViews', JSON.stringify([view('old')]));
  localStorage.setItem('jms_current_role_ann', '1');
  expect([await viewsOf('ben'), await viewsOf('ben'), await viewsOf('ann')]).toEqual([[], [], [view('old')]]);
});

test('several earlier users each keep such a view until they remove it', async () => {
  localStorage.setItem('savedViews', JSON.stringify([view('old')]));
  for (const username of ['ann', 'ben']) localStorage.setItem(`jms_current_role_${username}`, '1');
  (await startStore('ann')).store.dispatch(viewForgotten(view('old')));
  expect([await viewsOf('ann'), await viewsOf('ben')]).toEqual([[], [view('old')]]);
});

test('with no trace of earlier users, they go to the first who signs in', async () => {
  localStorage.setItem('savedViews', JSON.stringify([view('old')]));
  expect([await viewsOf('ann'), await viewsOf('ben')]).toEqual([[view('old')], []]);
});

test("a tab's drafts, pasted ids and cursors outlast their owner's next sign-in, and nobody else's", async () => {
  const keys = ['draft x', 'pastedIds~x', 'listCursor_assets'];
  const left = () => keys.filter((key) => sessionStorage.getItem(key));
  await startStore('ann');
  for (const key of keys) sessionStorage.setItem(key, 'private');
  await startStore('ann');
  expect(left()).toEqual(keys);
  await startStore('ben');
  expect(left()).toEqual([]);
});
