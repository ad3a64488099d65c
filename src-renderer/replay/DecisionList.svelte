<script lang="ts">
  import { countBy, timecode } from '../../src-main/api/playhead.ts';
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import { outcomeOf } from '../decisions/decisions.ts';
  import { ChevronRight } from '../shared/icons.ts';
  import Paged from '../shared/Paged.svelte';
  import { keepInSight } from './follow.ts';
  import { openDecision } from './opening.svelte.ts';
  import type { Playback } from './playback.svelte.ts';

  const { replay, playback }: { replay: Replay; playback: Playback } = $props();
  const made = $derived(countBy(replay.decisions, playback.time));
</script>

{#snippet row({ number, summary, reasoning, feedback, time, endTime }: Replay['decisions'][number])}
  {const isCurrent = $derived(number === made)}
  {const outcome = $derived(feedback && playback.time >= endTime ? outcomeOf(feedback) : null)}
  <div class={['entry', { isCurrent, ahead: number > made }]} {@attach isCurrent && keepInSight}>
    <span class={['badge', outcome?.colour]} title={outcome?.name}>{number}</span>
    <div class="words">
      <button aria-current={isCurrent && 'step'} onclick={() => playback.seek(time)}>
        {summary}
      </button>
      {#if isCurrent && reasoning}<p class="note">{reasoning}</p>{/if}
      {#if outcome}
        <p class={['outcome', { 'one-line note': !isCurrent }]}>
          <span class="unseen">{outcome.name}:</span>
          {feedback?.message}
        </p>
      {:else if isCurrent}
        <p class="outcome under-way">Under way…</p>
      {/if}
    </div>
    <span class="note">{timecode(time)}</span>
    {#if isCurrent}
      <button class="link" onclick={() => openDecision(replay.task, number)}>
        Details<ChevronRight />
      </button>
    {/if}
  </div>
{/snippet}

<section class="pane">
  <h3>Decisions</h3>
  <div class="scrolls">
    <Paged
      label="Replayed decisions"
      items={replay.decisions}
      key={({ number }) => number}
      current={Math.max(0, made - 1)}
      {row}
    />
  </div>
</section>

<style>
  .entry {
    position: relative;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: start;
    gap: 0 9px;
    padding: 6px 14px;
  }
  .entry:hover {
    background: var(--sunken);
  }
  .entry.isCurrent {
    background: var(--blue-wash);
    box-shadow: inset 3px 0 var(--blue-fill);
  }
  .badge {
    justify-content: center;
    min-width: 20px;
    padding: 0 4px;
  }
  .isCurrent .badge {
    background: var(--blue-fill);
    color: #fff;
  }
  .words button {
    font-weight: 600;
  }
  .ahead .words button {
    color: var(--muted);
    font-weight: 400;
  }
  /* The whole row goes to the decision. */
  .words button::after {
    content: '';
    position: absolute;
    inset: 0;
  }
  .outcome {
    font-size: 12px;
  }
  .under-way {
    color: var(--blue);
  }
  .link {
    position: relative;
    grid-column: 2;
    justify-self: start;
    gap: 0;
    min-height: 24px;
  }
</style>
