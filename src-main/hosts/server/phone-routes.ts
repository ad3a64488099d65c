import type { HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type Context } from 'hono';
import { Refusal } from '../../api/errors.ts';
import { isMethodName, type Input, type MethodName } from '../../api/methods.ts';
import { pairingRequest, type Phone, type PhoneNetwork } from '../../api/phone-methods.ts';
import { validate } from '../../api/validate.ts';
import type { Core } from '../../core/core.ts';
import { PAGE_FOLDER } from '../package-files.ts';
import { Admission } from './admission.ts';
import { bearerOf, sameSiteOnly, unauthorised } from './guards.ts';
import { eventStream, guardedApp, servePictures } from './replies.ts';

/** Answering, looking and Stop. A method that is not named here is refused, so a new one is too. */
const OPEN_TO_PHONES: readonly MethodName[] = [
  'help.list',
  'help.get',
  'help.nearby',
  'help.locate',
  'help.answer',
  'robots.list',
  'robots.stop',
  'tasks.list',
  'tasks.get',
  'floors.list',
  'floors.map',
  'places.list',
  'places.search',
  'places.extent',
  'places.within',
  'places.some',
  'doors.list',
  'zones.list',
];

/** Whoever knows a robot's rosbridge address can drive it without the console. */
function withoutAddresses(key: string, value: unknown): unknown {
  if (key === 'url') return '';
  const mayQuoteOne = (key === 'problem' || key === 'reason') && typeof value === 'string';
  return mayQuoteOne ? value.replace(/wss?:\/\/\S*[^\s.,:]/g, 'its address') : value;
}

/** All that the local network is served. The console's own token is worth nothing here. */
export function phoneRoutes(core: Core, { address, hostName, tls }: PhoneNetwork): Hono {
  const { paired, invitation } = core.phones;
  const names = hostName ? [hostName, address] : [address];
  const app = guardedApp(sameSiteOnly(tls ? 'https' : 'http', names));

  const admission = new Admission();
  // Apart, so that strangers cannot keep a paired phone's answer out.
  const pairing = new Admission();

  function phoneOf(context: Context): Phone {
    const phone = paired.holderOf(bearerOf(context));
    if (!phone) throw unauthorised(context, 'This phone is not paired.');
    return phone;
  }

  app.post('/api/pair', async (context) => {
    const { code, name } = await pairing.admit(context.req.raw, 'pair', (input) =>
      validate(pairingRequest, input),
    );
    const from = (context.env as HttpBindings).incoming.socket.remoteAddress ?? '';
    return context.json(invitation.redeem(code, from, () => paired.add(name)));
  });
  app.use('/api/*', (context: Context, next) => {
    phoneOf(context);
    return next();
  });

  app.get('/api/events', (context) => {
    const signal = paired.watching(phoneOf(context).id, context.req.raw.signal);
    return eventStream(context, core.events(signal), withoutAddresses);
  });
  servePictures(app, core);
  app.post('/api/:method', async (context) => {
    const method = context.req.param('method');
    if (!isMethodName(method) || !OPEN_TO_PHONES.includes(method)) {
      throw new Refusal('forbidden', 'A phone can answer, look and Stop. Do this at the console.');
    }
    const result = await admission.admit(context.req.raw, method, (input) => {
      // Looked up again, since it may have been revoked while its request was arriving.
      const signed = { ...input, author: phoneOf(context).name };
      return core.call(method, signed as Input<MethodName>);
    });
    return context.body(JSON.stringify(result, withoutAddresses), 200, {
      'Content-Type': 'application/json',
    });
  });

  app.get('/', serveStatic({ root: PAGE_FOLDER, path: 'phone.html' }));
  app.get('/assets/*', serveStatic({ root: PAGE_FOLDER }));
  return app;
}
