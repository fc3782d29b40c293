// A thread that reads one uploaded file and ends. See readUploadedTable.ts.
import { parentPort, workerData } from 'node:worker_threads';
import { attemptReading } from '@spreadsheets/reading';

parentPort?.postMessage(attemptReading(...(workerData as Parameters<typeof attemptReading>)));
