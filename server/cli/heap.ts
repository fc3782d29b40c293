// Loaded before all else, while the heap is still small. Left to itself, V8 spends memory freely in each thread.
import { setFlagsFromString } from 'node:v8';

// It would let a long export's garbage grow to four times what is in use.
setFlagsFromString('--heap-growing-percent=50');
// It would collect nothing in a new thread before there was a great deal.
setFlagsFromString('--initial-old-space-size=12');
// The main thread would keep 32 MB for its newest objects. The other threads start at the size that they are given.
const holdYoungHeap = (): void => setFlagsFromString('--semi-space-growth-factor=1');
holdYoungHeap();
// V8 sets that back to 2, for all threads, whenever one starts.
process.on('worker', (worker) => worker.once('online', holdYoungHeap));
setFlagsFromString('--min-semi-space-size=4');
// Those are so few that helpers would cost more than they save, and on a busy machine keep the thread waiting.
setFlagsFromString('--no-parallel-scavenge');
// For server/threads/garbage.ts.
setFlagsFromString('--expose-gc');
// It would count a copy's freed buffers as in use for a while longer, and answer with a full collection every 50 MB.
setFlagsFromString('--no-concurrent-array-buffer-sweeping');
