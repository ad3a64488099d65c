import { once } from 'node:events';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { Settings } from '../settings.ts';
import { Stride } from '../trial.ts';
import type { Stance } from './mission.ts';

/** Habitat answers nothing, pings included, while it loads a scene. */
const PATIENCE_MS = 10 * 60_000;
const HANDSHAKE_MS = 60_000;

const Reply = z.object({ id: z.string(), result: z.boolean(), values: z.unknown() });
const Scenes = z.object({ folder: z.string(), missing: z.array(z.string()), habitat: z.string() });
const Begun = z.object({
  start: z.object({ x: z.number(), y: z.number(), z: z.number(), yaw: z.number() }),
  stride: Stride,
});

/** Where and how an episode begins. With no start, the seed chooses one. */
export interface Opening {
  scene: string;
  start: Stance | null;
  cameraHeight?: number;
}

/** Calls the services of a Habitat bridge, however long they take. */
export class BridgeLink {
  readonly url: string;
  readonly #socket: WebSocket;
  readonly #waiting = new Map<string, PromiseWithResolvers<z.infer<typeof Reply>>>();
  #calls = 0;

  static async open(url: string, signal: AbortSignal): Promise<BridgeLink> {
    const link = new BridgeLink(url, signal);
    await once(link.#socket, 'open').catch((cause: unknown) => {
      signal.throwIfAborted();
      throw new Refusal('unavailable', `Nothing answers at ${url}. Is evolife-habitat running?`, {
        cause,
      });
    });
    return link;
  }

  private constructor(url: string, signal: AbortSignal) {
    this.url = url;
    this.#socket = new WebSocket(url, { handshakeTimeout: HANDSHAKE_MS });
    const close = () => this.close();
    signal.addEventListener('abort', close);
    this.#socket.on('error', close);
    this.#socket.on('message', (frame: Buffer) => {
      const reply = replyIn(frame);
      if (reply) this.#waiting.get(reply.id)?.resolve(reply);
    });
    this.#socket.on('close', () => {
      signal.removeEventListener('abort', close);
      for (const { reject } of this.#waiting.values()) reject(signal.reason ?? this.#lost());
    });
  }

  /** Which of some scenes it lacks, and which Habitat it runs. */
  scenes(scenes: string[]): Promise<z.infer<typeof Scenes>> {
    return this.call('/evolife/scenes', { scenes }, Scenes);
  }

  /** Puts a new robot in a scene, and cuts every other socket to the bridge. */
  begin(opening: Opening, settings: Settings, seed: number): Promise<z.infer<typeof Begun>> {
    const { scene, start, cameraHeight } = opening;
    const { dataset, profile, missRate } = settings;
    const robot = { benchmark: dataset?.benchmark, profile, camera_height: cameraHeight };
    return this.call(
      '/evolife/episode',
      { scene, start, seed, miss_rate: missRate, ...robot },
      Begun,
    );
  }

  async call<T>(service: string, args: object, schema: z.ZodType<T>): Promise<T> {
    if (this.#socket.readyState !== WebSocket.OPEN) throw this.#lost();
    const id = `call ${this.#calls++}`;
    const reply = Promise.withResolvers<z.infer<typeof Reply>>();
    const patience = setTimeout(() => this.close(), PATIENCE_MS);
    this.#waiting.set(id, reply);
    this.#socket.send(JSON.stringify({ op: 'call_service', id, service, args }));
    const { result, values } = await reply.promise.finally(() => {
      clearTimeout(patience);
      this.#waiting.delete(id);
    });
    const answer = result ? schema.safeParse(values) : undefined;
    if (answer?.success) return answer.data;
    const why = typeof values === 'string' ? values : 'Its answer cannot be read.';
    throw new Refusal('unavailable', `${service} failed at ${this.url}: ${why}`);
  }

  close(): void {
    this.#socket.terminate();
  }

  #lost(): Refusal {
    return new Refusal(
      'unavailable',
      `The bridge at ${this.url} has stopped, hangs, or was taken by another run.`,
    );
  }
}

function replyIn(frame: Buffer): z.infer<typeof Reply> | undefined {
  try {
    return Reply.parse(JSON.parse(frame.toString()));
  } catch {
    return undefined;
  }
}
