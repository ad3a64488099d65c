<script lang="ts">
  import { secondsSince } from '../client/clock.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import Empty from '../shared/Empty.svelte';
  import { Compass, Unplug } from '../shared/icons.ts';
  import Loading from '../shared/Loading.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { List } from './icons.ts';
  import { browseTasks } from './opening.svelte.ts';
  import Player from './Player.svelte';

  /** Driving causes no event that says that the recording has grown. */
  const REFRESH_SECONDS = 3;

  const { taskId, atDecision }: { taskId: string; atDecision?: number } = $props();
  const unfinished = $derived(live.tasks.find(({ id, endedAt }) => id === taskId && !endedAt));
  const growth = $derived(
    unfinished?.status === 'running'
      ? Math.floor(secondsSince(unfinished.createdAt) / REFRESH_SECONDS)
      : unfinished?.status,
  );
  const fetched = query(
    'tasks.replay',
    () => ({ id: taskId }),
    // An erased photo shows in the journal.
    () => [growth, live.changes.journal],
  );
  const replay = $derived(fetched.value);
</script>

<Dialog
  title="Replay · {replay?.task.goal ?? taskId}"
  width="1640px"
  onclose={() => view.closeDialog()}
>
  {#snippet tools()}
    <button class="button small quiet" onclick={browseTasks}><List />All tasks</button>
  {/snippet}
  <div class="stage">
    {#if replay && replay.decisions.length > 0}
      <Player {replay} {atDecision} problem={live.offline ? null : fetched.error} />
    {:else if replay}
      <Empty icon={Compass} title="Nothing to replay">
        {#if replay.task.endedAt === null}
          This task has made no decision yet. Its replay appears here once it does.
        {:else}
          This task ended before its first decision. {replay.task.reason}
        {/if}
      </Empty>
    {:else if live.offline}
      <Empty icon={Unplug} title="The console is offline">
        The replay opens as soon as it is back.
      </Empty>
    {:else}
      <Loading words="Loading the replay…" error={fetched.error} onretry={fetched.retry} />
    {/if}
  </div>
</Dialog>

<style>
  /* As tall as the dialog may be, whatever it holds. */
  .stage {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    min-height: 0;
  }
</style>
