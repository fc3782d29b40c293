import { deserialize, serialize } from 'node:v8';
import { carryOut } from '../../features/review/worker/orders';
import { Tasks } from '../../features/review/worker/Tasks';

/** The workers that have been started and not ended. */
export const running = new Set<object>();

/** jsdom has no workers, so the review's own tasks run here. Their answers are copied, as a browser copies them. */
export function startWorker() {
  const tasks = new Tasks();
  const worker = {
    onmessage: undefined,
    postMessage: (order) =>
      setTimeout(async () => {
        const answer = await carryOut(tasks, order);
        if (running.has(worker)) worker.onmessage({ data: deserialize(serialize(answer)) });
      }),
    terminate: () => running.delete(worker),
  };
  running.add(worker);
  return worker;
}
