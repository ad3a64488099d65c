<script lang="ts">
  import { NO_TASK } from './opening.svelte.ts';
  import TaskBrowser from './TaskBrowser.svelte';
  import TaskReplay from './TaskReplay.svelte';

  const { taskId, atDecision }: { taskId: string; atDecision?: number } = $props();
</script>

{#if taskId === NO_TASK}<TaskBrowser />{:else}<TaskReplay {taskId} {atDecision} />{/if}
