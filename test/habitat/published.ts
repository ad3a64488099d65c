import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { FLAT, type Box } from './scenes.ts';

// Episodes of our own for the scene FLAT, laid out as each of the eight data sets is published.

export const SCENE = 'flat0000000';
const SCENE_FILE = `${SCENE}.basis.glb`;
const SCENE_ID = `hm3d/val//00800-${SCENE}/${SCENE_FILE}`;

/** From ROS's axes to Habitat's. */
export const at = (x, y, z = 0) => [-y, z, -x];
export const facing = (yaw) => [0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)];

export function writeJson(file: string, content: unknown): string {
  mkdirSync(dirname(file), { recursive: true });
  const text = JSON.stringify(content);
  writeFileSync(file, file.endsWith('.gz') ? gzipSync(text) : text);
  return file;
}

const every = (step, from, to) =>
  Array.from({ length: Math.floor((to - from) / step + 1e-6) + 1 }, (_, i) => from + i * step);

/** A box of a scene. Its view points are the floor within 1 m of it, from one x to another. */
function thing(scene: Box[], category: string, [west, east]: number[]) {
  const { from, to } = scene.find((box) => box.category === category)!;
  const gap = (value, axis) => Math.max(from[axis] - value, 0, value - to[axis]);
  const spots = every(0.1, west, east).flatMap((x) => every(0.1, 0.3, 3.7).map((y) => [x, y]));
  return {
    object_category: category,
    object_id: `${category}_1`,
    position: at(...from.map((low, axis) => (low + to[axis]) / 2)),
    view_points: spots
      .filter(([x, y]) => Math.abs(Math.hypot(gap(x, 0), gap(y, 1)) - 0.61) < 0.4)
      .map(([x, y]) => ({ agent_state: { position: at(x, y, from[2]), rotation: facing(0) } })),
  };
}

const SOFA = thing(FLAT, 'sofa', [4.35, 7.7]);
const FRIDGE = thing(FLAT, 'fridge', [4.35, 7.7]);
const PLANT = thing(FLAT, 'plant', [0.3, 3.7]);
const AT_THE_FRIDGE = {
  position: at(4.45, 2.5, 1.2),
  rotation: facing(-Math.PI / 2),
  hfov: 60,
  image_dimensions: [240, 320],
};

export const START = {
  episode_id: 7,
  scene_id: SCENE_ID,
  start_position: at(2, 3.25),
  start_rotation: facing(0),
};

export const INSTRUCTED = {
  ...START,
  trajectory_id: 1,
  goals: [{ position: at(7, 3.25), radius: 3 }],
  reference_path: [at(2, 3.25), at(7, 3.25)],
  info: { geodesic_distance: 5 },
  instruction: { instruction_text: 'Go straight on for 5 m. ', instruction_tokens: [1, 2, 0] },
};
export const TRUTH = { locations: every(0.25, 2, 7).map((x) => at(x, 3.25)), forward_steps: 20 };

export const byName = (goals, sceneFile = SCENE_FILE) =>
  Object.fromEntries(Object.entries(goals).map(([name, it]) => [`${sceneFile}_${name}`, it]));

/** The split's own file has no episodes. */
export function withContent(folder: string, content: object, scene = SCENE): string {
  writeJson(join(folder, 'val/content', `${scene}.json.gz`), content);
  return writeJson(join(folder, 'val/val.json.gz'), { episodes: [] });
}

export function withTruth(folder: string, name: string, episodes): string {
  const truths = Object.fromEntries(episodes.map(({ episode_id }) => [episode_id, TRUTH]));
  writeJson(join(folder, `${name}_gt.json.gz`), truths);
  const vocabulary = { word_list: ['<pad>', 'go'], word2idx_dict: { go: 1 } };
  return writeJson(join(folder, `${name}.json.gz`), { episodes, instruction_vocab: vocabulary });
}

export const LONG_TASK = {
  'Task instruction': 'Take the towel from the sofa to the fridge.',
  Scene: `00800-${SCENE}`,
  Robot: 'stretch',
  'Subtask list': ["Move_to('sofa_2')", "Grab('towel')", "Move_to('fridge_2')", "Release('towel')"],
  Object: [
    ['sofa', 'Region 2: lounge'],
    ['fridge', 'Region 2: lounge'],
  ],
  gt_step: [30, 10],
};

