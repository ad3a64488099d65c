import { parentPort, workerData } from 'node:worker_threads';
import type { PackedGrid } from '../../api/records.ts';
import { unpackGrid } from '../packed-grid.ts';
import type { Pose } from '../pose.ts';
import { refine } from './align.ts';
import { identify } from './match.ts';

export interface PackedFloor {
  id: string;
  packed: PackedGrid;
}

/** Grids come packed, because copying or unpacking a large one would hold the robots' thread. */
export type Job =
  | { identify: PackedGrid; among: PackedFloor[] }
  | { refine: PackedGrid; onto: PackedGrid; guess: Pose };

const unpacked = ({ id, packed }: PackedFloor) => ({ id, map: unpackGrid(packed) });

const job = workerData as Job;
parentPort?.postMessage(
  'identify' in job
    ? identify(unpackGrid(job.identify), job.among.map(unpacked))
    : refine(unpackGrid(job.refine), unpackGrid(job.onto), job.guess),
);
