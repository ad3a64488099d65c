import type { World } from '../../../native-bridge/simulator/worlds/world.ts';
import { messageOf } from '../../api/errors.ts';
import { runJob, type Job, type JobResult } from './conditions.ts';

export type WorkerReply = { result: JobResult } | { error: string };

/** The same object each time, since what has been measured of a world is kept with it. */
const worlds = new Map<string, World>();

process.on('disconnect', () => process.exit());
process.on('message', (job: Job) => {
  if ('world' in job.venue) {
    const { name } = job.venue.world;
    worlds.set(name, (job.venue.world = worlds.get(name) ?? job.venue.world));
  }
  const reply = (message: WorkerReply) => process.send?.(message);
  runJob(job).then(
    (result) => reply({ result }),
    (error: unknown) => reply({ error: messageOf(error) }),
  );
});
