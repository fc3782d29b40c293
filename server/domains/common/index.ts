import { owner } from '../../engine/fields/common';
import { datetime, text } from '../../engine/fields/scalars';
import { list } from '../../engine/fields/structures';
import { parseBody } from '../../engine/records/input';
import { defineModel } from '../../engine/models/model';
import { defineOperation, type Domain, Reply } from '../../engine/requests/route';
import { anyone, signedIn } from '../../engine/requests/rules';
import { hasRoom } from '../../storage/disk';
import { eraseLapsed } from './beyondScope';

const SELECTION_LIFETIME = 300_000;

const fields = { owner: owner(), resources: list(text({ max: 64 })), date_expired: datetime() };

declare module '../../engine/models/tables' {
  interface Tables {
    selections: typeof fields;
  }
}

/** The ids behind an `spm` token. */
const selections = defineModel('selections', { scope: 'owner', fields, indexes: [['date_expired']], describe: false });

const cacheSelection = defineOperation('cacheSelection', {
  rule: signedIn,
  takes: { body: { resources: fields.resources } },
  run(context) {
    const { resources } = parseBody({ resources: fields.resources }, context);
    const { time } = context.request;
    eraseLapsed(context, 'selections');
    return { spm: context.records('selections').insert({ resources, date_expired: time + SELECTION_LIFETIME }).id };
  },
});

/** It runs in a transaction like any request, so an answer shows that the database works. */
const health = defineOperation('health', {
  rule: anyone,
  thread: 'main',
  run({ request, services, t }) {
    const time = Math.floor(request.time / 1000);
    if (hasRoom(services.folder)) return { status: true, time };
    return new Reply(503, { status: false, time, code: 'disk_full', detail: t('error.noRoom') });
  },
});

export const commonDomain: Domain = { models: [selections], routes: [health, cacheSelection] };
