<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { percentage } from '../shared/format.ts';
  import { Download } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { size } from '../storage/backups.ts';
  import type { Exporting } from './exporting.svelte.ts';

  /** With no task, it lists those of all. */
  const { exporting, taskId }: { exporting: Exporting; taskId?: string } = $props();
  const jobs = $derived(
    // Exports end with the console that was making them.
    live.offline ? [] : exporting.all.filter((job) => !taskId || job.taskId === taskId).reverse(),
  );
</script>

{#if jobs.length > 0 || exporting.action.error}
  <div class="exports">
    <Problem message={exporting.action.error} />
    <ul aria-label="Exports">
      {#each jobs as job (job.id)}
        {const { fileName, speed, status, progress, bytes, problem } = $derived(job)}
        <li class="row">
          <strong>{fileName}{speed === 1 ? '' : ` · ${speed}×`}</strong>
          {#if status === 'running'}
            <progress aria-label="Exporting {fileName}" value={progress}></progress>
            <span class="note">{percentage(progress)}</span>
          {/if}
          <span class={['note grows', { failed: problem }]} role="status">
            {#if status === 'queued'}Waiting for an earlier export{/if}
            {#if bytes !== null}Ready · {size(bytes)}{/if}
            {problem}
          </span>
          {#if status === 'done'}
            <button class="button small" onclick={() => exporting.save(job)}>
              <Download />Download
            </button>
          {/if}
          <button class="ends button small quiet" onclick={() => exporting.cancel(job)}>
            {status === 'done' || status === 'failed' ? 'Remove' : 'Cancel'}
          </button>
        </li>
      {/each}
    </ul>
  </div>
{/if}

<style>
  .exports {
    flex: none;
    max-height: 108px;
    padding: 4px 12px 4px 18px;
    overflow-y: auto;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 480px), 1fr));
    column-gap: 32px;
  }
  li {
    flex-wrap: wrap;
    gap: 0 8px;
    padding: 2px 0;
    font-size: 12px;
  }
  progress {
    width: min(240px, 25vw);
    height: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line-strong);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--blue-fill);
  }
  progress::-moz-progress-bar {
    background: var(--blue-fill);
  }
  [role='status'] {
    min-width: 100px;
  }
  .failed {
    color: var(--red);
  }
  .ends {
    min-width: 68px;
  }
</style>
