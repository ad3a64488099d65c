import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type Context } from 'hono';
import { ERROR_STATUS, Refusal } from '../../api/errors.ts';
import type { ConsoleEvent } from '../../api/events.ts';
import { isMethodName, METHODS, type Input, type MethodName } from '../../api/methods.ts';
import type { Core } from '../../core/core.ts';
import type { ExportedFile } from '../../replay/exports.ts';
import { PAGE_FOLDER } from '../package-files.ts';
import { pageHeaders, readBody, requireToken, sameSiteOnly } from './guards.ts';

/** The core validates the input; here it need only be JSON. */
function parseInput(body: string): Input<MethodName> {
  try {
    return JSON.parse(body.trim() || '{}') as Input<MethodName>;
  } catch (cause) {
    throw new Refusal('invalid_input', 'The request body is not JSON.', { cause });
  }
}

async function* serverSentEvents(events: AsyncIterable<ConsoleEvent>): AsyncIterable<Buffer> {
  for await (const event of events) yield Buffer.from(`data: ${JSON.stringify(event)}\n\n`);
}

const jpeg = (context: Context, picture: Buffer): Response =>
  context.body(new Uint8Array(picture), 200, { 'Content-Type': 'image/jpeg' });

const download = (context: Context, { name, type, bytes, stream }: ExportedFile): Response =>
  context.body(ReadableStream.from<Uint8Array>(stream), 200, {
    'Content-Type': type,
    'Content-Length': String(bytes),
    'Content-Disposition': `attachment; filename="${name}"`,
  });

function refuse(error: Error, context: Context): Response {
  // A client that hangs up in mid-request is no fault of ours.
  if (!(error instanceof Refusal) && !context.req.raw.signal.aborted) console.error(error);
  const { code, message } =
    error instanceof Refusal
      ? error
      : new Refusal('internal', 'The console met an unexpected fault. Its log has the details.');
  return context.json({ error: { code, message } }, ERROR_STATUS[code]);
}

export function routes(core: Core, token: string): Hono {
  const app = new Hono();
  app.use(pageHeaders, sameSiteOnly, (context, next) => {
    context.header('Cache-Control', 'no-store');
    return next();
  });
  app.use('/api/*', requireToken(token));

  for (const method of Object.keys(METHODS).filter(isMethodName)) {
    app.post(`/api/${method}`, async (context) => {
      const result: unknown = await core.call(
        method,
        parseInput(await readBody(context.req.raw, method)),
      );
      return context.json(result);
    });
  }
  app.get('/api/events', (context) => {
    // This stream reads nothing ahead: the core is asked for an event when the socket has room.
    const stream = ReadableStream.from(serverSentEvents(core.events(context.req.raw.signal)));
    return context.body(stream, 200, { 'Content-Type': 'text/event-stream' });
  });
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
  app.get('/api/backups/:name', (context) => {
    const name = context.req.param('name');
    return download(context, { name, type: 'application/vnd.sqlite3', ...core.backups.read(name) });
  });
  app.get('/api/exports/:id', (context) =>
    download(context, core.exported(context.req.param('id'))),
  );
  app.post('/api/backups', async (context) => {
    const { body, headers } = context.req.raw;
    if (!body) throw new Refusal('invalid_file', 'Send the backup as the body of the request.');
    const chunks = body.values({ preventCancel: true }) as AsyncIterable<Uint8Array>;
    return context.json(await core.backups.receive(chunks, Number(headers.get('Content-Length'))));
  });
  app.get('*', serveStatic({ root: PAGE_FOLDER }));

  app.notFound((context) => {
    const { method, path } = context.req;
    return refuse(new Refusal('not_found', `There is no ${method} ${path}.`), context);
  });
  app.onError(refuse);
  return app;
}
