<!-- What keeps a robot from its work, each with its remedy. -->
<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { aligning } from '../alignment/aligning.svelte.ts';
  import { live } from '../client/live.svelte.ts';
  import { setup } from '../setup/setup.svelte.ts';
  import { Crosshair, Joystick, MapIcon, RouteIcon, Unplug, Warning } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import { view } from '../shared/view.svelte.ts';
  import LowBattery from './LowBattery.svelte';

  const { robot }: { robot: Robot } = $props();
  const awaited = $derived(
    live.alignments.find(({ id, status }) => id === robot.alignmentId && status === 'pending'),
  );
</script>

{#snippet checkSetup()}
  <button
    class="button small"
    aria-haspopup="dialog"
    onclick={() => (setup.subject = { robotId: robot.id })}
  >
    Check its setup
  </button>
{/snippet}

{#if robot.link === 'stale'}
  <Notice icon={Unplug} amber>
    <strong>{robot.name} has gone silent.</strong> It may no longer be where it is shown.
  </Notice>
{:else if robot.link === 'offline'}
  <Notice icon={Unplug} amber actions={checkSetup}>
    <strong>{robot.name} is offline.</strong>
    {robot.problem}
  </Notice>
{:else if awaited}
  <Notice icon={MapIcon} amber>
    <strong>{robot.name} takes no task until its map is aligned.</strong>
    It may be on {awaited.floor}.
    {#snippet actions()}
      <button
        class="button small attention"
        aria-haspopup="dialog"
        onclick={() => aligning.open(awaited.id)}
      >
        Align its map…
      </button>
    {/snippet}
  </Notice>
{:else if !robot.localised}
  <Notice icon={Crosshair} amber>
    {robot.problem ?? 'The robot is not localised.'}
    {#snippet actions()}
      {#if robot.poseSetBy}
        <button class="button small attention" onclick={() => view.setPoseOf(robot.id)}>
          Set pose
        </button>
      {/if}
      {@render checkSetup()}
    {/snippet}
  </Notice>
{:else if robot.battery?.isLow}
  <LowBattery {robot} charging={robot.battery.charging} />
{:else if robot.problem}
  <Notice icon={Warning} amber actions={checkSetup}>{robot.problem}</Notice>
{/if}

{#if live.linkOf(robot) === 'online'}
  {#if robot.traffic}<Notice icon={RouteIcon}>
      <strong>{robot.name}:</strong>
      {robot.traffic}
    </Notice>{/if}
  {#if robot.controls === 'taken'}<Notice icon={Joystick}>It is being driven by hand.</Notice>{/if}
{/if}
