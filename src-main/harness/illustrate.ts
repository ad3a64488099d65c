import sharp from 'sharp';
import { z } from 'zod';
import { Photo, type Candidate, type Decision, type Place } from '../api/records.ts';
import { drawTopDown, MAP_PIXELS } from '../perception/drawing/top-down.ts';
import { drawView } from '../perception/drawing/view.ts';
import type { Frame } from '../perception/frame.ts';
import type { Sighting } from '../perception/sightings.ts';
import type { TaskContext } from './context.ts';
import type { Illustration } from './observation.ts';

const RECALLED_SIDE = 512;

/** The part of `inspect_place`'s feedback that becomes pictures. */
const Recollection = z.object({ place: z.object({ id: z.string() }), photos: z.array(Photo) });

interface Subjects {
  candidates: readonly Candidate[];
  /** For the map, as are the detections. */
  places: readonly Place[];
  detections: readonly Sighting[];
  last: Decision | undefined;
}

/** An observation's pictures: the views, the map, and the photos that the last call recalled. */
export function illustrate(
  context: TaskContext,
  frames: Frame[],
  subjects: Subjects,
): Promise<Illustration[]> {
  const { robot, memory, surroundings, progress, trace } = context;
  const { candidates, places, detections, last } = subjects;

  const views = frames.map(async (frame): Promise<Illustration> => {
    const jpeg = await drawView(frame, {
      candidates,
      sightings: progress.sightings,
      floor: robot.elevation,
    });
    return { kind: 'view', label: frame.name, jpeg, width: frame.width, height: frame.height };
  });

  const map = drawTopDown(surroundings.terrain, {
    pose: robot.pose,
    trail: trace.trail,
    candidates,
    places: [...new Map(places.map((place) => [place.id, place])).values()],
    detections,
    closedDoors: surroundings.doors.closed(),
  }).then((jpeg): Illustration => ({
    kind: 'map',
    label: 'map',
    jpeg,
    width: MAP_PIXELS,
    height: MAP_PIXELS,
  }));

  const recollection = Recollection.safeParse(last?.feedback).data;
  const recalled = recollection?.photos
    .filter(({ hash }) => memory.photos.has(hash))
    .map(async ({ hash, camera }): Promise<Illustration> => {
      const { data, info } = await sharp(memory.photos.jpeg(hash))
        .resize(RECALLED_SIDE, RECALLED_SIDE, { fit: 'inside', withoutEnlargement: true })
        .toBuffer({ resolveWithObject: true });
      const label = `stored photo of ${recollection.place.id}, ${camera}`;
      return { kind: 'recalled', label, jpeg: data, width: info.width, height: info.height };
    });

  return Promise.all([...views, map, ...(recalled ?? [])]);
}
