import type { Tasks } from './Tasks';

export interface Order {
  id: number;
  task: keyof Tasks;
  given: unknown[];
}

export type Answer = { id: number } & ({ result: unknown } | { failure: string });

export async function carryOut(tasks: Tasks, { id, task, given }: Order): Promise<Answer> {
  try {
    return { id, result: await (tasks[task] as (...values: unknown[]) => unknown).apply(tasks, given) };
  } catch (error) {
    return { id, failure: String(error) };
  }
}
