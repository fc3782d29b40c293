import { errorText, serverMessage } from '@contract/api/errors';
import { isObject, type JsonObject, valueText } from '@contract/api/json';
import { type BatchRow, LARGEST_BATCH } from '@contract/api/importBatches';
import { withoutDisplay } from '@spreadsheets/columns';
import { type ApiError, isApiError } from '@store/apiError';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { pause } from '@store/retry';
import { describeError } from '../../text/describeError';
import type { Plan, Problems, Target } from './planner';

/** The pace that a core is given. */
const PAUSE_BETWEEN_ROWS = 100;

const FIRST_BATCH = 50;
const LARGEST_BODY = 1_000_000;

/** Called for each row in turn, with the server's objections if it had any. */
type Report = (position: number, problems?: Problems) => void;

function problemsIn(error: ApiError, { fields, t }: Target): Problems {
  if (error.status === 'edited') return { '': t('transfer:problem.edited') };
  if (error.status !== 400 || !isObject(error.body) || serverMessage(error.body))
    return { '': describeError(error, t) };
  const problems: Record<string, string> = {};
  for (const [key, messages] of Object.entries(error.body)) {
    const name = withoutDisplay(key) in fields ? withoutDisplay(key) : '';
    problems[name] = [problems[name], errorText(messages)].filter(Boolean).join('; ');
  }
  return Object.keys(problems).length > 0 ? problems : { '': describeError(error, t) };
}

function nextBatch(plans: readonly Plan[], start: number, most: number): BatchRow[] {
  const rows: BatchRow[] = [];
  let size = 0;
  for (const { existing, values } of plans.slice(start, start + most)) {
    size += JSON.stringify(values).length;
    if (rows.length > 0 && size > LARGEST_BODY) break;
    rows.push({ id: existing && valueText(existing.id), values });
  }
  return rows;
}

/** A request that is under way is always waited for, so that stopping leaves no row in doubt. */
export async function sendBatches(
  target: Target,
  plans: readonly Plan[],
  isDryRun: boolean,
  signal: AbortSignal,
  report: Report,
): Promise<void> {
  const { resource, parameters } = target.source;
  let done = 0;
  let size = FIRST_BATCH;
  while (done < plans.length && !signal.aborted) {
    const rows = nextBatch(plans, done, size);
    const body = { resource, parameters: parameters ?? {}, rows, dry_run: isDryRun };
    const { results } = await target.send(operationApi('importBatch'), { body, isWrite: !isDryRun });
    for (const { status, error } of results) {
      report(done, status < 300 ? undefined : problemsIn({ status, body: error }, target));
      done += 1;
    }
    size = Math.min(LARGEST_BATCH, results.length * 2);
  }
}

function sendOne(
  { source: { resource, parameters }, fields, send }: Target,
  { existing, values }: Plan,
): Promise<unknown> {
  if (!existing) return send(resourceApi(resource).create, { parameters, body: values, defersRefresh: true });
  // Paths stand in for the ids, which a PUT would otherwise send along.
  const replaced = Object.keys(values).filter((name) => name !== withoutDisplay(name));
  const changes: JsonObject = {
    ...values,
    ...Object.fromEntries(replaced.map((name) => [withoutDisplay(name), undefined])),
  };
  const id = valueText(existing.id);
  return send(resourceApi(resource).save, { parameters, id, fields, original: existing, changes, defersRefresh: true });
}

/** It says nothing about the row, and the next row would fare no better. */
const isOutage = ({ status }: ApiError): boolean =>
  status === 'network' || status === 'timeout' || [401, 429, 502, 503, 504].includes(Number(status));

/** Creates what the rows refer to, each once. It reports only the rows for which that was refused. */
export async function sendPrerequisites(
  target: Target,
  plans: readonly Plan[],
  signal: AbortSignal,
  report: Report,
): Promise<void> {
  const refusals = new Map<string, string | undefined>();
  for (const [position, { prerequisites = [] }] of plans.entries()) {
    for (const { key, field, create } of prerequisites) {
      if (!refusals.has(key)) {
        if (refusals.size > 0 && !target.takesBatches) await pause(PAUSE_BETWEEN_ROWS);
        signal.throwIfAborted();
        const refusal = await create().catch((error: unknown) => {
          if (!isApiError(error) || isOutage(error)) throw error;
          return describeError(error, target.t);
        });
        refusals.set(key, refusal ?? undefined);
      }
      const refusal = refusals.get(key);
      if (refusal) report(position, { [field]: refusal });
    }
  }
}

export async function sendRowByRow(
  target: Target,
  plans: readonly Plan[],
  signal: AbortSignal,
  report: Report,
): Promise<void> {
  for (const [position, plan] of plans.entries()) {
    if (position > 0) await pause(PAUSE_BETWEEN_ROWS);
    if (signal.aborted) return;
    try {
      await sendOne(target, plan);
      report(position);
    } catch (error) {
      if (!isApiError(error) || isOutage(error)) throw error;
      report(position, problemsIn(error, target));
    }
  }
}