export const GOAT_GOALS = byName({
  seat: [{ ...PLANT, object_id: 'seat_1', children_object_categories: ['sofa', 'bench'] }],
  sofa: [{ ...SOFA, children_object_categories: [], lang_desc: 'a red sofa by the wall.' }],
  fridge: [{ ...FRIDGE, children_object_categories: [], image_goals: [AT_THE_FRIDGE] }],
  plant: [{ ...PLANT, children_object_categories: [], lang_desc: 'very '.repeat(55) + 'green' }],
});

/** Each writes one episode in a folder, and returns what `--dataset` is given. */
export const PUBLISHED = {
  r2r: (folder) => withTruth(folder, 'val_unseen', [INSTRUCTED]),

  rxr(folder) {
    const instruction = { ...INSTRUCTED.instruction, instruction_id: '3', language: 'en-IN' };
    withTruth(folder, 'val_unseen_follower', [{ ...INSTRUCTED, instruction }]);
    withTruth(folder, 'val_unseen_guide', [{ ...INSTRUCTED, instruction }]);
    return folder;
  },

  hm3d: (folder) =>
    withContent(folder, {
      goals_by_category: byName({ sofa: [SOFA], plant: [PLANT] }),
      episodes: [{ ...START, object_category: 'sofa', goals: [] }],
      category_to_task_category_id: { sofa: 0, plant: 1 },
    }),

  ovon: (folder) =>
    withContent(folder, {
      episodes: [
        { ...START, object_category: 'appliance', children_object_categories: ['fridge', 'oven'] },
      ],
      goals_by_category: byName({ appliance: [], fridge: [FRIDGE] }),
    }),

  vlln: (folder) =>
    writeJson(join(folder, 'val_unseen_iion.json.gz'), {
      episodes: [
        {
          ...START,
          object_category: 'sofa',
          frames: [],
          instruction: {
            task_type: 'iion',
            instruction_text: 'Find the sofa.',
            instance_id: ['9'],
          },
          goals: [SOFA],
        },
      ],
    }),

  coin: (folder) =>
    withContent(folder, {
      episodes: [
        {
          ...START,
          object_category: 'fridge',
          object_instance_id: 10,
          instruction: 'Find the pale blue fridge in the corner.',
          instruction_input: 'Find the fridge',
          camera_spec: AT_THE_FRIDGE,
        },
      ],
      goals: byName({ 10: [{ ...FRIDGE, distractors: [] }] }),
    }),

  lhpr(folder) {
    writeJson(join(folder, 'episode_task/batch_1.json.gz'), {
      4: { lh_task: LONG_TASK, st_task: [] },
    });
    return folder;
  },

  goat: (folder) =>
    withContent(folder, {
      episodes: [
        {
          ...START,
          tasks: [
            ['sofa', 'description', 'sofa_1'],
            ['plant', 'description', 'plant_1'],
            ['fridge', 'image', 'fridge_1', 0],
            ['seat', 'object', null],
          ],
        },
      ],
      goals: GOAT_GOALS,
    }),
};

export const HOUSE = 'house000000';

/** In a scene like TWO_STOREYS: from downstairs to the bed, and from upstairs to the sofa under it. */
export function overTheStairs(folder: string, house: Box[]): string {
  const sceneFile = `${HOUSE}.basis.glb`;
  const scene_id = `hm3d/val/00800-${HOUSE}/${sceneFile}`;
  const goals = {
    bed: [thing(house, 'bed', [0.3, 4.7])],
    sofa: [thing(house, 'sofa', [0.3, 4.7])],
  };
  const episodes = [
    { ...START, scene_id, start_position: at(1, 2.5), object_category: 'bed' },
    { ...START, scene_id, start_position: at(8.5, 1.5, 2.72), object_category: 'sofa' },
  ];
  return withContent(folder, { episodes, goals_by_category: byName(goals, sceneFile) }, HOUSE);
}
