// A thread that moves the journal into the database once and ends. See journal.ts.
import '../cli/heap';
import { workerData } from 'node:worker_threads';
import { Database } from '../storage/database';

const database = new Database(workerData as string);
database.checkpoint();
database.close();
