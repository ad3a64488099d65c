<script lang="ts">
  import type { Decision, Feedback, Task } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Paged from '../shared/Paged.svelte';
  import Problem from '../shared/Problem.svelte';

  const OUTCOMES: Record<Feedback['outcome'], { name: string; tone: string }> = {
    done: { name: 'Done', tone: 'good' },
    arrived: { name: 'Arrived', tone: 'good' },
    answered: { name: 'Answered', tone: 'good' },
    blocked: { name: 'Blocked', tone: 'hindered' },
    door_closed: { name: 'Door closed', tone: 'hindered' },
    interrupted: { name: 'Interrupted', tone: 'hindered' },
    refused: { name: 'Refused', tone: 'bad' },
  };

  const { task }: { task: Task } = $props();
  const decisions = query(
    'tasks.decisions',
    () => ({ id: task.id }),
    () => task.endedAt ?? live.changes.decisions,
  );
  const newestFirst = $derived(decisions.value?.toReversed() ?? []);
  const active = $derived(task.status === 'running' || task.status === 'waiting');
</script>

{#snippet row({ number, summary, reasoning, feedback }: Decision)}
  {const outcome = $derived(feedback && OUTCOMES[feedback.outcome])}
  <div class={['decision', { first: number === 1 }]}>
    <span class={['number', outcome?.tone, { active: active && !feedback }]} title={outcome?.name}>
      {number}
    </span>
    <div>
      <p class="summary">{summary}</p>
      {#if reasoning}<p class="note">{reasoning}</p>{/if}
      {#if feedback}
        <p class={['feedback', outcome?.tone]}>
          <span class="unseen">{outcome?.name}:</span>
          {feedback.message}
        </p>
      {:else if active}
        <p class="feedback under-way">
          {task.status === 'waiting' ? 'Waiting for an answer…' : 'Under way…'}
        </p>
      {/if}
    </div>
  </div>
{/snippet}

<div class="decisions">
  <Problem message={decisions.error} />
  <Paged label="Decisions" items={newestFirst} key={(decision) => decision.number} {row} />
  {#if decisions.value?.length === 0}<p class="note none">No decisions.</p>{/if}
</div>

<style>
  .decisions {
    padding: 6px 0;
  }
  .decision {
    position: relative;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 9px;
    padding: 6px 14px;
  }
  .decision:not(.first)::before {
    content: '';
    position: absolute;
    inset: 30px auto -2px 23.5px;
    border-left: 1px solid var(--line);
  }
  .number {
    min-width: 20px;
    height: 20px;
    padding: 0 3px;
    border-radius: 10px;
    background: var(--hover);
    color: var(--muted);
    font-size: 11px;
    font-weight: 600;
    line-height: 20px;
    text-align: center;
  }
  .number.active {
    background: var(--blue-fill);
    color: #fff;
  }
  .summary {
    font-weight: 600;
  }
  .feedback {
    font-size: 12px;
  }
  .number.good {
    background: var(--green-wash);
    color: var(--green);
  }
  .number.hindered {
    background: var(--amber-wash);
  }
  .number.bad {
    background: var(--red-wash);
  }
  .hindered {
    color: var(--amber);
  }
  .bad {
    color: var(--red);
  }
  .under-way {
    color: var(--blue);
  }
  .none {
    padding: 6px 14px;
  }
</style>
