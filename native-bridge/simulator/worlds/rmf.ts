import { parse } from 'node:path';
import { Refusal } from '../../../src-main/api/errors.ts';
import { badFile, checked } from '../../../src-main/geometry/map-file/input-file.ts';
import {
  clamp,
  distance,
  fromFrame,
  wrapAngle,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { FURNITURE } from './catalogue.ts';
import { fitFurniture } from './fit-furniture.ts';
import { cornersOf } from './footprint.ts';
import { cutGaps, type Gap } from './gaps.ts';
import { floorColour, pieceNamed } from './kinds.ts';
import { buildingFile, type Building, type Level, type Lift } from './rmf-file.ts';
import { fittedFrame, IN_METRES, measuredFrame, place, type DrawingFrame } from './rmf-frame.ts';
import type { Door, Furniture, Wall, World } from './world.ts';

/** As Open-RMF builds them. */
const WALL_THICKNESS = 0.1;
const CEILING_HEIGHT = 2.5;
const SHAFT_GAP = 0.05;
/** A model that is raised further than this stands on something, or hangs. */
const RAISED = 0.3;
/** Gazebo's furniture models face -y. */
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
  const lifts = Object.values(building.lifts ?? {})
    .filter((lift) => lift.level_doors?.[name]?.length)
    .map((lift) => {
      const drawnOn = levelName(
        building,
        lift.reference_floor_name || referenceName(building),
        path,
      );
      return liftAt(
        { ...place(frameOf(building, drawnOn, path), lift), yaw: lift.yaw },
        lift,
        name,
      );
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
  return fitFurniture(world, furniture, [...doors, ...liftDoors]);
}

const OPEN_DOOR = { colour: 'brown', open: true, locked: false } as const;

const wallAlong = (ends: Gap, material: Wall['material']): Wall => ({
  ...ends,
  thickness: WALL_THICKNESS,
  material,
  colour: 'white',
});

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

/** A closed shaft, with lift doors on the outside wherever the cabin opens on this level. */
function liftAt(cabin: Pose, lift: Lift, level: string): { shaft: Wall[]; fronts: Furniture[] } {
  const half = { x: lift.width / 2 + SHAFT_GAP, y: lift.depth / 2 + SHAFT_GAP };
  const corners = cornersOf({ ...cabin, length: 2 * half.x, breadth: 2 * half.y });
  const shaft = corners.map((to, i) => wallAlong({ from: corners.at(i - 1)!, to }, 'plaster'));
  const { size, colours } = FURNITURE.lift;
  const fronts = lift
    .level_doors![level]!.flatMap((name) => lift.doors?.[name] ?? [])
    .map((door): Furniture => {
      const isAtEnd = Math.abs(Math.abs(door.x) - half.x) <= Math.abs(Math.abs(door.y) - half.y);
      const [out, along] = isAtEnd ? (['x', 'y'] as const) : (['y', 'x'] as const);
      const side = door[out] > 0 ? 1 : -1;
      const centre: Point = { x: 0, y: 0 };
      centre[along] = clamp(door[along], -half[along], half[along]);
      centre[out] = side * (half[out] + (WALL_THICKNESS + size.depth) / 2);
      const yaw = cabin.yaw + (isAtEnd ? Math.atan2(0, side) : Math.atan2(side, 0));
      return {
        kind: 'lift',
        ...fromFrame(cabin, centre),
        yaw: wrapAngle(yaw),
        size: { ...size, width: Math.min(Math.max(size.width, door.width), 2 * half[along]) },
        colour: colours[0],
      };
    });
  return { shaft, fronts };
}
