import { parentPort, workerData } from 'node:worker_threads';
import type { PackedGrid } from '../../api/records.ts';
import type { Grid } from '../grid.ts';
import { unpackGrid } from '../packed-grid.ts';
import { refine } from './align.ts';
import { identify } from './match.ts';

/** Unpacked here, and not on the robots' thread. */
export interface PackedFloor {
  id: string;
  packed: PackedGrid;
}

export type Job = { identify: Grid; among: PackedFloor[] } | { refine: Parameters<typeof refine> };

const unpacked = ({ id, packed }: PackedFloor) => ({ id, map: unpackGrid(packed) });

const job = workerData as Job;
parentPort?.postMessage(
  'identify' in job ? identify(job.identify, job.among.map(unpacked)) : refine(...job.refine),
);
