import { goalsOf, type Episode, type ScoredGoal } from '../scores/episode.ts';
import { conditionsOf, type Results } from '../scores/results.ts';
import { trajectoryView } from './maps.ts';
import { html, type Markup } from './markup.ts';
import { outcomeOf, outcomeOfGoal, OUTCOMES, type Outcome } from '../scores/outcome.ts';

const badge = (outcome: Outcome): Markup =>
  html`<span class="badge ${outcome === 'success' ? 'reached' : 'missed'}"
    >${OUTCOMES[outcome]}</span
  >`;

const facts = (pairs: Record<string, string | number>): Markup =>
  html`<dl class="facts">
    ${Object.entries(pairs).map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;

const headline = ({ spl, length, shortest, nq, nd }: Episode | ScoredGoal) => ({
  SPL: (100 * spl).toFixed(0),
  'Path / shortest': `${length.toFixed(1)} / ${shortest.toFixed(1)} m`,
  NQ: nq,
  ND: nd,
});

const wordsOf = ({ goal }: ScoredGoal): string =>
  goal.kind === 'picture' ? `${goal.words} (by picture)`.trim() : goal.words;

function whyMissed({ error, stopped, summary, ne, goal }: ScoredGoal): string {
  const where = ne < goal.successDistance ? 'At the goal.' : `${ne.toFixed(2)} m away.`;
  return error ?? (stopped ? where : `${where} ${summary}`);
}

function story(scored: ScoredGoal, index: number, all: ScoredGoal[]): Markup {
  const { goal, dialogue, summary, error, tools } = scored;
  const calls = Object.entries(tools).map(([name, count]) => `${name}\u00a0×\u00a0${count}`);
  return html`<section class="story" data-goal="${index}">
    <h4>
      ${all.length > 1 && `${index + 1}. `}${wordsOf(scored)}
      ${all.length > 1 && badge(outcomeOfGoal(scored))}
    </h4>
    ${facts({
      ...headline(scored),
      nDTW: (100 * scored.ndtw).toFixed(0),
      NE: `${scored.ne.toFixed(2)} m`,
      'At its nearest': `${scored.leastDistance.toFixed(2)} m`,
      Needed: `< ${goal.successDistance} m`,
      Collisions: scored.collisions,
      Time: `${scored.seconds.toFixed(1)} s`,
    })}
    <dl class="dialogue">
      ${dialogue.map(
        ({ kind, question, answer }) =>
          html`<dt>Navigator</dt>
            <dd>${question} <small>${kind}</small></dd>
            <dt>Guide</dt>
            <dd class="answer">${answer}</dd>`,
      )}
      ${
        summary !== '' &&
        html`<dt>Summary</dt>
          <dd>${summary}</dd>`
      }
      ${
        error !== null &&
        html`<dt>Error</dt>
          <dd class="error">${error}</dd>`
      }
      ${
        calls.length > 0 &&
        html`<dt>Tools</dt>
          <dd class="muted">${calls.join(', ')}</dd>`
      }
    </dl>
  </section>`;
}

/** In a template, so that the browser draws only those that the filters let through. */
function card(episode: Episode, condition: string, world: number): Markup {
  const goals = goalsOf(episode);
  const outcome = outcomeOf(episode);
  const reached = goals.filter(({ success }) => success).length;
  const missed = goals.find(({ error }) => error !== null) ?? goals.find(({ success }) => !success);
  const count = goals.length > 1 ? `${reached} of ${goals.length} goals: ` : '';
  return html`<template
    data-condition="${condition}"
    data-world="${episode.world}"
    data-outcome="${outcome}"
    data-spl="${(1 - episode.spl).toFixed(4)}"
    data-nq="${episode.nq}"
    data-nd="${episode.nd}"
    ><article class="episode">
      <div class="map">${trajectoryView(goals, world)}</div>
      <div class="about">
        <header>
          <h3><button type="button">${episode.id}</button></h3>
          ${badge(outcome)}
          <p class="muted">${condition} · ${episode.world}</p>
        </header>
        <div class="brief">
          <div>
            <p>${count}${goals.map(wordsOf).join('; ')}</p>
            ${missed && html`<p class="why">${whyMissed(missed)}</p>`}
          </div>
          ${facts(headline(episode))}
        </div>
        <div class="stories">${goals.map(story)}</div>
      </div>
    </article></template
  >`;
}

const choice = (name: string, label: string, options: [value: string, text: string][]): Markup =>
  html`<label
    >${label}<select name="${name}">
      ${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}
    </select></label
  >`;

const anyOf = (names: string[]): [string, string][] => [
  ['', 'All'],
  ...names.map((name): [string, string] => [name, name]),
];

const KEY = html`<ul class="key">
  <li>
    <svg viewBox="-4 -4 8 8"><path class="start" d="M3.6 0L-2.4 2.6L-1 0L-2.4 -2.6z" /></svg>Start
  </li>
  <li>
    <svg viewBox="0 0 8 8"><path class="trajectory" d="M0 4h8" /></svg>Trajectory
  </li>
  <li>
    <svg viewBox="0 0 8 8"><path class="trajectory missed" d="M0 4h8" /></svg>Failed trajectory
  </li>
  <li>
    <svg viewBox="0 0 8 8"><path class="reference" d="M0 4h8" /></svg>Reference path
  </li>
  <li>
    <svg viewBox="0 0 8 8"><path class="target" d="M1 1h6v6h-6z" /></svg>Target
  </li>
</ul>`;

export function episodeBrowser(results: Results): Markup {
  const conditions = conditionsOf(results);
  const worlds = results.worlds.map(({ name }) => name);
  return html`<form id="filters">
      ${choice('condition', 'Condition', anyOf(conditions.map(([name]) => name)))}
      ${choice('world', 'World', anyOf(worlds))}
      ${choice('outcome', 'Outcome', [['', 'All'], ['failure', 'Any failure'], ...Object.entries(OUTCOMES)])}
      ${choice('order', 'Order', [
        ['failures', 'Failures first'],
        ['run', 'As run'],
        ['spl', 'Lowest SPL first'],
        ['nq', 'Most questions first'],
        ['nd', 'Most decisions first'],
      ])}
      <label class="search"
        >Search<input name="words" type="search" placeholder="An id, a goal or an answer"
      /></label>
    </form>
    <div class="caption">
      <p id="matches" role="status"></p>
      ${KEY}
    </div>
    ${
      results.settings.conditions.includes('changed') &&
      html`<p class="note">
        In <b>changed</b>, targets are drawn where they were moved to, and other furniture where it
        first stood.
      </p>`
    }
    ${results.settings.dataset && html`<p class="note">A map shows where the robot's middle can be, on the storey where it started.</p>`}
    <noscript><p>Showing the episodes needs JavaScript.</p></noscript>
    <div id="cards"></div>
    <button id="more" type="button" hidden>Show more</button>
    <dialog aria-label="Episode">
      <form method="dialog">
        ${KEY}
        <button type="button" id="previous">Previous</button>
        <button type="button" id="next">Next</button>
        <button autofocus>Close</button>
      </form>
      <div id="opened"></div>
    </dialog>
    ${conditions.map(([name, { episodes }]) =>
      episodes.map((episode) => card(episode, name, worlds.indexOf(episode.world))),
    )}`;
}
