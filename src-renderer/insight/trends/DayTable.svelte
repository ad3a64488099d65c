<!-- The plots' numbers, newest day first. -->
<script lang="ts">
  import type { Trends } from '../../../src-main/api/insight-methods.ts';
  import { longDate, weekday } from '../dates.ts';
  import { insight } from '../insight.svelte.ts';
  import { ALL, inWords, MEASURES, VISITS } from './measures.ts';
  import Swatch from './Swatch.svelte';

  const { trends }: { trends: Trends } = $props();

  const rows = $derived([
    { name: 'Whole period', figures: trends.total },
    ...trends.days
      .map((day) => ({ name: `${weekday(day.date)} ${longDate(day.date)}`, figures: day }))
      .reverse(),
  ]);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div class="scrolls" role="group" aria-label="Days" tabindex="0">
  <table aria-label="Figures by day">
    <thead>
      <tr class="note">
        <th scope="col">Day</th>
        {#each MEASURES as { name, meaning } (name)}<th scope="col" title={meaning}>
            {name}
          </th>{/each}
        <th scope="col">Unanswered</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as { name, figures } (name)}
        <tr>
          <th scope="row">{name}</th>
          {#each MEASURES as measure (measure.name)}
            <td>
              {#each insight.splitsVisits && measure.isOfTasks ? VISITS : [ALL] as group (group.key)}
                <p class={{ gap: measure.of(figures, group) === null }}>
                  {#if group !== ALL}<span class="unseen">{group.name}</span>{/if}
                  {inWords(measure, figures, group)}
                  {#if group !== ALL}<Swatch {group} />{/if}
                </p>
              {/each}
            </td>
          {/each}
          <td>{figures.waiting.unanswered.toLocaleString('en-GB')}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    border-top: 1px solid var(--line);
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  th,
  td {
    padding: 5px 18px 5px 0;
    border-bottom: 1px solid var(--line);
    font-weight: inherit;
    text-align: end;
  }
  th:first-child {
    padding-left: 18px;
    text-align: start;
  }
  thead th {
    position: sticky;
    top: 0;
    padding-block: 7px;
    background: var(--sunken);
    white-space: normal;
    overflow-wrap: normal;
  }
  thead,
  tbody tr:first-child {
    font-weight: 600;
  }
  .gap {
    color: var(--muted);
  }
  td :global(i) {
    margin: 0 0 0 2px;
  }
</style>
