<script lang="ts">
  import { view } from '../shared/view.svelte.ts';
  import { Replay } from './icons.ts';

  const { taskId }: { taskId: string } = $props();
</script>

<button
  class="link"
  aria-haspopup="dialog"
  title="Replay the task {taskId}"
  onclick={() => (view.dialog = { replayOf: taskId })}
>
  <Replay />Replay
</button>

<style>
  button {
    flex: none;
    min-height: 24px;
  }
</style>
