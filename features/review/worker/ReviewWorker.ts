import type { ListPage, ListQuery } from './listing';
import type { Answer, Order } from './orders';
import { startWorker } from './startWorker';
import type { Rows, Tasks } from './Tasks';

/** Worded like any other code that did not load, as happens in a tab that has outlived an upgrade. */
const loadFailure = (): Error => Object.assign(new Error('The worker did not load'), { name: 'ChunkLoadError' });

/** One piece of the review's work, off the page's thread. Aborting the signal ends it at once and frees its memory. */
export class ReviewWorker {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
  private lastId = 0;
  private failure?: Error;

  constructor(signal: AbortSignal) {
    signal.throwIfAborted();
    this.worker = startWorker();
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      const asker = this.waiting.get(data.id);
      this.waiting.delete(data.id);
      if ('failure' in data) asker?.reject(new Error(data.failure));
      else asker?.resolve(data.result);
    };
    this.worker.onerror = () => this.end(loadFailure());
    signal.addEventListener('abort', () => this.end(signal.reason as Error));
  }

  run<Task extends keyof Tasks>(
    task: Task,
    ...given: Parameters<Tasks[Task]>
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    if (this.failure) return Promise.reject(this.failure);
    const id = (this.lastId += 1);
    return new Promise<unknown>((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      this.worker.postMessage({ id, task, given } satisfies Order);
    }) as Promise<Awaited<ReturnType<Tasks[Task]>>>;
  }

  page<Name extends keyof Rows>(list: Name, query: ListQuery): Promise<ListPage<Rows[Name]>> {
    return this.run('page', list, query) as Promise<ListPage<Rows[Name]>>;
  }

  private end(cause: Error): void {
    this.failure = cause;
    this.worker.terminate();
    for (const { reject } of this.waiting.values()) reject(cause);
    this.waiting.clear();
  }
}
