<script lang="ts">
  import type { Task } from '../../src-main/api/records.ts';
  import Decisions from '../decisions/Decisions.svelte';
  import { List, ReplayIcon } from '../replay/icons.ts';
  import { browseTasks, openReplay } from '../replay/opening.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { moment, shortName } from '../shared/format.ts';
  import { Check } from '../shared/icons.ts';
  import Stages from './Stages.svelte';
  import StatusBadge from './StatusBadge.svelte';
  import TaskFigures from './TaskFigures.svelte';

  const { tasks }: { tasks: Task[] } = $props();
  let openId = $state<string | null>(null);

  const toggle = ({ id }: Task) => (openId = openId === id ? null : id);
</script>

<button class="all link" onclick={browseTasks}><List />Search and replay all tasks</button>
<ul aria-label="Earlier tasks">
  {#each tasks as task (task.id)}
    <li>
      <button class="task" aria-expanded={openId === task.id} onclick={() => toggle(task)}>
        <span class="row">
          <strong class={['grows', { 'one-line': openId !== task.id }]}>{task.goal}</strong>
          <StatusBadge status={task.status} />
        </span>
        <span class="note one-line">{moment(task.createdAt)} · {shortName(task.navigator)}</span>
        <TaskFigures {task} />
      </button>
      {#if openId === task.id}
        <div class="stack">
          {#if task.stages.length > 1 || task.stages[0]?.photo}<Stages {task} />{/if}
          <p class="note">{task.reason}</p>
          <button class="button small" onclick={() => openReplay(task.id)}>
            <ReplayIcon />Replay
          </button>
        </div>
        <Decisions {task} />
      {/if}
    </li>
  {/each}
</ul>
{#if tasks.length === 0}
  <Empty icon={Check} title="No earlier tasks">
    Finished tasks are listed here with their decisions.
  </Empty>
{/if}

<style>
  li {
    border-bottom: 1px solid var(--line);
  }
  .all {
    flex: none;
    padding: 8px 14px 4px;
  }
  .button {
    justify-self: start;
  }
  .task {
    width: 100%;
    padding: 9px 14px;
  }
  .task:hover {
    background: var(--sunken);
  }
  .stack {
    padding: 2px 14px 0;
  }
</style>
