import type { Context } from '../engine/context';

export function addSessions(context: Context): void {
  void context;
}
