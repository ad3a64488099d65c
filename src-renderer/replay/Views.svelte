<script lang="ts">
  import { viewsAt } from '../../src-main/api/playhead.ts';
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import Empty from '../shared/Empty.svelte';
  import { CameraOff } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import type { Playback } from './playback.svelte.ts';
  import Projector from './Projector.svelte';

  const { replay, playback }: { replay: Replay; playback: Playback } = $props();
  const views = $derived(viewsAt(replay, playback.time));

  function enlarge(first: number) {
    playback.playing = false;
    const photos = views.map(({ hash, camera }) => ({ hash, camera }));
    view.enlarged = { title: `${replay.robot.name} during ${replay.task.id}`, photos, first };
  }
</script>

<section aria-label="Views">
  {#each views as { camera, hash, elsewhere }, index (camera)}
    <div class={{ elsewhere }}>
      <button aria-label="Enlarge the {camera} view" onclick={() => enlarge(index)}>
        <Projector {hash} />
      </button>
      <span class="caption">
        {camera}{#if elsewhere}<span class="where">&nbsp;· {elsewhere}</span>{/if}
      </span>
    </div>
  {:else}
    <div>
      <Empty icon={CameraOff} title="No pictures">
        None were taken in this task, or they have been deleted since.
      </Empty>
    </div>
  {/each}
</section>

<style>
  section {
    display: grid;
    flex: none;
    max-height: calc(100% - 110px);
    overflow-y: auto;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 4px;
    padding: 8px;
    border-bottom: 1px solid var(--line);
  }
  section > :first-child {
    grid-column: 1 / -1;
  }
  /* The others go beside the first, which leaves the dialogue its room. */
  @media (height < 840px) and (width >= 1040px) {
    section {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
    section > :first-child:not(:only-child) {
      grid-area: span 3 / span 3;
    }
  }
  div {
    position: relative;
  }
  button {
    display: block;
    width: 100%;
    border-radius: 6px;
    cursor: zoom-in;
  }
  .elsewhere :global(img) {
    opacity: 0.45;
  }
  .caption {
    background: #101319;
    pointer-events: none;
  }
  .where {
    text-transform: none;
  }
</style>
