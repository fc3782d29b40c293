import type { Context } from '../engine/context';

export function addCloud(context: Context): void {
  void context;
}
