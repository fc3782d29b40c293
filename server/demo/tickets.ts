import type { Context } from '../engine/context';

export function addTickets(context: Context): void {
  void context;
}
