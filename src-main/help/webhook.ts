import { messageOf, Refusal } from '../api/errors.ts';
import type { Webhook } from '../api/help-methods.ts';
import { keepAddressSecret } from '../log/redaction.ts';

const PATIENCE_MS = 10_000;

export interface Bulletin {
  title: string;
  body: string;
  /** Whether it asks for somebody, rather than saying that there is no more need. */
  isUrgent: boolean;
  /** Where a paired phone opens the queue. */
  link: string | null;
}

/** Slack reads `<…>` as a link or a call to everyone, and Mattermost reads a bare `@channel` so. */
const asSlackText = (text: string): string =>
  text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('@', '@\u200b');

function requestFor({ url, format }: Webhook, { title, body, isUrgent, link }: Bulletin) {
  const target = new URL(url);
  const headers = new Headers();
  if (target.username || target.password) {
    const user = decodeURIComponent(`${target.username}:${target.password}`);
    headers.set('Authorization', `Basic ${Buffer.from(user).toString('base64')}`);
    target.username = target.password = '';
  }
  if (format === 'slack') {
    headers.set('Content-Type', 'application/json');
    const text = [asSlackText(title), asSlackText(body), link ?? ''].join('\n').trim();
    return { target, headers, body: JSON.stringify({ text, mrkdwn: false, unfurl_links: false }) };
  }
  // In the query, since a header holds neither every letter nor a line break.
  target.searchParams.set('title', title);
  target.searchParams.set('priority', isUrgent ? 'high' : 'low');
  if (link) target.searchParams.set('click', link);
  return { target, headers, body };
}

/** Sends one message. A refusal names only the webhook's host, since the rest of it is secret. */
export async function post(
  webhook: Webhook,
  bulletin: Bulletin,
  signal: AbortSignal,
): Promise<void> {
  keepAddressSecret(webhook.url);
  const { host } = new URL(webhook.url);
  let response: Response;
  try {
    const { target, ...request } = requestFor(webhook, bulletin);
    response = await fetch(target, {
      ...request,
      method: 'POST',
      redirect: 'manual',
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    await response.body?.cancel();
  } catch (error) {
    const why = messageOf((error as Error).cause ?? error);
    throw new Refusal('unavailable', `The webhook at ${host} cannot be reached: ${why}`);
  }
  if (!response.ok) {
    throw new Refusal(
      'unavailable',
      `The webhook at ${host} answered with status ${response.status}.`,
    );
  }
}
