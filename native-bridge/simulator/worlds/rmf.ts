import { parse } from 'node:path';
import { Refusal } from '../../../src-main/api/errors.ts';
import { badFile, checked } from '../../../src-main/geometry/map-file/input-file.ts';
import { distance, fromFrame, wrapAngle } from '../../../src-main/geometry/pose.ts';
import { turnToFit } from './facing.ts';
import { fitFurniture } from './fit-furniture.ts';
import { wallFootprint } from './footprint.ts';
import { cutGaps, type Gap } from './gaps.ts';
import { floorColour, pieceNamed } from './kinds.ts';
import { buildingFile, type Building, type Level } from './rmf-file.ts';
import { fittedFrame, IN_METRES, measuredFrame, place, type DrawingFrame } from './rmf-frame.ts';
import { liftAt, wallAlong } from './rmf-lift.ts';
import type { Door, World } from './world.ts';

/** As Open-RMF builds it. */
const CEILING_HEIGHT = 2.5;
/** A model that is raised further than this stands on something, or hangs. */
const RAISED = 0.3;
/** Most Gazebo models face -y. */
const MODEL_FRONT = -Math.PI / 2;

export function readBuilding(
  fields: unknown,
  path: string,
  wantedLevel?: string,
): { world: World; warnings: string[] } {
  const building = checked(buildingFile, fields, path);
  checkDrawings(building, path);
  const name = levelName(building, wantedLevel ?? referenceName(building), path);
  const level = building.levels[name]!;
  if (level.walls.length === 0) throw badFile(path, `has no walls on level ${name}`);
  const frame = frameOf(building, name, path);
  const vertices = level.vertices.map((vertex) => place(frame, vertex));
  const endsOf = ({ from, to }: { from: number; to: number }): Gap => ({
    from: vertices[from]!,
    to: vertices[to]!,
  });
  const hasLength = ({ from, to }: Gap): boolean => distance(from, to) > 0;

  const doors = level.doors
    .map((door, i): Door => ({ name: doorName(level, i), ...endsOf(door), ...OPEN_DOOR }))
    .filter(hasLength);
  const walls = level.walls
    .map((wall) => wallAlong(endsOf(wall), (wall.alpha ?? 1) < 1 ? 'glass' : 'plaster'))
    .filter(hasLength);
  const footprints = walls.map(wallFootprint);
  const lifts = Object.values(building.lifts ?? {})
    .filter((lift) => lift.level_doors?.[name]?.length)
    .map((lift) => {
      const drawnOn = levelName(
        building,
        lift.reference_floor_name || referenceName(building),
        path,
      );
      const cabin = { ...place(frameOf(building, drawnOn, path), lift), yaw: lift.yaw };
      return liftAt(cabin, lift, name, footprints);
    });

  const world = {
    name: `${building.name || parse(path).name} ${name}`,
    ceilingHeight: CEILING_HEIGHT,
    walls: [...cutGaps(walls, doors), ...lifts.flatMap((lift) => lift.shaft)],
    doors,
    rooms: level.floors
      .filter((floor) => floor.vertices.length > 2)
      .map((floor, i) => ({
        name: `floor ${i + 1}`,
        outline: floor.vertices.map((vertex) => vertices[vertex]!),
        floorColour: floorColour(floor.parameters?.texture_name ?? ''),
      })),
    furniture: lifts.flatMap((lift) => lift.fronts),
    signs: [],
  };
  const furniture = level.models
    .filter((model) => model.z < RAISED)
    .map((model) => {
      const yaw = wrapAngle(model.yaw + frame.yaw + MODEL_FRONT);
      return pieceNamed(model.model_name, { ...place(frame, model), yaw });
    });
  const liftDoors = world.furniture.map((front) => ({
    from: fromFrame(front, { x: front.size.depth, y: -front.size.width / 2 }),
    to: fromFrame(front, { x: front.size.depth, y: front.size.width / 2 }),
  }));
  return fitFurniture(world, turnToFit(furniture, footprints), [...doors, ...liftDoors]);
}

const OPEN_DOOR = { colour: 'brown', open: true, locked: false } as const;

/** Doors are opened by name, and the editor lets names be blank or repeated. */
function doorName({ doors }: Level, index: number): string {
  const { name } = doors[index]!;
  const isFirst = doors.findIndex((door) => door.name === name) === index;
  return name && isFirst ? name : `${name || 'door'} #${index + 1}`;
}

function checkDrawings({ coordinate_system: system, levels }: Building, path: string): void {
  if (system !== 'reference_image' && system !== 'cartesian_meters') {
    throw badFile(
      path,
      `is an outdoor site in ${system} coordinates; only floor plans with walls, in reference_image or cartesian_meters coordinates, can be simulated`,
    );
  }
  if (Object.keys(levels).length === 0) throw badFile(path, 'has no levels');
  for (const [name, { vertices, walls, doors, measurements, floors }] of Object.entries(levels)) {
    const stray = [...walls, ...doors, ...measurements]
      .flatMap(({ from, to }) => [from, to])
      .concat(floors.flatMap((floor) => floor.vertices))
      .find((vertex) => vertex >= vertices.length);
    if (stray !== undefined) throw badFile(path, `uses vertex ${stray}, which level ${name} lacks`);
  }
}

const referenceName = (building: Building): string =>
  building.reference_level_name || Object.keys(building.levels)[0]!;

function levelName(building: Building, wanted: string, path: string): string {
  const names = Object.keys(building.levels);
  const name =
    names.find((it) => it === wanted) ??
    names.find((it) => it.toLowerCase() === wanted.trim().toLowerCase());
  if (name !== undefined) return name;
  throw new Refusal(
    'not_found',
    `${parse(path).base} has no level ${wanted}. Its levels are ${names.join(', ')}.`,
  );
}

/** Fiducials come first, as in Open-RMF, so that the levels lie above one another. */
function frameOf(building: Building, name: string, path: string): DrawingFrame {
  if (building.coordinate_system === 'cartesian_meters') return IN_METRES;
  const level = building.levels[name]!;
  const reference = building.levels[levelName(building, referenceName(building), path)]!;
  const base = measuredFrame(reference);
  const fitted = base && level !== reference ? fittedFrame(level, reference, base) : undefined;
  const frame = fitted ?? measuredFrame(level);
  if (frame) return frame;
  throw badFile(path, `gives level ${name} no scale: add a measurement, or two shared fiducials`);
}
