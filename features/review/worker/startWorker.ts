// A file of its own, so that tests without a browser can put a stand-in here.
export const startWorker = (): Worker => new Worker(new URL('./review.worker.ts', import.meta.url));
