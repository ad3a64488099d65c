// Finds a Node that can run the console. This file and its two callers must parse on old ones.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const WINDOWS = process.platform === 'win32';
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'evolife');
/** Names the fetched Node once it is whole, so a broken or concurrent fetch is never used. */
const POINTER = join(CACHE, 'node-24.txt');

/** better-sqlite3 needs Node-API 10, which came with Node 22.14, and crashes without it. */
export const isNewEnough = Number(process.versions.napi) >= 10;

/** Ways to install Node 24 into `folder`, best first. */
function sources(folder) {
  const fromConda = ['micromamba', 'mamba', 'conda'].map((program) => ({
    program,
    args: ['create', '-qy', '-p', folder, '--override-channels', '-c', 'conda-forge', 'nodejs=24'],
    node: join(folder, WINDOWS ? 'node.exe' : 'bin/node'),
  }));
  // npm's `node` package picks one of these in an install script, which npm may refuse to run.
  const target = `${WINDOWS ? 'win' : process.platform}-${process.arch}`;
  const name = target === 'darwin-arm64' ? `node-bin-${target}` : `node-${target}`;
  // A surrounding npm command hands its own settings down through the environment.
  const settings = ['--global=false', '--dry-run=false', '--ignore-scripts'];
  const fromNpm = {
    program: 'npm',
    args: ['install', '--prefix', folder, ...settings, `${name}@24`],
    node: join(folder, 'node_modules', name, WINDOWS ? 'bin/node.exe' : 'bin/node'),
  };
  return [...fromConda, fromNpm];
}

const runs = (node) => spawnSync(node, ['--version']).status === 0;

function fetchNode() {
  console.error(
    `EvoLife needs Node 22.14 or newer, and this is ${process.versions.node}. ` +
      `Fetching Node 24 into ${CACHE}, once.`,
  );
  fs.mkdirSync(CACHE, { recursive: true });
  const folder = join(CACHE, `node-24-${Date.now()}-${process.pid}`);
  for (const { program, args, node } of sources(folder)) {
    // On Windows these programs are batch files, which only a shell can start.
    const { status } = spawnSync(program, WINDOWS ? args.map((arg) => `"${arg}"`) : args, {
      shell: WINDOWS,
      stdio: ['ignore', 'ignore', 'inherit'],
      timeout: 600000,
    });
    if (status === 0 && runs(node)) {
      fs.writeFileSync(join(folder, 'path.txt'), node);
      fs.renameSync(join(folder, 'path.txt'), POINTER);
      return node;
    }
    if (fs.existsSync(folder)) fs.rmSync(folder, { recursive: true });
  }
  throw new Error('neither conda-forge nor npm supplied one that runs here');
}

/** The path of a Node 24, fetched if the cache has none. Ends the process if none can be had. */
export function newerNode() {
  try {
    const cached = fs.existsSync(POINTER) ? fs.readFileSync(POINTER, 'utf8') : '';
    return fs.existsSync(cached) ? cached : fetchNode();
  } catch (error) {
    console.error(`Could not fetch Node 24: ${error.message}. Install Node 22.14 or newer.`);
    process.exit(1);
  }
}
