<script lang="ts">
  import type { ShiftSummary } from '../../../src-main/api/insight-methods.ts';
  import { amount } from '../../shared/format.ts';
  import { time } from '../trends/measures.ts';
  import { goToInsight, goToMemory } from './go-to.ts';

  interface Fact {
    name: string;
    count: number;
    note?: string | false;
    link?: [string, () => void];
  }

  const { summary }: { summary: ShiftSummary } = $props();
  const { tasks, cancelled, waiting } = $derived(summary);

  const facts: Fact[] = $derived([
    {
      name: 'Tasks succeeded',
      count: tasks.succeeded,
      note: tasks.costPerTask !== null && `Cost ${amount(tasks.costPerTask)} a task`,
      link: ['Trends', () => goToInsight('Trends')],
    },
    {
      name: 'Tasks failed',
      count: tasks.tasks - tasks.succeeded,
      note: cancelled > 0 && `And ${cancelled.toLocaleString('en-GB')} cancelled`,
    },
    {
      name: 'Questions answered',
      count: waiting.answered,
      note: waiting.longestSeconds !== null && `Longest wait ${time(waiting.longestSeconds)}`,
      link: ['Dialogue', () => goToMemory('Dialogue')],
    },
    { name: 'Left unanswered', count: waiting.unanswered },
    { name: 'Answers reused', count: tasks.answersReused },
    {
      name: 'Holdups',
      count: summary.holdups,
      link: ['Stuck spots', () => goToInsight('Stuck spots')],
    },
    {
      name: 'New places',
      count: summary.placesAdded,
      link: ['Places', () => goToMemory('Places')],
    },
    {
      name: 'Changes to memory',
      count: summary.journalEntries,
      link: ['Journal', () => goToMemory('Journal')],
    },
  ]);
</script>

<dl>
  {#each facts as { name, count, note, link } (name)}
    <div>
      <dt class="note">{name}</dt>
      <dd>
        <p class="row">
          <strong class={['grows', { none: count === 0 }]}>{count.toLocaleString('en-GB')}</strong>
          {#if link && count > 0}<button class="link" onclick={link[1]}>{link[0]}</button>{/if}
        </p>
        {#if note}<p class="note">{note}</p>{/if}
      </dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
  }
  div {
    padding: 9px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  dt {
    font-weight: 600;
  }
  strong {
    font-size: 19px;
    font-variant-numeric: tabular-nums;
  }
  .none {
    color: var(--muted);
    font-weight: 500;
  }
  .link {
    min-height: 24px;
  }
</style>
