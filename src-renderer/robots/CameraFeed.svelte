<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../src-main/api/errors.ts';
  import type { Robot } from '../../src-main/api/records.ts';
  import { pause } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { draw, fetchCamera } from '../client/pictures.ts';
  import { CameraOff } from '../shared/icons.ts';

  /** Milliseconds between pictures. Each one costs the robot's link, or the simulator's time. */
  const REST = { main: 250, other: 1000, still: 4000 };

  const {
    robot,
    camera,
    main,
    large,
  }: { robot: Robot; camera: string; main: boolean; large: boolean } = $props();
  const online = $derived(live.linkOf(robot) === 'online');
  const pose = $derived(live.telemetry[robot.id]?.pose);
  const whereabouts = $derived(pose && [pose.x, pose.y, pose.yaw].map((n) => n.toFixed(2)).join());

  let drawn = $state(false);
  let refusal = $state<string | null>(null);
  const fault = $derived(online ? refusal : 'No live picture');

  /** Browsers hold animation frames back while the tab is hidden. */
  const visible = () => new Promise(requestAnimationFrame);

  async function play(image: HTMLImageElement, signal: AbortSignal) {
    while (!signal.aborted) {
      const takenAt = whereabouts;
      try {
        await draw(image, await fetchCamera(robot.id, camera, signal));
        drawn = true;
        refusal = null;
      } catch (error) {
        if (!signal.aborted) refusal = messageOf(error);
      }
      const due = performance.now() + REST.still;
      do await pause(main ? REST.main : REST.other);
      while (!signal.aborted && whereabouts === takenAt && performance.now() < due);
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

<img class={{ old: fault }} alt="" hidden={!drawn} {@attach feed} />
{#if fault}<span class="fault note" title={fault}><CameraOff />{large ? fault : ''}</span>{/if}
<span class="caption">{camera}</span>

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
  .old {
    opacity: 0.12;
    filter: grayscale(1);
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
