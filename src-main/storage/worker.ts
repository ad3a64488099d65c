import { parentPort, workerData } from 'node:worker_threads';
import { Refusal, type ErrorCode } from '../api/errors.ts';
import { isDamage } from '../memory/database-file.ts';
import { admit, backUp } from './copying.ts';
import { remedyForDamage } from './damage.ts';
import { stage, swap } from './restoring.ts';

const JOBS = { admit, backUp, remedyForDamage, stage, swap };

export type Jobs = typeof JOBS;
export type Outcome = { result: unknown } | { code: ErrorCode; message: string; isDamage: boolean };

function run({ job, inputs }: { job: keyof Jobs; inputs: [string, string, string] }): Outcome {
  try {
    const work: (...inputs: [string, string, string]) => unknown = JOBS[job];
    return { result: work(...inputs) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { code: error.code, message: error.message, isDamage: isDamage(error) };
  }
}

parentPort?.postMessage(run(workerData as Parameters<typeof run>[0]));
