import { type ReactNode } from 'react';
import type { JobRow } from '@contract/endpoints/jobs';
import type { ListDefinition } from '@kit/list/definition';
import { ListPage } from '@kit/list/ResourceList';
import { defineScreens } from '@kit/screens';
import { statusBy } from '@kit/values/basicFormatters';
import { api } from '@store/api';
import { useAppDispatch } from '@store/hooks';
import { useIntervalWhileShown } from '@store/pagePresence';
import { Seconds } from '../cells';
import { showLog } from '../log/openTaskLog';
import { STATE_TONES, stopJob } from './jobParts';

const REFRESH_TIME = 3000;

const definition: ListDefinition<JobRow> = {
  id: 'jobs',
  columns: [
    'name',
    { field: 'state', cell: statusBy(STATE_TONES) },
    'org_name',
    'created_by',
    'date_created',
    { field: 'timedelta', cell: Seconds },
  ],
  more: ['lane', 'date_start', 'date_finished'],
  actions: [showLog, stopJob],
  empty: 'jobs:queue.empty',
};

function Queue(): ReactNode {
  const dispatch = useAppDispatch();
  useIntervalWhileShown(() => document.hidden || dispatch(api.util.invalidateTags(['jobs'])), REFRESH_TIME);
  return <ListPage source={{ resource: 'jobs' }} definition={definition} />;
}

export default defineScreens('jobs', { list: Queue });
