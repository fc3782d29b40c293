import type { Context } from '../engine/context';

export function addJobs(context: Context): void {
  void context;
}
