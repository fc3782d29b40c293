import { isObject, sameValue } from '@contract/api/json';
import type { BatchCommandRow } from '@contract/endpoints/jobs';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { Tools } from '@kit/ui/useTools';
import { isApiError } from '@store/apiError';
import { writeAndMakeSure } from '@store/lostAnswers';
import { resourceApi } from '@store/resourceApi';
import { usableAmong } from './hostChoice';
import type { MyRuns } from './useMyRuns';

/** The size of terminal that a core gives the command. The pane wraps whatever is wider. */
const RUNS = { resource: 'batchCommands', parameters: { rows: 30, cols: 120 } } as const;

type RunRequest = { hosts: string[]; run_as: string; command: string };

/** When the answer is lost, a run like this one that was not there before is this one. */
function create(request: RunRequest, { runs, source }: MyRuns, { send }: Tools): Promise<BatchCommandRow> {
  return writeAndMakeSure(
    () => send(resourceApi(RUNS.resource).create, { parameters: RUNS.parameters, body: request }),
    async () => {
      if (!runs) return 'unknown';
      const { results } = await send(resourceApi(source.resource).list, { parameters: source.parameters });
      const answer = results.find(
        ({ id, hosts, run_as, command }) =>
          !runs.some((known) => known.id === id) &&
          sameValue(
            { hosts, run_as, command: maskCredentials(command) },
            { ...request, command: maskCredentials(request.command.trim()) },
          ),
      );
      return answer ? { answer } : 'notDone';
    },
  );
}

/** `missing` are the ticked hosts that have been deleted, or are no longer granted. Without others, nothing runs. */
export async function startRun(
  request: RunRequest,
  isByLevel: boolean,
  myRuns: MyRuns,
  tools: Tools,
): Promise<{ run?: BatchCommandRow; missing: string[] }> {
  try {
    return { run: await create(request, myRuns, tools), missing: [] };
  } catch (error) {
    if (!isApiError(error) || error.status !== 400 || !isObject(error.body) || !error.body.hosts) throw error;
    const usable = await usableAmong(request.hosts, request.run_as, isByLevel, tools.send);
    const missing = request.hosts.filter((id) => !usable.has(id));
    if (missing.length === 0) throw error;
    const hosts = request.hosts.filter((id) => usable.has(id));
    return { run: hosts.length > 0 ? await create({ ...request, hosts }, myRuns, tools) : undefined, missing };
  }
}
