import { server } from './console';
import { newUser } from './server';

/** A user who is past their first sign-in, with a caller of their own. */
export async function addPerson(username: string, extra = {}) {
  const { id } = await server.admin.post('/users/users/', newUser(username, extra));
  const api = await server.signIn(username);
  await api.patch('/users/profile/', { is_first_login: false });
  return { id, username, api };
}
