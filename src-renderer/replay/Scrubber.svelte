<script lang="ts">
  import { timecode, waitInWords } from '../../src-main/api/playhead.ts';
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import type { Playback } from './playback.svelte.ts';

  /** Marks that are closer than one of these would be drawn as one anyway. */
  const SLOTS = 400;

  const { replay, playback }: { replay: Replay; playback: Playback } = $props();

  const shareOf = (time: number) => time / (replay.duration || 1);
  const along = (time: number) => `${100 * shareOf(time)}%`;
  const apart = <T extends { time: number }>(marks: T[]): T[] => [
    ...new Map(marks.map((mark) => [Math.round(SLOTS * shareOf(mark.time)), mark])).values(),
  ];
</script>

<div class="scrubber">
  <div class="rail" aria-hidden="true">
    <span class="played" style:width={along(playback.time)}></span>
    {#each apart(replay.waits) as { time, endTime } (time)}
      <span class="wait" style:left={along(time)} style:width={along(endTime - time)}></span>
    {/each}
    {#each apart(replay.decisions) as { number, time } (number)}
      <span class="tick" style:left={along(time)}></span>
    {/each}
  </div>
  <input
    type="range"
    aria-label="Time"
    aria-valuetext="{timecode(playback.time)} of {timecode(replay.duration)}"
    max={replay.duration}
    step="any"
    bind:value={() => playback.time, (time) => playback.seek(time)}
  />
  <!-- The keyboard reaches these by the list of the dialogue. -->
  <div class="flags">
    {#each apart(replay.questions) as { id, time, question, askedAt, answer } (id)}
      {const waited = $derived(answer && waitInWords((answer.answeredAt - askedAt) / 1000))}
      <button
        tabindex="-1"
        aria-label="Go to the question at {timecode(time)}"
        title={waited ? `${question} Answered after ${waited}.` : question}
        style:left={along(time)}
        onclick={() => playback.seek(time)}
      >
        ?
      </button>
    {/each}
  </div>
</div>

<style>
  .scrubber {
    --thumb: 14px;
    position: relative;
    flex: 1;
    height: 46px;
  }
  .rail,
  .flags {
    position: absolute;
    inset-inline: calc(var(--thumb) / 2);
  }
  .rail {
    top: 23px;
    height: 6px;
    border-radius: 3px;
    background: var(--line-strong);
  }
  .rail span {
    position: absolute;
    height: 100%;
  }
  .played {
    border-radius: inherit;
    background: var(--blue-fill);
  }
  .wait {
    background: repeating-linear-gradient(115deg, var(--surface) 0 3px, transparent 0 6px);
  }
  .rail .tick {
    top: 9px;
    width: 2px;
    border-radius: 1px;
    background: var(--muted);
    translate: -50%;
  }
  input {
    position: absolute;
    top: 14px;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
    appearance: none;
    outline: 0;
  }
  input:focus-visible {
    --ring: 2px solid var(--blue);
  }
  input::-webkit-slider-thumb {
    width: var(--thumb);
    height: var(--thumb);
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--blue-fill);
    box-shadow: 0 0 0 1px var(--blue-fill);
    outline: var(--ring, 0);
    outline-offset: 3px;
    appearance: none;
  }
  input::-moz-range-thumb {
    box-sizing: border-box;
    width: var(--thumb);
    height: var(--thumb);
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--blue-fill);
    outline: var(--ring, 0);
    outline-offset: 3px;
  }
  button {
    position: absolute;
    width: 16px;
    border-radius: 50%;
    background: var(--amber-fill);
    color: var(--on-amber);
    font-size: 11px;
    font-weight: 700;
    line-height: 16px;
    text-align: center;
    translate: -50%;
  }
  @media (width < 760px) {
    .scrubber {
      flex-basis: 100%;
      order: -1;
    }
  }
</style>
