import { parentPort, workerData } from 'node:worker_threads';
import { refine } from './align.ts';
import { identify } from './match.ts';

export type Job = { identify: Parameters<typeof identify> } | { refine: Parameters<typeof refine> };

const job = workerData as Job;
parentPort?.postMessage('identify' in job ? identify(...job.identify) : refine(...job.refine));
