<script lang="ts">
  import type { Decision, Message, Task } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { isActive } from '../robots/tasks.ts';
  import { ChevronRight, History, Speech, Spinner } from '../shared/icons.ts';
  import Paged from '../shared/Paged.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { decisionsOf, isFromMemory, outcomeOf, timeline, type Entry } from './decisions.ts';
  import MessageBox from './MessageBox.svelte';

  const DECIDING = {
    'built-in': null,
    model: 'The model is thinking…',
    agent: 'Waiting for the outside agent…',
  };

  const { task }: { task: Task } = $props();
  const decisions = decisionsOf(() => task);
  const entries = $derived(timeline(decisions.value ?? [], task.messages));
  const active = $derived(isActive(task));
  const deciding = $derived(
    task.status === 'running' &&
      !live.offline &&
      decisions.value?.at(-1)?.feedback !== null &&
      DECIDING[task.navigatorKind],
  );
</script>

{#snippet decided({ number, summary, reasoning, feedback }: Decision)}
  {const outcome = $derived(feedback && outcomeOf(feedback))}
  <span class={['number', outcome?.colour, { active: active && !feedback }]} title={outcome?.name}>
    {number}
  </span>
  <div>
    <button
      class="summary"
      aria-haspopup="dialog"
      onclick={() => (view.dialog = { task, decision: number })}
    >
      {summary}
    </button>
    {#if isFromMemory(feedback)}<p aria-hidden="true">
        <span class="badge green"><History />Answered from memory</span>
      </p>{/if}
    {#if reasoning}<p class="note clamped">{reasoning}</p>{/if}
    {#if feedback}
      <p class={['feedback clamped', outcome?.colour]}>
        <span class="unseen">{outcome?.name}:</span>
        {feedback.message}
      </p>
    {:else if active}
      <p class="feedback under-way">
        {task.status === 'waiting' ? 'Waiting for an answer…' : 'Under way…'}
      </p>
    {/if}
  </div>
  <span class="opens"><ChevronRight /></span>
{/snippet}

{#snippet sent({ text }: Message)}
  <span class="number blue"><Speech role="img" aria-label="The operator’s message" /></span>
  <p class="message">{text}</p>
{/snippet}

{#snippet row(entry: Entry)}
  <div class={['entry', { first: entry === entries.at(-1), decision: 'decision' in entry }]}>
    {#if 'decision' in entry}
      {@render decided(entry.decision)}
    {:else}
      {@render sent(entry.message)}
    {/if}
  </div>
{/snippet}

{#if task.endedAt === null && task.navigatorKind !== 'built-in'}<MessageBox {task} />{/if}
<div class="decisions">
  <Problem message={decisions.error} />
  {#if deciding}
    <p class={['entry under-way', { first: entries.length === 0 }]}>
      <span class="number blue"><Spinner class="spins" /></span>{deciding}
    </p>
  {:else if decisions.value && entries.length === 0}
    <p class="note none">No decisions.</p>
  {/if}
  <Paged label="Decisions" items={entries} key={(entry) => entry.key} {row} />
</div>

<style>
  .decisions {
    padding: 6px 0;
  }
  .entry {
    position: relative;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 9px;
    padding: 6px 20px 6px 14px;
  }
  .entry:not(.first)::before {
    content: '';
    position: absolute;
    inset: 30px auto -2px 23.5px;
    border-left: 1px solid var(--line);
  }
  .decision:hover {
    background: var(--sunken);
  }
  .opens {
    position: absolute;
    top: 8px;
    right: 5px;
    color: var(--line-strong);
    pointer-events: none;
  }
  .decision:hover .opens {
    color: var(--text);
  }
  .number {
    display: grid;
    place-items: center;
    min-width: 20px;
    height: 20px;
    padding: 0 3px;
    border-radius: 10px;
    background: var(--hover);
    color: var(--muted);
    font-size: 11px;
    font-weight: 600;
  }
  .number :global(.lucide) {
    width: 12px;
    height: 12px;
  }
  .number.active {
    background: var(--blue-fill);
    color: #fff;
  }
  .summary {
    font-weight: 600;
  }
  /* The whole row opens the decision. */
  .summary::after {
    content: '';
    position: absolute;
    inset: 0;
  }
  .clamped {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  @media (height < 840px) {
    .clamped {
      -webkit-line-clamp: 2;
      line-clamp: 2;
    }
  }
  .feedback {
    font-size: 12px;
  }
  .message {
    justify-self: start;
    margin-top: -2px;
    padding: 3px 9px;
    border-radius: 3px 12px 12px;
    background: var(--blue-wash);
  }
  .number.green {
    background: var(--green-wash);
    color: var(--green);
  }
  .number.amber {
    background: var(--amber-wash);
  }
  .number.red {
    background: var(--red-wash);
  }
  .number.blue {
    background: var(--blue-wash);
  }
  .amber {
    color: var(--amber);
  }
  .red {
    color: var(--red);
  }
  .blue,
  .under-way {
    color: var(--blue);
  }
  .none {
    padding: 6px 14px;
  }
</style>
