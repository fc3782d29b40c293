import { FileProblem, type SheetProblemKind } from '@spreadsheets/problems';
import type { Context } from '../../engine/requests/context';
import { refusal } from '../../engine/requests/errors';

/** Turns a problem with a file into a 400 that names it. */
export async function refusingBadFiles<Result>({ t }: Context, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof FileProblem)) throw error;
    throw refusal(400, `file_${error.kind}`, t(`file.${error.kind as SheetProblemKind}`, error.details));
  }
}
