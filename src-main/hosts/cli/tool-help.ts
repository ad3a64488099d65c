import { z } from 'zod';
import { AGENT_INSTRUCTIONS, CATALOGUE, definitionOf } from '../agent/catalogue.ts';
import { printResult, type OutputOptions } from './output.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const USAGE = [
  "Usage: evolife tool NAME ['JSON'] [options]",
  `  evolife tool start_task '{"goal": "the kitchen"}'`,
  `  evolife tool move '{"direction": "left", "repeat": 6}'`,
  '`evolife tool --help` has the options, and `evolife tool NAME --help` has one tool.',
];

function describe(name: string) {
  const { description, input } = definitionOf(name);
  return { name, description, inputSchema: z.toJSONSchema(input, { io: 'input' }) };
}

function typeOf(schema: Schema): string {
  const { type, anyOf, items, properties, minimum, maximum, minItems, maxItems } = schema;
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (anyOf) return anyOf.map(typeOf).join(' | ');
  if (properties) return `{${Object.keys(properties).join(', ')}}`;
  if (items) return `${typeOf(items as Schema)}[${minItems === maxItems ? (minItems ?? '') : ''}]`;
  const isBounded = minimum !== undefined && maximum !== undefined;
  return `${String(type)}${isBounded ? ` from ${minimum} to ${maximum}` : ''}`;
}

function linesOf({ name, description, inputSchema }: ReturnType<typeof describe>): string[] {
  const { properties = {}, required = [] } = inputSchema;
  const fields = Object.entries(properties as Record<string, Schema>).map(([field, schema]) => {
    const absence =
      schema.default === undefined ? 'optional' : `default ${JSON.stringify(schema.default)}`;
    const type = required.includes(field) ? typeOf(schema) : `${typeOf(schema)}, ${absence}`;
    return `    ${field} (${type})${schema.description ? `: ${schema.description}` : ''}`;
  });
  return [name, `  ${description}`, ...fields];
}

/** Describes one tool, or else all of them with a Navigator's instructions. */
export function toolHelp(name: string | undefined, options: OutputOptions): void {
  if (name) {
    printResult(options, describe(name), linesOf(describe(name)));
    return;
  }
  const tools = Object.keys(CATALOGUE).map(describe);
  printResult(options, { instructions: AGENT_INSTRUCTIONS, tools }, [
    ...USAGE,
    ...tools.flatMap((tool) => ['', ...linesOf(tool)]),
    '',
    ...AGENT_INSTRUCTIONS.split('\n'),
  ]);
}
