<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../src-main/api/errors.ts';
  import type { Robot } from '../../src-main/api/records.ts';
  import { secondsSince } from '../client/clock.ts';
  import { pause } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { draw, fetchCamera } from '../client/pictures.ts';
  import { age } from '../shared/format.ts';
  import { CameraOff } from '../shared/icons.ts';

  /** Milliseconds between pictures. Each one costs the robot's link, or the simulator's time. */
  const REST = { driving: 80, main: 250, other: 1000, still: 4000 };
  /** Seconds. A picture is old if it comes so late, or if the next is so long overdue. */
  const OLD_AFTER = 2;

  interface Props {
    robot: Robot;
    camera: string;
    pace: 'driving' | 'main' | 'other';
    large: boolean;
  }
  const { robot, camera, pace, large }: Props = $props();
  const online = $derived(live.linkOf(robot) === 'online');
  const pose = $derived(live.telemetry[robot.id]?.pose);
  const whereabouts = $derived(pose && [pose.x, pose.y, pose.yaw].map((n) => n.toFixed(2)).join());

  const longestRest = $derived(pace === 'driving' ? REST.driving : REST.still);

  let shown = $state.raw<{ takenAt: number; cameOld: boolean }>();
  const seconds = $derived(shown && secondsSince(shown.takenAt));
  let refusal = $state<string | null>(null);
  const fault = $derived(online ? refusal : 'No live picture');
  const isOld = $derived(
    fault !== null || shown?.cameOld || (seconds ?? 0) > OLD_AFTER + longestRest / 1000,
  );

  /** Browsers hold animation frames back while the tab is hidden. */
  const visible = () => new Promise(requestAnimationFrame);

  async function play(image: HTMLImageElement, signal: AbortSignal) {
    while (!signal.aborted) {
      const from = whereabouts;
      try {
        const { picture, takenAt } = await fetchCamera(robot.id, camera, signal);
        await draw(image, picture);
        shown = { takenAt, cameOld: Date.now() - takenAt > 1000 * OLD_AFTER };
        refusal = null;
      } catch (error) {
        if (!signal.aborted) refusal = messageOf(error);
      }
      const due = performance.now() + longestRest;
      do await pause(REST[pace]);
      while (!signal.aborted && whereabouts === from && performance.now() < due);
      await visible();
    }
  }

  function feed(image: HTMLImageElement) {
    if (!online) return;
    const playing = new AbortController();
    void untrack(() => play(image, playing.signal));
    return () => playing.abort();
  }
</script>

<img class={{ old: isOld, dead: fault }} alt="" hidden={!shown} {@attach feed} />
{#if fault}<span class="fault note" title={fault}><CameraOff />{large ? fault : ''}</span>{/if}
<span class="caption">{camera}</span>
{#if seconds !== undefined}
  <span class={['caption age', { old: isOld }]} title="The age of this picture">
    {age(seconds)}{isOld ? ' old' : ''}
  </span>
{/if}

<style>
  img,
  .fault {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  img {
    object-fit: cover;
  }
  img.old {
    filter: grayscale(1);
  }
  .dead {
    opacity: 0.12;
  }
  .age {
    inset: 3px 3px auto auto;
    font-variant-numeric: tabular-nums;
    text-transform: none;
  }
  .age.old {
    background: var(--amber-fill);
    color: var(--on-amber);
    font-weight: 600;
  }
  .fault {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 4px;
    padding: 8px;
    text-align: center;
  }
</style>
