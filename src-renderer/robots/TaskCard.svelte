<script lang="ts">
  import type { Task } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { ReplayIcon } from '../replay/icons.ts';
  import { openReplay } from '../replay/opening.svelte.ts';
  import { shortName } from '../shared/format.ts';
  import GoalPhoto from '../shared/GoalPhoto.svelte';
  import { Compass, Pause, Play } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import Stages from './Stages.svelte';
  import StatusBadge from './StatusBadge.svelte';
  import TaskFigures from './TaskFigures.svelte';
  import { needsResume } from './tasks.ts';

  /** A `brief` card leaves out the stages and the figures. */
  const { task, label, brief = false }: { task: Task; label: string; brief?: boolean } = $props();
  const action = new Action();
  const held = $derived(needsResume(task));
  const listed = $derived(task.stages.length > 1 && !brief);
  const photo = $derived(task.stages.length === 1 && task.stages[0]!.photo);
  const photoUnseen = $derived(
    task.navigatorKind === 'built-in' &&
      task.endedAt === null &&
      task.stages.some((stage) => stage.photo),
  );
  const heading = $derived.by(() => {
    if (!listed) return task.goal;
    const { stages, endedAt } = task;
    const present = stages.findIndex(({ status }) => status === 'pending');
    return endedAt === null && present >= 0
      ? `Goal ${present + 1} of ${stages.length}`
      : `${stages.length} goals`;
  });

  // The second half of a double click would land on whichever button took the first one's place.
  const ask = (method: 'tasks.pause' | 'tasks.resume' | 'tasks.cancel') => (event: MouseEvent) => {
    if (event.detail < 2) void action.runNow(() => call(method, { id: task.id }));
  };
  const replay = (event: MouseEvent) => {
    if (event.detail < 2) openReplay(task.id);
  };
</script>

<article class={{ held }} aria-label={label}>
  <div class="heading row">
    {#if photo}<GoalPhoto goal={task.goal} hash={photo} small />{/if}
    <h3 class="grows" title={task.goal}>{heading}</h3>
    <span role="status"><StatusBadge status={task.status} /></span>
  </div>
  {#if listed}<Stages {task} />{/if}
  {#if photoUnseen}<p class="note">The built-in policy cannot look at photos.</p>{/if}
  {#if task.reason}<p class="reason" title={task.reason}>{task.reason}</p>{/if}
  {#if held}<strong class="warning">Nothing moves until you resume.</strong>{/if}
  {#if !brief}<TaskFigures {task} />{/if}
  <div class="row actions">
    <p class="navigator row note grows" title="The Navigator of this task: {task.navigator}">
      <Compass /><span class="one-line">{shortName(task.navigator)}</span>
    </p>
    {#if task.endedAt === null}
      <button
        class={['button small', { primary: held }]}
        onclick={ask(held ? 'tasks.resume' : 'tasks.pause')}
      >
        {#if held}<Play />Resume{:else}<Pause />Pause{/if}
      </button>
      <button class="button small" onclick={ask('tasks.cancel')}>Cancel</button>
    {:else if task.decisions > 0}
      <button class="button small" onclick={replay}><ReplayIcon />Replay</button>
    {/if}
  </div>
  <Problem message={action.error} />
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    padding: 9px 11px;
    border: 1px solid transparent;
    border-radius: var(--radius-large);
    background: var(--sunken);
  }
  article :global(.badge:not(.amber)) {
    background: var(--surface);
  }
  .held {
    border-color: var(--amber-line);
    background: var(--amber-wash);
  }
  .heading {
    align-items: start;
  }
  h3 {
    font-size: 14px;
  }
  h3,
  .reason {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .reason,
  .warning {
    font-size: 12px;
  }
  .warning {
    color: var(--amber);
  }
  .navigator {
    gap: 4px;
  }
  .actions {
    gap: 6px;
  }
  .actions :global(.lucide) {
    width: 12px;
    height: 12px;
  }
</style>
