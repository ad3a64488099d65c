import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { z } from 'zod';
import * as curation from '../../src-main/api/curation.ts';
import { ERROR_STATUS } from '../../src-main/api/errors.ts';
import * as exchange from '../../src-main/api/exchange-methods.ts';
import * as help from '../../src-main/api/help-methods.ts';
import * as insight from '../../src-main/api/insight-methods.ts';
import { METHODS } from '../../src-main/api/methods.ts';
import * as models from '../../src-main/api/models.ts';
import * as phones from '../../src-main/api/phone-methods.ts';
import * as profiles from '../../src-main/api/profile.ts';
import * as records from '../../src-main/api/records.ts';
import * as replay from '../../src-main/api/replay-methods.ts';
import * as storage from '../../src-main/api/storage-methods.ts';

const PAGE = join(import.meta.dirname, '../../docs/api.md');
const MARK = '<!-- The rest is generated: npm test -- api-reference --update -->';

const NAMES = new Map<z.ZodType, string>(
  Object.entries({
    ...records,
    ...curation,
    ...exchange,
    ...profiles,
    ...models,
    ...storage,
    ...help,
    ...phones,
    ...replay,
    ...insight,
  }).flatMap(([name, value]) => (value instanceof z.ZodType ? [[value, name] as const] : [])),
);

/** A schema as TypeScript would write it, with records by name. */
const typeOf = (schema: z.ZodType): string => NAMES.get(schema) ?? spelledOut(schema);

function spelledOut(schema: z.ZodType): string {
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries<z.ZodType>(schema.shape).map(fieldOf);
    return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
  }
  if (schema instanceof z.ZodArray) return `${typeOf(schema.element as z.ZodType)}[]`;
  if (schema instanceof z.ZodUnion) return `(${schema.options.map(typeOf).join(' | ')})`;
  if (schema instanceof z.ZodPipe) return typeOf(schema.in as z.ZodType);
  if (schema instanceof z.ZodRecord) return 'object';
  if (schema instanceof z.ZodNullable) return `${typeOf(schema.unwrap() as z.ZodType)} | null`;
  if (schema instanceof z.ZodEnum) return schema.options.map((word) => `'${word}'`).join(' | ');
  if (schema instanceof z.ZodLiteral) return [...schema.values].join(' | ');
  if (schema instanceof z.ZodTuple) return `[${schema.def.items.map(typeOf).join(', ')}]`;
  if (['string', 'number', 'boolean', 'unknown'].includes(schema.type)) return schema.type;
  throw new Error(`The reference cannot describe a schema of type ${schema.type}.`);
}

function fieldOf([name, schema]: [string, z.ZodType]): string {
  if (schema instanceof z.ZodDefault) {
    const fallback = JSON.stringify(schema.parse(undefined)).replaceAll('"', "'");
    return `${name}?: ${typeOf(schema.unwrap() as z.ZodType)} = ${fallback}`;
  }
  if (schema instanceof z.ZodOptional) return `${name}?: ${typeOf(schema.unwrap() as z.ZodType)}`;
  return `${name}: ${typeOf(schema)}`;
}

function reference(): string {
  const methods = Object.entries(METHODS).map(
    ([name, { does, input, result }]) =>
      `### \`${name}\`\n\n${does}\n\n\`${typeOf(input)}\` → \`${typeOf(result)}\``,
  );
  const types = [...NAMES].map(([schema, name]) => `type ${name} = ${spelledOut(schema)};`);
  return ['## Methods', ...methods, '## Records', '```ts', ...types, '```'].join('\n\n');
}

test('the API reference is up to date', async () => {
  const [prose] = readFileSync(PAGE, 'utf8').split(MARK);
  const style = { ...(await resolveConfig(PAGE)), filepath: PAGE };
  await expect(await format(`${prose}${MARK}\n\n${reference()}`, style)).toMatchFileSnapshot(PAGE);
});

test.for(Object.entries(ERROR_STATUS))('the reference gives %s its status', ([code, status]) => {
  expect(readFileSync(PAGE, 'utf8')).toMatch(new RegExp(`\\| \`${code}\` +\\| ${status} `));
});
