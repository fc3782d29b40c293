import { sql } from 'kysely';
import { SERVER_PAGES } from '@contract/http';
import type { ServerMessageKey } from '@locales/server';
import { unavailable } from '../../engine/errors';
import { owner } from '../../engine/fields/common';
import { datetime, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseBody } from '../../engine/input';
import { defineModel } from '../../engine/model';
import { defineOperation, definePage, type Domain, type Route } from '../../engine/route';
import { anyone, signedIn } from '../../engine/rules';

const SELECTION_LIFETIME = 300_000;

const fields = { owner: owner(), resources: list(text({ max: 64 })), date_expired: datetime() };

declare module '../../engine/tables' {
  interface Tables {
    selections: typeof fields;
  }
}

/** The ids behind an `spm` token. */
const selections = defineModel('selections', { scope: 'owner', fields, indexes: [['date_expired']], describe: false });

const cacheSelection = defineOperation('cacheSelection', {
  rule: signedIn,
  run(context) {
    const { resources } = parseBody({ resources: fields.resources }, context);
    const { time } = context.request;
    context
      .unscoped()
      .records('selections')
      .erase(sql`date_expired <= ${time}`);
    return { spm: context.records('selections').insert({ resources, date_expired: time + SELECTION_LIFETIME }).id };
  },
});

/** It runs in a transaction like any request, so an answer shows that the database works. */
const health = defineOperation('health', {
  rule: anyone,
  run: ({ request }) => ({ status: true, time: Math.floor(request.time / 1000) }),
});

function pageOfCore(path: string, message: ServerMessageKey): Route {
  return definePage('GET', path, {
    rule: signedIn,
    run({ t }) {
      throw unavailable(t(message));
    },
  });
}

export const commonDomain: Domain = {
  models: [selections],
  routes: [
    health,
    cacheSelection,
    pageOfCore(SERVER_PAGES.webTerminal, 'unavailable.terminal'),
    pageOfCore(SERVER_PAGES.fileManager, 'unavailable.fileManager'),
  ],
};
