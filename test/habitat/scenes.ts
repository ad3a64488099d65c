import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// Scenes of boxes, in files that Habitat-Sim loads as it does HM3D's.

type Triple = [number, number, number];

/** In ROS's axes. Its colour is in bytes. */
export interface Box {
  from: Triple;
  to: Triple;
  category: string;
  region?: number;
  colour?: Triple;
}

const box = (category: string, from: Triple, to: Triple, more: Partial<Box> = {}): Box => ({
  category,
  from,
  to,
  ...more,
});

/** 0.1 m thick, about the line between two points. */
const wall = (x1, y1, x2, y2, bottom: number, top: number) =>
  box('wall', [x1 - 0.05, y1 - 0.05, bottom], [x2 + 0.05, y2 + 0.05, top]);

const WOOD = { colour: [160, 120, 80] as Triple };

const shell = (length: number, width: number, height: number) => [
  box('floor', [0, 0, -0.1], [length, width, 0], WOOD),
  box('ceiling', [0, 0, height], [length, width, height + 0.1]),
  wall(0, 0, length, 0, 0, height),
  wall(0, width, length, width, 0, height),
  wall(0, 0, 0, width, 0, height),
  wall(length, 0, length, width, 0, height),
];

/** Two rooms of 4 × 4 m, with a doorway at the north end of the wall between them. */
export const FLAT: Box[] = [
  ...shell(8, 4, 2.6),
  wall(4, 0, 4, 2.65, 0, 2.6),
  wall(4, 3.85, 4, 4, 0, 2.6),
  box('sofa', [7.05, 0.15, 0], [7.85, 2.05, 0.85], { region: 2, colour: [200, 40, 40] }),
  box('fridge', [4.1, 0.1, 0], [4.8, 0.8, 1.8], { region: 2, colour: [150, 190, 230] }),
  box('plant', [0.15, 0.15, 0], [0.65, 0.65, 1.2], { region: 1, colour: [40, 160, 60] }),
];

const [STEPS, RISE, TREAD] = [16, 0.17, 0.27];
const [UPSTAIRS, FOOT, HEAD] = [STEPS * RISE, 3, 3 + STEPS * TREAD];

/** 10 × 5 m. The stairs rise eastwards along the north wall, and the bed is over the sofa. */
export const TWO_STOREYS: Box[] = [
  ...shell(10, 5, UPSTAIRS + 2.6),
  ...Array.from({ length: STEPS }, (_, i) =>
    box('stairs', [FOOT + i * TREAD, 3.7, 0], [FOOT + (i + 1) * TREAD, 4.9, (i + 1) * RISE], WOOD),
  ),
  box('floor', [0, 0, 2.6], [10, 3.7, UPSTAIRS], WOOD),
  box('floor', [0, 3.7, 2.6], [FOOT, 5, UPSTAIRS], WOOD),
  box('floor', [HEAD, 3.7, 2.6], [10, 5, UPSTAIRS], WOOD),
  box('railing', [FOOT - 0.05, 3.65, UPSTAIRS], [HEAD, 3.7, UPSTAIRS + 1]),
  box('railing', [FOOT - 0.05, 3.7, UPSTAIRS], [FOOT, 5, UPSTAIRS + 1]),
  wall(5, 0, 5, 2.3, UPSTAIRS, UPSTAIRS + 2.6),
  box('sofa', [1, 0.2, 0], [3, 1.2, 0.85], { region: 1, colour: [200, 40, 40] }),
  box('bed', [1, 0.2, UPSTAIRS], [3, 1.2, UPSTAIRS + 0.6], { region: 2, colour: [50, 70, 200] }),
];

const DATASET_CONFIG = {
  stages: {
    paths: { '.glb': ['val/*/*.basis.glb'] },
    default_attributes: {
      shader_type: 'flat',
      up: [0, 0, 1],
      front: [0, 1, 0],
      origin: [0, 0, 0],
      semantic_descriptor_filename: '%%CONFIG_NAME_AS_ASSET_FILENAME%%.semantic.txt',
      semantic_asset: '%%CONFIG_NAME_AS_ASSET_FILENAME%%.semantic.glb',
      has_semantic_textures: false,
    },
  },
};

