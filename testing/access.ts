import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { PASSWORD, server, tapRequests } from './console';

let made = 0;

/**
 * `ann` and `bob` are in a group whose rule gives them the node `prod` as `deploy`. The host `db` lies in `prod/db`,
 * and `spare` in `lab`. Every name ends in `n`, so that one server holds many of these.
 */
export async function addAccess() {
  const n = (made += 1);
  const { admin } = server;
  const user = (name) =>
    admin.post('/users/users/', {
      name: `${name}${n}`,
      username: `${name}${n}`,
      email: `${name}${n}@example.test`,
      password_strategy: 'custom',
      password: PASSWORD,
    });
  const host = (name, path) =>
    admin.post('/assets/assets/', {
      hostname: `${name}${n}`,
      ip: '192.0.2.1',
      platform: 'Linux',
      nodes_display: [path],
    });
  const ann = await user('ann');
  const bob = await user('bob');
  const team = await admin.post('/users/groups/', { name: `team${n}`, users: [ann.id, bob.id] });
  const db = await host('db', `prod${n}/data${n}`);
  const spare = await host('spare', `lab${n}`);
  const [prod] = await admin.get(`/assets/nodes/?value=prod${n}`);
  const account = { name: `deploy${n}`, username: 'deploy', password: 'host-secret-1', auto_push: false };
  const deploy = await admin.post('/assets/system-users/', account);
  const rule = await admin.post('/perms/asset-permissions/', {
    name: `rule${n}`,
    user_groups: [team.id],
    nodes: [prod.id],
    system_users: [deploy.id],
  });
  const both = `ann${n}(ann${n}), bob${n}(bob${n})`;
  return { n, ann, bob, team, db, spare, prod, deploy, rule, both };
}

/** From now on the server lists these capabilities alone. Without a list it says nothing of itself, as a core. */
export const claimCapabilities = (capabilities?: string[]) =>
  tapRequests((request, send) =>
    request.url.includes('/settings/public/')
      ? send(request).then(async (answer) => {
          const { data, ...rest } = await answer.json();
          return Response.json({
            ...rest,
            data: { ...data, GATEHOUSE: capabilities && { ...data.GATEHOUSE, capabilities } },
          });
        })
      : undefined,
  );

export const poseAsCore = () => claimCapabilities();

/** Runs a command of the palette, and gives the answers that it asks for. */
export async function runCommand(...steps: string[]) {
  await userEvent.keyboard('{Control>}k{/Control}');
  for (const step of steps) {
    await userEvent.paste(step);
    await waitFor(() => expect(screen.getByRole('option', { selected: true })).toHaveTextContent(step));
    await userEvent.keyboard('{Enter}');
  }
}

/** The open confirmation, once its preview has been worked out. */
export async function confirmation() {
  const dialog = await screen.findByRole('alertdialog');
  await waitFor(() => expect(dialog).not.toHaveTextContent('Working out'));
  return dialog;
}
