import { type JsonObject, type Row, sameValue, valueAt } from '@contract/api/json';
import { type ApiError, isInDoubt } from './apiError';

/** What reading the server tells about a write. `answer` stands in for the one that was lost. */
export type Finding<Answer> = { answer: Answer } | 'notDone' | 'unknown';

/** Whoever gave up waiting left the server at work, so a write that is not there yet may still come. */
const mayStillCome = ({ status }: ApiError): boolean => status === 'timeout' || status === 504;

/** Makes a write, and looks at the server when its answer is lost. The error stays in doubt unless looking settles it. */
export async function writeAndMakeSure<Answer>(
  write: () => Promise<Answer>,
  look: () => Promise<Finding<Answer>>,
): Promise<Answer> {
  try {
    return await write();
  } catch (error) {
    if (!isInDoubt(error)) throw error;
    const finding = await look().catch(() => 'unknown' as const);
    if (typeof finding === 'object') return finding.answer;
    if (finding === 'unknown' || mayStillCome(error)) throw error;
    throw { ...error, isInDoubt: false } satisfies ApiError;
  }
}

/** A value that is never read back, such as a secret, is never seen to hold. */
export const holdsAll = (row: Row | undefined, changes: JsonObject): boolean =>
  row !== undefined && Object.entries(changes).every(([path, value]) => sameValue(valueAt(row, path), value));

/** A write is kept whole or not at all, so the changes that can be read speak for the secrets that went with them. */
export function judgeChanges(changes: JsonObject, before: Row, after: Row): Finding<Row> {
  const telling = Object.keys(changes).filter(
    (path) => valueAt(after, path) !== undefined && !sameValue(valueAt(before, path), changes[path]),
  );
  if (telling.length === 0) return 'unknown';
  if (telling.every((path) => sameValue(valueAt(after, path), changes[path]))) return { answer: after };
  return telling.every((path) => sameValue(valueAt(after, path), valueAt(before, path))) ? 'notDone' : 'unknown';
}
