<script lang="ts">
  import { clockAt, timecode, waitAt, waitInWords } from '../../src-main/api/playhead.ts';
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import { Pause, Play } from '../shared/icons.ts';
  import { Next, Previous, Skipping } from './icons.ts';
  import { SPEEDS, type Playback } from './playback.svelte.ts';
  import Scrubber from './Scrubber.svelte';

  const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

  const { replay, playback }: { replay: Replay; playback: Playback } = $props();
  const wait = $derived(waitAt(replay, playback.time));
  const verb = $derived(playback.playing ? 'Pause' : 'Play');
</script>

<div class="transport row" role="group" aria-label="Playback">
  <div class="buttons row">
    <button
      class="button quiet icon"
      aria-label="Previous decision"
      aria-keyshortcuts=","
      title="Previous decision (,)"
      onclick={() => playback.step(-1)}
    >
      <Previous />
    </button>
    <button
      class="button primary icon"
      aria-label={verb}
      aria-keyshortcuts="Space K"
      title="{verb} (Space)"
      onclick={() => playback.toggle()}
    >
      {#if playback.playing}<Pause />{:else}<Play />{/if}
    </button>
    <button
      class="button quiet icon"
      aria-label="Next decision"
      aria-keyshortcuts="."
      title="Next decision (.)"
      onclick={() => playback.step(1)}
    >
      <Next />
    </button>
  </div>
  <Scrubber {replay} {playback} />
  <p class="clock">
    <strong>{timecode(playback.time)} / {timecode(replay.duration)}</strong>
    {#if wait}
      <span class="note skipping row"><Skipping />Skipping {waitInWords(wait.seconds)}</span>
    {:else}
      <span class="note" title="By the console’s clock">
        at {CLOCK.format(clockAt(replay, playback.time))}
      </span>
    {/if}
  </p>
  <div class="field">
    <select aria-label="Speed" title="Speed (< and >)" bind:value={playback.speed}>
      {#each SPEEDS as speed (speed)}<option value={speed}>{speed}×</option>{/each}
    </select>
  </div>
</div>

<style>
  .transport {
    flex: none;
    gap: 0 14px;
    padding: 6px 12px;
    border-top: 1px solid var(--line);
  }
  .buttons {
    gap: 2px;
  }
  .clock {
    display: grid;
    min-width: 150px;
    font-variant-numeric: tabular-nums;
    line-height: 1.3;
    white-space: nowrap;
  }
  .skipping {
    gap: 4px;
    color: var(--amber);
  }
  select {
    width: 72px;
  }
  @media (width < 760px) {
    .transport {
      flex-wrap: wrap;
      justify-content: space-between;
      gap: 0 4px;
    }
  }
</style>
