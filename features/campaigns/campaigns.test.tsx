import { addOwnedEstate } from '@testing/campaigns';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newAsset } from '@testing/server';
import * as user from '@testing/user';
import { visit } from '@testing/walk';
import { savedBy } from '@testing/windows';
import { readSignedDocument } from '@server/domains/trail/documents';

test('an owner revokes after a stale preview, passes on, and keeps in bulk', async () => {
  const { api, ann, bob, olga, oscar, test: node, hostsOf, start } = await addOwnedEstate(server);
  const { path } = await start();
  await openConsole('/users/profile', oscar.username);
  await user.click('button', /My reviews.*4/);
  await user.rows('ann', 'bob', 'ann', 'bob');

  await user.pointAt(/ann.*testing/);
  await user.press('{Delete}');
  await user.see(/Still reaches test-1 as deploy, by the rule "everything"/);
  await user.see('ann leaves the group "Ops".');
  await user.enter(await user.find('textbox', 'Comment'), 'Moved on');
  await api.post('/assets/assets/', newAsset('test-2', { nodes: [node.id] }));
  await user.click('button', 'Revoke', await user.dialog());
  await user.see(/Access has changed since/);
  await user.see(/test-2/, await user.dialog());
  await user.save();
  await user.rows('ann', 'bob', 'bob');

  await user.pointAt(/ann.*everything/);
  await user.palette('Pass on');
  await user.pick('reviewer', 'olga');
  await user.save();
  await user.rows('bob', 'bob');
  await user.noDialog();
  await user.pointAt(/bob.*everything/);
  await user.press('{Control>}a{/Control}a');
  await user.rows();

  const items = await api.get(`${path}items/?search=Test`);
  expect(items.flatMap(({ history }) => history).sort()).toEqual([
    expect.stringMatching(/^Kept by oscar/),
    expect.stringMatching(/^Kept by oscar/),
    expect.stringMatching(/^Passed to olga/),
    expect.stringMatching(/^Revoked by oscar.*: Moved on$/),
  ]);
  expect(await olga.api.get('/gatehouse/review-queue/')).toHaveLength(3);
  expect(await hostsOf(bob)).toEqual(await hostsOf(ann));
});

test('an admin starts a campaign, follows it, closes it and saves its evidence', async () => {
  const { admin } = server;
  const { id: me } = await admin.get('/users/profile/');
  const [root] = await admin.get('/assets/nodes/');
  await admin.post('/perms/asset-permissions/', { name: 'mine', users: [me], nodes: [root.id] });
  await openConsole('/review/campaigns');
  await user.click('button', 'Create');
  await user.fill({ name: 'Spring' });
  await user.save();
  await user.row(/Spring.*Open(?!ing).*Everything/);
  const [{ id }] = await admin.get('/gatehouse/campaigns/');
  await visit(`/review/campaigns/${id}?activeTab=Decisions`);
  await user.row(/mine.*Undecided/);
  await user.palette('Close and sign');
  await user.confirm('1 item is undecided');
  await user.click('tab', 'Overview');
  const file = await savedBy(() => user.click('button', 'Download the evidence'));
  expect(readSignedDocument(file).content.counts).toEqual({ keep: 0, revoke: 0, undecided: 1 });
});
