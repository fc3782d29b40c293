import { isObject, type Row, sameValue } from '@contract/api/json';
import type { TreeItem } from '@contract/api/tree';
import type { Tools } from '@kit/ui/useTools';
import { isApiError } from '@store/apiError';
import { writeAndMakeSure } from '@store/lostAnswers';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { canRunOn } from './hostChoice';
import type { MyRuns } from './useMyRuns';

/** The size of terminal that a core gives the command. The pane wraps whatever is wider. */
const RUNS = { resource: 'batchCommands', parameters: { rows: 30, cols: 120 } } as const;

type RunRequest = { hosts: string[]; run_as: string; command: string };

/** When the answer is lost, a run like this one that was not there before is this one. */
function create(request: RunRequest, { runs, source }: MyRuns, { send }: Tools): Promise<Row> {
  return writeAndMakeSure(
    () => send(resourceApi(RUNS.resource).create, { parameters: RUNS.parameters, body: request }),
    async () => {
      if (!runs) return 'unknown';
      const { results } = await send(resourceApi(source.resource).list, { parameters: source.parameters });
      const answer = results.find(
        ({ id, hosts, run_as, command }) =>
          !runs.some((known) => known.id === id) &&
          sameValue({ hosts, run_as, command }, { ...request, command: request.command.trim() }),
      );
      return answer ? { answer } : 'notDone';
    },
  );
}

/** `missing` are the ticked hosts that have been deleted, or are no longer granted. Without others, nothing runs. */
export async function startRun(
  request: RunRequest,
  myRuns: MyRuns,
  tools: Tools,
): Promise<{ run?: Row; missing: string[] }> {
  try {
    return { run: await create(request, myRuns, tools), missing: [] };
  } catch (error) {
    if (!isApiError(error) || error.status !== 400 || !isObject(error.body) || !error.body.hosts) throw error;
    const tree = await tools.send(operationApi<TreeItem[]>('myTreeWithAssets'), {
      parameters: { system_user: request.run_as, rebuild_tree: 1 },
    });
    const usable = new Set(tree.filter(canRunOn).map(({ id }) => id));
    const missing = request.hosts.filter((id) => !usable.has(id));
    if (missing.length === 0) throw error;
    const hosts = request.hosts.filter((id) => usable.has(id));
    return { run: hosts.length > 0 ? await create({ ...request, hosts }, myRuns, tools) : undefined, missing };
  }
}
