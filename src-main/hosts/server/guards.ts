import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { Refusal } from '../../api/errors.ts';

export const pageHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    // Leaflet positions its layers with style attributes.
    styleSrcAttr: ["'unsafe-inline'"],
    // Pictures need the token, so the page fetches them and shows them as blobs.
    imgSrc: ["'self'", 'blob:'],
    fontSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

/**
 * Host gives away a name rebound to this machine; Origin gives away another site's script. Any port
 * will do, so that the console can be reached through a tunnel.
 */
export const sameSiteOnly =
  (scheme: 'http' | 'https', names: string[]): MiddlewareHandler =>
  (context, next) => {
    const host = context.req.header('Host')?.toLowerCase() ?? '';
    if (!names.includes(host.replace(/:\d+$/, ''))) {
      throw new Refusal('forbidden', `The console answers only at ${names.join(' or ')}.`);
    }
    const origin = context.req.header('Origin');
    if (origin !== undefined && origin !== `${scheme}://${host}`) {
      throw new Refusal('forbidden', 'The console takes no requests from other sites.');
    }
    return next();
  };

export const bearerOf = (context: Context): string =>
  /^Bearer +(\S+)$/i.exec(context.req.header('Authorization') ?? '')?.[1] ?? '';

export function unauthorised(context: Context, message: string): Refusal {
  context.header('WWW-Authenticate', 'Bearer');
  return new Refusal('unauthorised', message);
}

/** Digests are all one length, so comparing them takes the same time whatever was sent. */
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(token);
  return (context, next) => {
    if (!timingSafeEqual(digest(bearerOf(context)), expected)) {
      throw unauthorised(context, 'The token is missing or wrong.');
    }
    return next();
  };
}
