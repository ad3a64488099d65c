<!-- The summary in one line. It is part of the header, so it lies over nothing. -->
<script lang="ts">
  import type { ShiftSummary } from '../../../src-main/api/insight-methods.ts';
  import { counted, moment } from '../../shared/format.ts';
  import { X } from '../../shared/icons.ts';
  import { Sunrise } from '../icons.ts';
  import { historyRevision } from '../insight.svelte.ts';
  import { slowQuery } from '../../client/query.svelte.ts';
  import { absence } from './absence.svelte.ts';
  import { goToInsight } from './go-to.ts';
  import { Needs, type Need } from './needs.ts';

  const MOST_SHOWN = 3;

  const { since }: { since: number } = $props();
  const summary = slowQuery('insight.summary', () => ({ since }), historyRevision);
  const needs = new Needs();
  const waiting = $derived(needs.list(summary.value));

  const inBrief = ({ tasks }: ShiftSummary): string =>
    tasks.tasks === 0
      ? 'no task was completed.'
      : `${tasks.succeeded.toLocaleString('en-GB')} of ${counted(tasks.tasks, 'task')} succeeded.`;

  const goToSummary = () => goToInsight('Summary');

  function follow({ items }: Need) {
    absence.markRead();
    if (items.length === 1) items[0]!.go();
    else goToSummary();
  }
</script>

<section class={['row', { needed: waiting.length > 0 }]} aria-label="Shift summary">
  <Sunrise />
  <p role="status">
    <strong>Since you last looked</strong>
    ({moment(since)}){#if summary.value}, {inBrief(summary.value)}
      {#if needs.isLoaded && waiting.length === 0}Nothing needs you.{/if}
    {/if}
  </p>
  <div class="row wraps grows">
    {#each waiting.slice(0, MOST_SHOWN) as need (need.heading)}
      <button class="button small need" onclick={() => follow(need)}>
        <need.icon />{need.heading}
      </button>
    {/each}
    <button
      class={['button small', { attention: waiting.length > 0 }]}
      aria-haspopup="dialog"
      onclick={goToSummary}
    >
      Summary{waiting.length > MOST_SHOWN ? ` (${waiting.length - MOST_SHOWN} more)` : ''}
    </button>
  </div>
  <button
    class="button small quiet icon"
    aria-label="Dismiss the summary"
    onclick={() => absence.dismiss()}
  >
    <X />
  </button>
</section>

<style>
  section {
    padding: 5px 14px 5px 18px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  .needed {
    border-color: var(--amber-line);
    background: var(--amber-wash);
    color: var(--amber);
  }
  .row.wraps {
    flex: 1 0 auto;
    justify-content: end;
  }
  @media (width < 1040px) {
    .need {
      display: none;
    }
  }
</style>
