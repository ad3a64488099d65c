<!-- A measure's plot, under its figure for the period or for the day that is picked out. -->
<script lang="ts">
  import type { Trends } from '../../../src-main/api/insight-methods.ts';
  import { shortDate, weekday } from '../dates.ts';
  import { insight } from '../insight.svelte.ts';
  import { ALL, inWords, VISITS, type Measure } from './measures.ts';
  import Plot from './Plot.svelte';
  import Swatch from './Swatch.svelte';

  interface Props {
    measure: Measure;
    trends: Trends;
    cursor: number | null;
  }
  let { measure, trends, cursor = $bindable() }: Props = $props();

  const groups = $derived(insight.splitsVisits && measure.isOfTasks ? VISITS : [ALL]);
  const day = $derived(cursor === null ? undefined : trends.days[cursor]);
  const figures = $derived(day ?? trends.total);
</script>

<div class="card" role="group" aria-label={measure.name}>
  <div class="row note">
    <h3 class="grows one-line" title={measure.meaning}>{measure.name}</h3>
    {#if day}<span class="day">{weekday(day.date)} {shortDate(day.date)}</span>{/if}
  </div>
  <p class={{ split: groups.length > 1 }}>
    {#each groups as group (group.key)}
      <strong class={{ gap: measure.of(figures, group) === null }}>
        {#if groups.length > 1}<Swatch {group} /><span class="unseen">{group.name}</span>{/if}
        {inWords(measure, figures, group)}
      </strong>
    {/each}
    {#if groups.length === 1}<span class="note one-line">{measure.note(figures)}</span>{/if}
  </p>
  <Plot {measure} {groups} days={trends.days} bind:cursor />
</div>

<style>
  .card {
    display: flex;
    flex-direction: column;
    min-width: 0;
    padding: 9px 12px 7px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  .day {
    color: var(--text);
    white-space: nowrap;
  }
  p {
    display: flex;
    align-items: baseline;
    gap: 8px;
    height: 30px;
    line-height: 28px;
  }
  strong {
    display: flex;
    align-items: baseline;
    font-size: 19px;
    font-variant-numeric: tabular-nums;
    letter-spacing: -0.01em;
    white-space: nowrap;
  }
  .split {
    gap: 14px;
  }
  .split strong,
  .gap {
    font-size: 15px;
  }
  .gap {
    color: var(--muted);
    font-weight: 500;
  }
</style>
