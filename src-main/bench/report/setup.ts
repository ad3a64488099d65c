import type { Model } from '../../api/models.ts';
import type { Results } from '../scores/results.ts';
import { html, type Content, type Markup } from './markup.ts';

function describeModel({ provider, name, url, prices }: Model): string {
  // Only the host: the rest of an address may hold a key, and reports get passed around.
  const where = url === null ? '' : ` at ${new URL(url).host}`;
  const cost = prices
    ? `; a million tokens cost ${prices.input} in, ${prices.cachedInput ?? prices.input} cached and ${prices.output} out`
    : '; no prices set';
  return `${provider}:${name}${where}${cost}`;
}

/** `maxQuestions` gives "Max questions", so a new setting needs no code here. */
const titleOf = (key: string): string =>
  key
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());

function describeValue(value: unknown): string {
  if (value === null) return 'not set';
  if (Array.isArray(value)) return value.join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const checksum = (sha256: string): Markup =>
  html`<code title="SHA-256 ${sha256}">${sha256.slice(0, 16)}</code>`;

const list = (rows: [string, Content][]): Markup =>
  html`<dl class="settings">
    ${rows.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;

const prompt = (who: string, text: string | null): Content =>
  text !== null &&
  html`<details>
    <summary>The ${who}'s prompt</summary>
    <pre>${text}</pre>
  </details>`;

/** All that somebody needs to repeat the run. */
export function setupOf({ settings, version, worlds }: Results): Markup {
  const { navigator, model, agent, guideModel, prompts, episodeIds, dataset, ...rest } = settings;
  const { sha256, ...source } = dataset ?? { sha256: null };
  return html`<div class="pair">
      <div>
        <h3>Run</h3>
        ${list([
          ['Version', version],
          ['Navigator', model ? describeModel(model) : navigator],
          ...(agent === null
            ? []
            : [['Command', html`<code>${agent}</code>`] as [string, Content]]),
          ['Guide', guideModel ? describeModel(guideModel) : 'scripted'],
          ...Object.entries({ ...source, ...rest }).map(([key, value]): [string, string] => [
            titleOf(key),
            describeValue(value),
          ]),
          ['Episode ids', episodeIds?.join(', ') ?? 'all'],
          ...(sha256 ? [["Episodes' SHA-256", checksum(sha256)] as [string, Content]] : []),
        ])}
      </div>
      <div>
        <h3>Worlds, with their SHA-256</h3>
        ${list(worlds.map(({ name, sha256 }) => [name, checksum(sha256)]))}
      </div>
    </div>
    ${prompt('Navigator', prompts.navigator)} ${prompt('Guide', prompts.guide)}`;
}
