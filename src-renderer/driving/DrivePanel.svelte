<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { on } from 'svelte/events';
  import type { Robot } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import CameraFeed from '../robots/CameraFeed.svelte';
  import PoseAge from '../robots/PoseAge.svelte';
  import { tasksOf } from '../robots/tasks.ts';
  import { Joystick, Warning } from '../shared/icons.ts';
  import { stopButtons } from '../shared/latch.ts';
  import Notice from '../shared/Notice.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { Controls, isStill, type Hindrance } from './controls.svelte.ts';
  import { Hand } from './hand.svelte.ts';
  import SaveSpot from './SaveSpot.svelte';
  import Stick from './Stick.svelte';

  /** Shares of the top speeds in the robot's profile. */
  const SPEEDS = { Slow: 0.4, Normal: 1 };
  const HINDRANCES: Record<Hindrance, string> = {
    obstacle: 'Held back: something is in the way.',
    zone: 'Held back by a keep-out zone.',
    link: 'Held still: the link to the robot is late.',
    laser: 'Held back: its laser has gone quiet.',
    goal: 'Held still until its last goal is cancelled.',
  };

  const { robot, onclose }: { robot: Robot; onclose: () => void } = $props();
  let panel: HTMLElement;
  let speed = $state(SPEEDS.Slow);
  const hand = new Hand();
  const wanted = $derived({ forward: hand.motion.forward * speed, turn: hand.motion.turn * speed });
  // svelte-ignore state_referenced_locally (each robot has a panel of its own)
  const controls = new Controls(robot.id, () => wanted);

  const camera = $derived(robot.cameras.includes('front') ? 'front' : robot.cameras[0]);
  const hasTask = $derived(tasksOf(robot.id).present?.endedAt === null);
  const standsStill = $derived(isStill(wanted));

  /** Why nobody can drive it from here. */
  const obstacle = $derived.by(() => {
    if (live.offline) return 'The console is offline.';
    if (robot.stopped) return 'Stop is latched. Release it to drive.';
    if (robot.link !== 'online') return `${robot.name} is out of touch.`;
    if (robot.controls !== 'unavailable') return null;
    return robot.problem ?? 'It takes no velocity commands. Check its setup.';
  });
  const refusal = $derived(
    obstacle ??
      (robot.controls === 'taken'
        ? 'Somebody else has the controls. One person drives at a time.'
        : null),
  );

  function take() {
    panel.focus();
    if (!refusal) void controls.take();
  }

  function onvisibilitychange() {
    if (document.hidden) controls.release('You left this tab, so the controls were given up.');
  }

  function onkeydown(event: KeyboardEvent) {
    if (controls.areOurs) hand.press(event);
  }

  const letGo = () => hand.letGo();

  onMount(() => {
    take();
    return () => controls.release();
  });
  onMount(() => on(stopButtons, 'press', letGo));

  $effect(() => {
    if (obstacle || view.covered) untrack(() => controls.release());
  });
  $effect(() => {
    if (!controls.areOurs) untrack(letGo);
  });
  // Starting and halting do not wait for the next beat.
  $effect(() => {
    void standsStill;
    untrack(() => controls.send());
  });
</script>

<svelte:window
  {onkeydown}
  onkeyupcapture={(event) => hand.lift(event)}
  onblur={letGo}
  oncontextmenu={letGo}
  onpagehide={() => controls.release()}
/>
<svelte:document {onvisibilitychange} />

<section class="stack" aria-labelledby="drive-title" tabindex="-1" bind:this={panel}>
  <div class="row">
    <h3 id="drive-title">Drive by hand</h3>
    <span class="grows"><PoseAge {robot} /></span>
    <button class="button small" onclick={onclose}>Done</button>
  </div>
  {#if camera}
    <div class="camera"><CameraFeed {robot} {camera} pace="driving" large /></div>
  {/if}

  <div class="steering row">
    <Stick {hand} disabled={!controls.areOurs} />
    <div class="stack grows">
      <div class="speeds" role="group" aria-label="Speed">
        {#each Object.entries(SPEEDS) as [name, share] (name)}
          <button aria-pressed={speed === share} onclick={() => (speed = share)}>{name}</button>
        {/each}
      </div>
      {#if controls.areOurs}
        <p class="note">Hold the stick, the arrow keys or WASD. Let go to halt.</p>
      {:else}
        <button
          class="button primary"
          disabled={refusal !== null || controls.taking.busy}
          onclick={take}
        >
          Take the controls
        </button>
      {/if}
    </div>
  </div>

  {#if controls.heldBy}
    <Notice icon={Warning} amber>{HINDRANCES[controls.heldBy]}</Notice>
  {:else if controls.areOurs}
    <Notice icon={Joystick}>
      You have the controls.{hasTask ? ' Its task is paused.' : ''}
    </Notice>
  {:else if controls.taking.busy}
    <Notice icon={Joystick}>Taking the controls…</Notice>
  {:else}
    {const reason = $derived(refusal ?? controls.taking.error ?? controls.lostBecause)}
    <Notice icon={reason ? Warning : Joystick} amber={reason !== null}>
      {reason ?? 'Taking the controls pauses its task.'}
    </Notice>
  {/if}

  <!-- Out of the text field, so that the keys drive again. -->
  <SaveSpot {robot} onsaved={() => panel.focus()} />
</section>

<style>
  section {
    gap: 10px;
    margin-top: 6px;
    padding: 8px 14px 10px;
    border-top: 1px solid var(--line);
    outline: 0;
  }
  .camera {
    position: relative;
    aspect-ratio: 4 / 3;
    width: 100%;
    max-height: max(140px, 100dvh - 530px);
    overflow: hidden;
    border-radius: 6px;
    background: var(--hover);
  }
  /* What a crop would cut off is the floor just ahead. */
  .camera :global(img) {
    object-fit: contain;
  }
  .steering {
    gap: 14px;
  }
  .speeds {
    display: grid;
    grid-template-columns: 1fr 1fr;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--hover);
  }
  .speeds button {
    height: 28px;
    border-radius: 5px;
    color: var(--muted);
    font-weight: 500;
    text-align: center;
  }
  .speeds [aria-pressed='true'] {
    background: var(--blue-wash);
    box-shadow: inset 0 0 0 1px var(--blue);
    color: var(--blue);
  }
</style>
