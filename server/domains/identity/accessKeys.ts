import { randomUUID } from 'node:crypto';
import { createdAt, owner } from '../../engine/fields/common';
import { boolean, secret } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { everyVerb, signedIn } from '../../engine/requests/rules';
import { Secret } from '../../storage/vault';

const fields = {
  owner: owner(),
  secret: secret({ readOnly: true }),
  is_active: boolean({ default: true, filter: true }),
  date_created: createdAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    accessKeys: typeof fields;
  }
}

export const accessKeys = defineModel('accessKeys', {
  scope: 'owner',
  fields,
  // The answer to the request that creates a key is the only one that holds its secret.
  derived: { secret: { value: (key, { request }) => (request.method === 'POST' ? key.secret?.reveal() : undefined) } },
  search: ['id'],
  order: '-date_created',
  describe: ({ id }) => id,
  rules: everyVerb(signedIn),
  check: ({ existing }) => (existing ? undefined : { secret: Secret.of(randomUUID()) }),
});
