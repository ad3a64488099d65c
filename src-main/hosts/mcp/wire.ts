import { EventEmitter } from 'node:events';
import { isJSONRPCNotification } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

/** Standard input and output, with news of two things that the SDK keeps to itself. */
export class Wire extends StdioServerTransport {
  /** `cancelled` comes even for a request that has been answered; its client has dropped the answer. */
  readonly news = new EventEmitter<{ cancelled: [requestId: unknown]; closed: [] }>();

  override start(): Promise<void> {
    const deliver = this.onmessage;
    this.onmessage = (message) => {
      if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled') {
        this.news.emit('cancelled', message.params?.requestId);
      }
      deliver?.(message);
    };
    return super.start();
  }

  override async close(): Promise<void> {
    await super.close();
    this.news.emit('closed');
  }
}
