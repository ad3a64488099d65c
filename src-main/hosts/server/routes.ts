import { serveStatic } from '@hono/node-server/serve-static';
import type { Context, Hono } from 'hono';
import { Refusal } from '../../api/errors.ts';
import { isMethodName, METHODS } from '../../api/methods.ts';
import type { Core } from '../../core/core.ts';
import type { ExportedFile } from '../../replay/exports.ts';
import { PAGE_FOLDER } from '../package-files.ts';
import { Admission } from './admission.ts';
import { requireToken, sameSiteOnly } from './guards.ts';
import { eventStream, guardedApp, servePictures } from './replies.ts';

const download = (context: Context, { name, type, bytes, stream }: ExportedFile): Response =>
  context.body(ReadableStream.from<Uint8Array>(stream), 200, {
    'Content-Type': type,
    'Content-Length': String(bytes),
    'Content-Disposition': `attachment; filename="${name}"`,
  });

/** All that this machine is served. */
export function routes(core: Core, token: string): Hono {
  const app = guardedApp(sameSiteOnly('http', ['127.0.0.1', 'localhost', '[::1]']));
  app.use('/api/*', requireToken(token));

  const admission = new Admission();
  for (const method of Object.keys(METHODS).filter(isMethodName)) {
    app.post(`/api/${method}`, async (context) => {
      const result: unknown = await admission.admit(context.req.raw, method, (input) =>
        core.call(method, input),
      );
      return context.json(result);
    });
  }
  app.get('/api/events', (context) => eventStream(context, core.events(context.req.raw.signal)));
  servePictures(app, core);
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
  return app;
}
