import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { evolife, LAUNCHER } from '../support/processes.ts';
import { expectRefusal } from './helpers.ts';

const KEY = 'sk-not-a-real-key';

/** Runs `evolife key` with a folder in place of this machine's keychain. */
function keychain() {
  const folder = scratchFolder();
  const standIn = `import fs from 'node:fs';
    export class AsyncEntry {
      constructor(_service, name) { this.file = ${JSON.stringify(folder)} + '/' + name; }
      async setPassword(secret) { fs.writeFileSync(this.file, secret); }
      async deleteCredential() { return fs.existsSync(this.file) && !fs.rmSync(this.file); }
    }`;
  const asModule = (source: string) =>
    JSON.stringify(`data:text/javascript,${encodeURIComponent(source)}`);
  const hooks = `export const resolve = (name, context, next) =>
    next(name === '@napi-rs/keyring' ? ${asModule(standIn)} : name, context);`;
  const preload = join(scratchFolder(), 'preload.mjs');
  writeFileSync(preload, `(await import('node:module')).register(${asModule(hooks)});`);
  const command = [process.execPath, '--import', preload, LAUNCHER];
  const key = (args: string[], input?: string) => evolife(['key', ...args], { command, input });
  return { folder, key };
}

test('a key is stored as people paste it, is never printed, and can be removed', async () => {
  const { folder, key } = keychain();
  const stored = await key(['set', 'Gemini'], `\uFEFF ${KEY}\r\n`);
  expect(stored.code).toBe(0);
  expect(stored.stdout + stored.stderr).not.toContain(KEY);
  expect(readFileSync(join(folder, 'google'), 'utf8')).toBe(KEY);
  expect((await key(['remove', 'google'])).stdout).toMatch(/has been removed/);
  expect((await key(['remove', 'google'])).stdout).toMatch(/has no key/);
});

test.for([
  [['set', 'openai', KEY], '', /standard input/],
  [['set', KEY], '', /provider must be/],
  [['set', 'openai'], '\n', /No key/],
  [['set', 'openai'], `Bearer ${KEY}`, /one word/],
] as const)('evolife key %j with %j is refused', async ([args, input, cause]) => {
  const { folder, key } = keychain();
  const ending = await key([...args], input);
  expectRefusal(ending, cause);
  expect(ending.stderr).not.toContain(KEY);
  expect(readdirSync(folder)).toEqual([]);
});
