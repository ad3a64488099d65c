<script lang="ts">
  import { live } from '../../client/live.svelte.ts';
  import Empty from '../../shared/Empty.svelte';
  import { moment } from '../../shared/format.ts';
  import { Check } from '../../shared/icons.ts';
  import Problem from '../../shared/Problem.svelte';
  import Fetched from '../../shared/Fetched.svelte';
  import { historyRevision } from '../insight.svelte.ts';
  import { slowQuery } from '../../client/query.svelte.ts';
  import Toolbar from '../Toolbar.svelte';
  import { absence } from './absence.svelte.ts';
  import Happenings from './Happenings.svelte';
  import NeedList from './NeedList.svelte';
  import { Needs } from './needs.ts';

  const HOUR_MS = 3_600_000;
  const SPANS = [
    { hours: 8, name: 'Last 8 hours' },
    { hours: 24, name: 'Last 24 hours' },
    { hours: 72, name: 'Last 3 days' },
    { hours: 168, name: 'Last 7 days' },
  ];
  const openedAt = Date.now();

  /** Null is since the operator last looked. */
  let hours = $derived(absence.since === null ? 24 : null);
  const since = $derived(hours === null ? (absence.since ?? 0) : openedAt - hours * HOUR_MS);
  const result = slowQuery(
    'insight.summary',
    () => ({ since }),
    () => [historyRevision(), live.changes.journal],
  );
  const needs = new Needs();

  absence.markRead();
</script>

<Toolbar>
  <select aria-label="Summary of" bind:value={hours}>
    {#if absence.since !== null}<option value={null}>Since you last looked</option>{/if}
    {#each SPANS as span (span.hours)}<option value={span.hours}>{span.name}</option>{/each}
  </select>
  <p class="note">From {moment(since)}</p>
</Toolbar>

<Fetched {result}>
  {#snippet children(summary)}
    {const waiting = $derived(needs.list(summary))}
    {const failed = $derived(summary.tasks.tasks - summary.tasks.succeeded)}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="sides scrolls" role="group" aria-label="The summary" tabindex="0">
      <section class="stack" aria-labelledby="needs-title">
        <h3 id="needs-title">Needs you</h3>
        <Problem message={live.offline ? null : needs.error} />
        {#each waiting as need (need.icon)}<NeedList {need} />{/each}
        {#if failed > summary.failures.length}
          <p class="note">The newest {summary.failures.length} failures are listed.</p>
        {:else if waiting.length === 0 && needs.isLoaded}
          <div class="calm">
            <Empty icon={Check} title="Nothing needs you">
              No question is open, no task is paused or has failed, and no robot or place is in
              trouble.
            </Empty>
          </div>
        {/if}
      </section>
      <section class="stack happened" aria-labelledby="happened-title">
        <h3 id="happened-title">What happened</h3>
        <Happenings {summary} />
      </section>
    </div>
  {/snippet}
</Fetched>

<style>
  .sides {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    align-content: start;
    align-items: start;
    gap: 14px 24px;
    padding: 0 18px 16px;
    border-top: 1px solid var(--line);
  }
  section {
    padding-top: 12px;
  }
  .happened {
    position: sticky;
    top: 0;
  }
  .calm {
    padding: 40px 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  @container insight (width < 860px) {
    .sides {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
