<script lang="ts">
  import type { Task } from '../../src-main/api/records.ts';
  import GoalPhoto from '../shared/GoalPhoto.svelte';
  import { Check, X } from '../shared/icons.ts';

  const { task }: { task: Task } = $props();
  const present = $derived(
    task.endedAt === null ? task.stages.findIndex(({ status }) => status === 'pending') : -1,
  );

  function keepInSight(list: HTMLElement) {
    const row = list.children[present] as HTMLElement | undefined;
    if (row) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a long list scrolls) -->
<ol aria-label="Goals" tabindex={task.stages.length > 4 ? 0 : undefined} {@attach keepInSight}>
  {#each task.stages as { goal, photo, status }, index (index)}
    <li class="row" aria-current={index === present ? 'step' : undefined}>
      <span class="mark {status}">
        {#if status === 'reached'}
          <Check role="img" aria-label="Reached" />
        {:else if status === 'missed'}
          <X role="img" aria-label="Missed" />
        {:else}
          {index + 1}
        {/if}
      </span>
      <span class="grows one-line" title={goal}>{goal}</span>
      {#if photo}<GoalPhoto {goal} hash={photo} small />{/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    position: relative;
    max-height: 108px;
    overflow-y: auto;
    color: var(--muted);
    font-size: 12px;
  }
  li {
    gap: 7px;
    height: 24px;
  }
  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 18px;
    height: 18px;
    border-radius: 50%;
    box-shadow: inset 0 0 0 1px var(--line-strong);
    font-size: 10px;
    font-weight: 600;
  }
  .mark :global(.lucide) {
    width: 12px;
    height: 12px;
  }
  [aria-current] {
    color: var(--text);
    font-weight: 600;
  }
  [aria-current] .mark {
    background: var(--blue-fill);
    box-shadow: none;
    color: #fff;
  }
  .reached,
  .missed {
    box-shadow: inset 0 0 0 1px;
  }
  .reached {
    background: var(--green-wash);
    color: var(--green);
  }
  .missed {
    background: var(--red-wash);
    color: var(--red);
  }
</style>
