<script lang="ts">
  import { ReplayIcon } from './icons.ts';
  import { openReplay } from './opening.svelte.ts';

  const { taskId }: { taskId: string } = $props();
</script>

<button
  class="link"
  aria-haspopup="dialog"
  title="Replay the task {taskId}"
  onclick={() => openReplay(taskId)}
>
  <ReplayIcon />Replay
</button>

<style>
  button {
    flex: none;
    min-height: 24px;
  }
</style>
