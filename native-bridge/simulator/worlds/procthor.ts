import { parse } from 'node:path';
import { z } from 'zod';
import { badFile, checked } from '../../../src-main/geometry/map-file/input-file.ts';
import {
  advance,
  clamp,
  distance,
  headingTo,
  radians,
  wrapAngle,
  type Point,
} from '../../../src-main/geometry/pose.ts';
import { fitFurniture } from './fit-furniture.ts';
import { cutGaps, type Gap } from './gaps.ts';
import { floorColour, kindNamed, pieceNamed, wordsOf } from './kinds.ts';
import { coordinate, listOf, MOST } from './limits.ts';
import type { Door, Furniture, Room, Wall, World } from './world.ts';

const WALL_THICKNESS = 0.1;
/** Metres. Only tall furniture has its middle higher than this and still stands on the floor. */
const HUNG_HEIGHT = 0.9;
const NOT_ON_THE_FLOOR = /\b(decor|painting|photo|poster|mirror|curtains?|blinds|rug|carpet)\b/;

const name = z.string().max(200);
const vector = z.object({ x: coordinate, y: coordinate, z: coordinate });
const polygon = z.array(vector).min(3).max(MOST.corners);

const houseFile = z.object({
  rooms: listOf(
    z.object({
      roomType: name.default('Room'),
      floorPolygon: polygon,
      floorMaterial: z.union([name, z.object({ name }).transform((it) => it.name)]).catch(''),
    }),
    MOST.rooms,
  ),
  walls: listOf(z.object({ id: name, polygon, empty: z.boolean().nullish() }), MOST.walls),
  doors: listOf(
    z.object({
      id: name,
      assetId: name.default(''),
      wall0: name,
      room0: name,
      room1: name.nullish(),
      holePolygon: z.array(vector).min(2).max(MOST.corners),
      openness: z.number().nullish(),
    }),
    MOST.doors,
  ),
  objects: listOf(
    z.object({
      assetId: name,
      position: vector,
      rotation: vector,
      children: listOf(z.object({ assetId: name }), MOST.furniture),
    }),
    MOST.furniture,
  ),
});

type House = z.infer<typeof houseFile>;

/** Unity is left-handed with y up, so from above its x and z lie as our x and y do. */
const onFloor = ({ x, z }: z.infer<typeof vector>): Point => ({ x, y: z });

/** Unity turns clockwise from its z axis. */
const yawOf = (rotation: z.infer<typeof vector>): number => wrapAngle(radians(90 - rotation.y));

export function readHouse(fields: unknown, path: string): { world: World; warnings: string[] } {
  const house = checked(houseFile, fields, path);
  const walls = wallsOf(house);
  if (walls.length === 0) throw badFile(path, 'has no walls');
  const doorways = house.doors.map((door) => ({ door, gap: gapOf(door, house, path) }));
  const gaps = doorways.map(({ gap }) => gap);
  const height = Math.max(...house.walls.map((wall) => Math.max(...wall.polygon.map((p) => p.y))));
  const world = {
    name: parse(path).name,
    ceilingHeight: clamp(height, 2.4, 4),
    walls: cutGaps(walls, gaps),
    doors: doorways.flatMap(({ door, gap }) => leafOf(door, gap) ?? []),
    rooms: house.rooms.map(roomOf),
    furniture: [],
    signs: [],
  };
  return fitFurniture(
    world,
    house.objects.flatMap((object) => furnitureOf(object) ?? []),
    gaps,
  );
}

/** A wall is an upright rectangle, which begins at its first corner. */
function endsOf(wall: House['walls'][number]): Gap {
  const corners = wall.polygon.map(onFloor);
  const from = corners[0]!;
  return { from, to: corners.reduce((a, b) => (distance(from, b) > distance(from, a) ? b : a)) };
}

/** The file lists a wall once for each side, and an open boundary between rooms as an empty one. */
function wallsOf(house: House): Wall[] {
  const walls = new Map<string, Wall>();
  for (const ends of house.walls.filter((wall) => !wall.empty).map(endsOf)) {
    if (distance(ends.from, ends.to) === 0) continue;
    const key = [ends.from, ends.to].map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).sort();
    walls.set(key.join(), {
      ...ends,
      thickness: WALL_THICKNESS,
      material: 'plaster',
      colour: 'white',
    });
  }
  return [...walls.values()];
}

function gapOf(door: House['doors'][number], house: House, path: string): Gap {
  const wall = house.walls.find(({ id }) => id === door.wall0);
  if (!wall) throw badFile(path, `puts ${door.id} in ${door.wall0}, which is not among its walls`);
  const { from, to } = endsOf(wall);
  const along = door.holePolygon.map(({ x }) => x);
  return {
    from: advance(from, headingTo(from, to), Math.min(...along)),
    to: advance(from, headingTo(from, to), Math.max(...along)),
  };
}

/** Nothing for a bare frame. The way out of the house is locked, as there is nothing out there. */
function leafOf(door: House['doors'][number], gap: Gap): Door | undefined {
  const locked = !door.room1 || door.room1 === door.room0;
  if (!locked && /frame/i.test(door.assetId)) return undefined;
  const open = !locked && (door.openness ?? 1) > 0;
  return { name: door.id, ...gap, colour: 'brown', open, locked };
}

const roomOf = (room: House['rooms'][number]): Room => ({
  name: wordsOf(room.roomType),
  outline: room.floorPolygon.map(onFloor),
  floorColour: floorColour(room.floorMaterial),
});

/** Nothing for what hangs on a wall. What lies on other furniture is among its `children`. */
function furnitureOf(object: House['objects'][number]): Furniture | undefined {
  const { assetId, position, rotation, children } = object;
  const own = kindNamed(assetId);
  // Our television comes with its stand.
  const hasScreen = children.some((child) => kindNamed(child.assetId) === 'television');
  const kind = own === 'dresser' && hasScreen ? 'television' : own;
  const piece = pieceNamed(assetId, { ...onFloor(position), yaw: yawOf(rotation) }, kind);
  // A position is the middle of the object, so it is half as high as anything on the floor.
  const isHung = position.y > Math.max(HUNG_HEIGHT, 0.7 * piece.size.height);
  if (isHung || NOT_ON_THE_FLOOR.test(wordsOf(assetId))) return undefined;
  if (kind !== 'box') return piece;
  const height = Math.max(0.25, 2 * position.y);
  const side = clamp(height * 0.6, 0.3, 0.5);
  return { ...piece, size: { depth: side, width: side, height } };
}
