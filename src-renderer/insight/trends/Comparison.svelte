<!-- First visits beside revisits, over the whole period. -->
<script lang="ts">
  import type { Figures } from '../../../src-main/api/insight-methods.ts';
  import { inWords, MEASURES, VISITS, type Group, type Measure } from './measures.ts';
  import Swatch from './Swatch.svelte';

  const COMPARED = MEASURES.filter(({ isOfTasks }) => isOfTasks);

  const { total }: { total: Figures } = $props();

  function shareOf(measure: Measure, group: Group): number {
    const most = Math.max(...VISITS.map((other) => measure.of(total, other) ?? 0));
    return most > 0 ? (measure.of(total, group) ?? 0) / most : 0;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a narrow window scrolls it) -->
<div role="group" aria-label="Comparison" tabindex="0">
  <table aria-label="First visits beside revisits">
    <thead>
      <tr class="note">
        <td></td>
        {#each COMPARED as { name } (name)}<th scope="col">{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each VISITS as group (group.key)}
        <tr class={group.key}>
          <th scope="row"><Swatch {group} />{group.name}</th>
          {#each COMPARED as measure (measure.name)}
            <td class={{ gap: measure.of(total, group) === null }}>
              {inWords(measure, total, group)}
              <span class="bar" style:width="{100 * shareOf(measure, group)}%"></span>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    flex: none;
    padding: 7px 0 7px 12px;
    overflow-x: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  table {
    width: 100%;
    min-width: 1060px;
    border-collapse: collapse;
    table-layout: fixed;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  thead td {
    width: 120px;
  }
  th,
  td {
    padding: 1px 18px 2px 0;
    text-align: start;
    vertical-align: top;
  }
  th {
    font-weight: 600;
  }
  .gap {
    color: var(--muted);
  }
  .bar {
    display: block;
    height: 3px;
    border-radius: 2px;
    background: var(--blue);
  }
  .revisits .bar {
    background: var(--green);
  }
</style>
