import { StopRegular } from '@fluentui/react-icons/svg/stop';
import type { JobRow } from '@contract/endpoints/jobs';
import { isOver, type JobState } from '@contract/jobs/jobs';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import type { Tone } from '@kit/values/basicFormatters';
import { operationApi } from '@store/operationApi';

export const STATE_TONES: Record<JobState, Tone> = {
  waiting: 'unknown',
  running: 'unknown',
  succeeded: 'good',
  failed: 'bad',
  timed_out: 'bad',
  stopped: 'off',
  interrupted: 'warning',
};

export const stopJob: Action<Pick<JobRow, 'id' | 'state'>> = {
  id: 'stop',
  title: 'jobs:stop',
  icon: <StopRegular />,
  target: 'one',
  isDangerous: true,
  confirm: 'jobs:stop.question',
  warning: 'jobs:stop.warning',
  blocked: unlessEveryRow(({ state }) => !isOver(state), 'jobs:stop.isOver'),
  run: ({ send, row }) => send(operationApi('stopJob'), { parameters: { id: row.id } }),
};
