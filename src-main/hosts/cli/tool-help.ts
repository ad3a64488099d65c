import { z } from 'zod';
import { catalogueFor, definitionOf, type Catalogue } from '../agent/catalogue.ts';
import { dataDirectory, type DataOptions } from '../console/data-directory.ts';
import { printResult, type OutputOptions } from './output.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const USAGE = [
  "Usage: evolife tool NAME ['JSON'] [options]",
  `  evolife tool start_task '{"goal": "the kitchen"}'`,
  `  evolife tool move '{"direction": "left"}'`,
  '`evolife tool --help` has the options, and `evolife tool NAME --help` has one tool.',
];

function describe(name: string, catalogue: Catalogue) {
  const { description, input } = definitionOf(name, catalogue);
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
export function toolHelp(name: string | undefined, options: DataOptions & OutputOptions): void {
  const catalogue = catalogueFor(dataDirectory(options));
  const { instructions } = catalogue;
  if (name) {
    const tool = describe(name, catalogue);
    printResult(options, tool, linesOf(tool));
    return;
  }
  const tools = Object.keys(catalogue.tools).map((each) => describe(each, catalogue));
  printResult(options, { instructions, tools }, [
    ...USAGE,
    ...tools.flatMap((tool) => ['', ...linesOf(tool)]),
    '',
    ...instructions.split('\n'),
  ]);
}
