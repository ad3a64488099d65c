import { once } from 'node:events';
import { McpServer, type CallToolResult, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { AgentTurn } from '../../api/records.ts';
import { progressOf, type Driver } from '../agent/driver.ts';
import { manifest } from '../package-files.ts';
import { Wire } from './wire.ts';

/** Not `structuredContent`, which some clients give their model in place of the pictures. */
function resultOf({ text, images, refused, ...facts }: AgentTurn): CallToolResult {
  return {
    content: [
      { type: 'text', text: facts.state === 'busy' ? `${text}\n\nBusy: call observe.` : text },
      ...images.flatMap(({ label, jpeg }) => [
        { type: 'text' as const, text: `Picture: ${label}` },
        { type: 'image' as const, data: jpeg, mimeType: 'image/jpeg' },
      ]),
    ],
    isError: refused,
    _meta: { 'evolife/turn': facts },
  };
}

/** Serves the tools on standard input and output. No request waits longer than `waitSeconds`. */
export function serveMcp(
  driver: Driver,
  waitSeconds: number,
): { clientGone: Promise<unknown>; close: () => Promise<void> } {
  const wire = new Wire();
  let lastAnswer: { requestId: unknown; undeliver: () => void } | undefined;
  // A client may give up just as its answer is sent, and then ask again.
  wire.news.on('cancelled', (requestId) => {
    if (lastAnswer && lastAnswer.requestId === requestId) lastAnswer.undeliver();
  });

  // The SDK turns whatever this throws into an `isError` result.
  async function answer(name: string, input: unknown, { mcpReq }: ServerContext) {
    const { id, signal } = mcpReq;
    const progressToken = mcpReq._meta?.progressToken;
    const result = await driver.perform({
      name,
      input,
      signal,
      patience: () => waitSeconds,
      onBusy(status, seconds) {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: seconds, message: progressOf(status, seconds) };
        // A wire that has broken is dealt with when it closes.
        mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
      },
    });
    signal.throwIfAborted();
    lastAnswer = { requestId: id, undeliver: driver.delivered(result) };
    return resultOf(result);
  }

  function createServer(): McpServer {
    const { instructions, tools } = driver.catalogue;
    const server = new McpServer(
      { name: 'evolife', title: 'EvoLife Console', version: manifest().version },
      { instructions },
    );
    for (const [name, { description, input }] of Object.entries(tools)) {
      server.registerTool(name, { description, inputSchema: input.strict() }, (given, context) =>
        answer(name, given, context),
      );
    }
    return server;
  }

  const clientGone = once(wire.news, 'closed');
  const serving = serveStdio(createServer, { transport: wire });
  return { clientGone, close: () => serving.close() };
}
