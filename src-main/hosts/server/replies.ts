import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { ERROR_STATUS, Refusal, type ErrorCode } from '../../api/errors.ts';
import type { ConsoleEvent } from '../../api/events.ts';
import type { Core } from '../../core/core.ts';
import { log } from '../../log/log.ts';
import { pageHeaders } from './guards.ts';

// What the desk's routes and the phones' have in common.

const ABOUT_ACCESS: ErrorCode[] = ['unauthorised', 'forbidden', 'too_many'];

function refuse(error: Error, context: Context): Response {
  const { path, raw } = context.req;
  if (!(error instanceof Refusal)) {
    // A client that hangs up in mid-request is no fault of ours.
    if (!raw.signal.aborted) log.fault(error, { path });
  } else if (ABOUT_ACCESS.includes(error.code)) {
    const from = (context.env as HttpBindings).incoming.socket.remoteAddress;
    log.refusal(error.message, { path, from });
  }
  const { code, message } =
    error instanceof Refusal
      ? error
      : new Refusal('internal', 'The console met an unexpected fault. Its log has the details.');
  return context.json({ error: { code, message } }, ERROR_STATUS[code]);
}

export function guardedApp(sameSite: MiddlewareHandler): Hono {
  const app = new Hono();
  app.use(pageHeaders, sameSite, (context, next) => {
    context.header('Cache-Control', 'no-store');
    return next();
  });
  app.notFound((context) => {
    const { method, path } = context.req;
    return refuse(new Refusal('not_found', `There is no ${method} ${path}.`), context);
  });
  app.onError(refuse);
  return app;
}

/** This stream reads nothing ahead: the core is asked for an event when the socket has room. */
export function eventStream(
  context: Context,
  events: AsyncIterable<ConsoleEvent>,
  replacer?: (key: string, value: unknown) => unknown,
): Response {
  async function* lines(): AsyncIterable<Buffer> {
    for await (const event of events)
      yield Buffer.from(`data: ${JSON.stringify(event, replacer)}\n\n`);
  }
  return context.body(ReadableStream.from(lines()), 200, { 'Content-Type': 'text/event-stream' });
}

const jpeg = (context: Context, picture: Buffer): Response =>
  context.body(new Uint8Array(picture), 200, { 'Content-Type': 'image/jpeg' });

export function servePictures(app: Hono, core: Core): void {
  app.get('/api/photos/:hash', (context) => {
    // Never cached, or an erased photo would live on in every browser that had shown it.
    return jpeg(context, core.photo(context.req.param('hash')));
  });
  app.get('/api/cameras/:robot/:camera', async (context) => {
    const { robot, camera } = context.req.param();
    const picture = await core.picture(robot, camera);
    context.header('X-Picture-Age', picture.age.toFixed(2));
    return jpeg(context, picture.jpeg);
  });
}
