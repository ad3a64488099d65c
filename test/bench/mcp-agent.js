import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

// An outside agent for a benchmark. It prints what it found, as JSON.

const { port, token } = JSON.parse(readFileSync(join(process.env.EVOLIFE_DATA, 'console.json')));
const statusOf = async (path, body) => {
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
  const method = body ? 'POST' : 'GET';
  return (await fetch(`http://127.0.0.1:${port}/api/${path}`, { method, headers, body })).status;
};
const statuses = [await statusOf('robots.list', '{}'), await statusOf('events')];

// This client gives its server PATH and HOME, but not EVOLIFE_DATA.
const client = new Client({ name: 'test', version: '1' });
await client.connect(new StdioClientTransport({ command: 'evolife', args: ['mcp'] }));
const { tools } = await client.listTools();
const { content } = await client.callTool({ name: 'start_task', arguments: { goal: 'Mine' } });
const move = tools.find(({ name }) => name === 'move').inputSchema;
const instructions = client.getInstructions();
console.log(JSON.stringify({ statuses, move, instructions, saw: content[0].text }));
await client.callTool({ name: 'stop', arguments: { result: 'gave_up', summary: 'By MCP.' } });
await client.close();
