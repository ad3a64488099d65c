import { parentPort, workerData } from 'node:worker_threads';
import { identify } from './match.ts';

parentPort?.postMessage(identify(...(workerData as Parameters<typeof identify>)));