/** Returns the path of the scene's file, under `hm3d/val/` in the folder. */
export function writeScene(folder: string, name: string, boxes: Box[], { labelled = true } = {}) {
  const home = join(folder, 'hm3d/val', `00800-${name}`);
  mkdirSync(home, { recursive: true });
  const file = join(home, `${name}.basis.glb`);
  writeFileSync(file, glbOf(boxes, shaded));
  if (!labelled) return file;

  const lines = boxes.map(({ category, region = 0 }, index) => {
    const hex = Buffer.from(labelColour(index)).toString('hex').toUpperCase();
    return `${index + 1},${hex},"${category}",${region}\n`;
  });
  writeFileSync(join(home, `${name}.semantic.txt`), `HM3D Semantic Annotations\n${lines.join('')}`);
  const labels = glbOf(boxes, (_, index) => labelColour(index).map(linear));
  writeFileSync(join(home, `${name}.semantic.glb`), labels);
  const config = join(folder, 'hm3d/hm3d_annotated_basis.scene_dataset_config.json');
  writeFileSync(config, JSON.stringify(DATASET_CONFIG));
  return file;
}

type Paint = (box: Box, index: number, axis: number) => number[];

/** Habitat does not light a scan, so the shading is in the colours. */
const shaded: Paint = ({ colour = [225, 220, 210] }, _, axis) =>
  colour.map((byte) => (byte / 255) * [0.7, 0.85, 1][axis]);

const labelColour = (index: number) => [200, index >> 8, index & 255];

/** Habitat turns a label's vertex colours to sRGB before it looks them up. */
const linear = (byte: number) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;

/** Two triangles, anticlockwise from the side that their axis points to. */
const SQUARE = ['00', '10', '11', '00', '11', '01'];

/** The corners of a box's triangles in the file's axes, where ROS's x is y and its y is −x. */
function cornersOf({ from, to, category }: Box) {
  const ends = [
    [-to[1], from[0], from[2]],
    [-from[1], to[0], to[2]],
  ];
  const faces = [0, 1, 2].flatMap((axis) => [0, 1].map((side) => ({ axis, side })));
  // A scan has no roof, which Habitat would take for a floor.
  if (category === 'ceiling') faces.pop();
  const corners = faces.flatMap(({ axis, side }) =>
    (side ? SQUARE : SQUARE.toReversed()).map((across) => {
      const sides = `${side}${across}`;
      return { axis, at: [0, 1, 2].map((i) => ends[sides[(i - axis + 3) % 3]][i]) };
    }),
  );
  return { corners, min: ends[0].map(Math.fround), max: ends[1].map(Math.fround) };
}

const [FLOAT, UNSIGNED_INT] = [5126, 5125];

/** One mesh, with a primitive for each box. */
function glbOf(boxes: Box[], paint: Paint): Buffer {
  const [arrays, bufferViews, accessors] = [[], [], []] as [Buffer[], object[], object[]];
  let byteOffset = 0;
  function add(values: Float32Array | Uint32Array, accessor: object): number {
    arrays.push(Buffer.from(values.buffer));
    const bufferView =
      bufferViews.push({ buffer: 0, byteOffset, byteLength: values.byteLength }) - 1;
    byteOffset += values.byteLength;
    return accessors.push({ bufferView, ...accessor }) - 1;
  }

  const primitives = boxes.map((box, index) => {
    const { corners, min, max } = cornersOf(box);
    const count = corners.length;
    const vectors = { count, type: 'VEC3', componentType: FLOAT };
    const positions = new Float32Array(corners.flatMap(({ at }) => at));
    const colours = new Float32Array(corners.flatMap(({ axis }) => paint(box, index, axis)));
    const order = new Uint32Array(corners.keys());
    return {
      attributes: {
        POSITION: add(positions, { ...vectors, min, max }),
        COLOR_0: add(colours, vectors),
      },
      indices: add(order, { count, type: 'SCALAR', componentType: UNSIGNED_INT }),
      material: 0,
    };
  });
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0 } }],
    buffers: [{ byteLength: byteOffset }],
    bufferViews,
    accessors,
  });
  const chunks = Buffer.concat([
    chunk('JSON', Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4))),
    chunk('BIN\0', Buffer.concat(arrays)),
  ]);
  return Buffer.concat([Buffer.from('glTF'), uint32(2), uint32(12 + chunks.length), chunks]);
}

const uint32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);

const chunk = (type: string, data: Buffer) =>
  Buffer.concat([uint32(data.length), Buffer.from(type), data]);
