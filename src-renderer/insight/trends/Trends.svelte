<script lang="ts">
  import type { Figures } from '../../../src-main/api/insight-methods.ts';
  import Empty from '../../shared/Empty.svelte';
  import { counted } from '../../shared/format.ts';
  import Fetched from '../../shared/Fetched.svelte';
  import { Chart } from '../icons.ts';
  import { historyRevision, insight } from '../insight.svelte.ts';
  import PeriodPicker from '../PeriodPicker.svelte';
  import { slowQuery } from '../../client/query.svelte.ts';
  import Toolbar from '../Toolbar.svelte';
  import Card from './Card.svelte';
  import Comparison from './Comparison.svelte';
  import DayTable from './DayTable.svelte';
  import { MEASURES, VISITS } from './measures.ts';
  import Swatch from './Swatch.svelte';

  const result = slowQuery('insight.trends', () => insight.period, historyRevision);
  const total = $derived(result.isPending ? undefined : result.value?.total);

  // A day's index means nothing in a period of another length.
  const length = $derived(result.value?.days.length);
  let cursor: number | null = $derived.by(() => {
    void length;
    return null;
  });

  const isEmpty = ({ all, cancelled, waiting }: Figures): boolean =>
    all.tasks + cancelled + waiting.answered + waiting.unanswered === 0;

  /** Tabbing from plot to plot keeps the day. */
  function onfocusout({ currentTarget, relatedTarget }: FocusEvent & { currentTarget: Node }) {
    if (!currentTarget.contains(relatedTarget as Node | null)) cursor = null;
  }
</script>

<Toolbar>
  <PeriodPicker />
  <p class="note">
    {#if total?.builtIn}
      The built-in policy drove
      {total.builtIn === total.all.tasks
        ? 'every task'
        : `${total.builtIn.toLocaleString('en-GB')} of ${counted(total.all.tasks, 'task')}`}.
    {/if}
  </p>
  {#if insight.splitsVisits}
    {#each VISITS as group (group.key)}<span class="note">
        <Swatch {group} />{group.name}
      </span>{/each}
  {/if}
  <label class="row">
    <input type="checkbox" bind:checked={insight.splitsVisits} />Split first visits and revisits
  </label>
  <label class="row"><input type="checkbox" bind:checked={insight.showsTable} />As a table</label>
</Toolbar>

<Fetched {result}>
  {#snippet children(trends)}
    {#if isEmpty(trends.total)}
      <Empty icon={Chart} title="No tasks in this period">
        Give {insight.robot?.name ?? 'a robot'} a task, or choose a longer period. The plots show whether
        robots ask less and arrive sooner as their memory grows.
      </Empty>
    {:else if insight.showsTable}
      <DayTable {trends} />
    {:else}
      <div class="plots scrolls">
        <div class="cards" {onfocusout}>
          {#each MEASURES as measure (measure.name)}<Card {measure} {trends} bind:cursor />{/each}
        </div>
        <Comparison total={trends.total} />
      </div>
    {/if}
  {/snippet}
</Fetched>

<style>
  p {
    margin-right: auto;
  }
  label {
    gap: 6px;
    margin-left: 8px;
    white-space: nowrap;
  }
  .plots {
    display: flex;
    flex-direction: column;
    gap: 10px;
    padding: 0 18px 16px;
  }
  .cards {
    display: grid;
    flex: 1 0 auto;
    grid-auto-rows: minmax(160px, 1fr);
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 10px;
  }
  @container insight (width < 1060px) {
    .cards {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  @container insight (width < 560px) {
    .cards {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
