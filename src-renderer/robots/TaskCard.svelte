<script lang="ts">
  import type { Task } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { counted } from '../shared/format.ts';
  import { Compass, Play } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import StatusBadge from './StatusBadge.svelte';
  import { needsResume } from './tasks.ts';

  const { task, label }: { task: Task; label: string } = $props();
  const action = new Action();
  const held = $derived(needsResume(task));

  const resume = () => action.run(() => call('tasks.resume', { id: task.id }));
  const cancel = () => action.run(() => call('tasks.cancel', { id: task.id }));
</script>

<article class={{ held }} aria-label={label}>
  <div class="heading row">
    <h3 class="grows" title={task.goal}>{task.goal}</h3>
    <span role="status"><StatusBadge status={task.status} /></span>
  </div>
  {#if task.reason}<p class="reason">{task.reason}</p>{/if}
  {#if held}<strong class="warning">Nothing moves until you resume.</strong>{/if}
  <div class="row">
    <div class="note grows">
      <p title="At most {task.limits.decisions} decisions and {task.limits.questions} questions">
        {counted(task.decisions, 'decision')} · {counted(task.questions, 'question')}
      </p>
      <p class="navigator row" title="The Navigator of this task">
        <Compass /><span class="one-line">{task.navigator}</span>
      </p>
    </div>
    {#if task.endedAt === null && !held}<button class="button small" onclick={cancel}>
        Cancel
      </button>{/if}
  </div>
  {#if held}
    <div class="row actions">
      <button class="button small primary grows" onclick={resume}><Play />Resume</button>
      <button class="button small" onclick={cancel}>Cancel</button>
    </div>
  {/if}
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
    display: -webkit-box;
    overflow: hidden;
    font-size: 14px;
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
  .navigator :global(.lucide) {
    width: 12px;
    height: 12px;
  }
  .actions {
    gap: 6px;
    margin-top: 3px;
  }
  .actions .grows {
    flex: 1;
  }
</style>
