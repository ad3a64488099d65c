<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { poseOf } from '../map/robots.ts';
  import { DRIVERS } from '../setup/fields.ts';
  import { setup } from '../setup/setup.svelte.ts';
  import { coordinates } from '../shared/format.ts';
  import { Crosshair, Locate, Sliders } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';

  const { robot }: { robot: Robot } = $props();
  const pose = $derived(poseOf(robot));
  const { floor, battery } = $derived(robot);
</script>

<div class="details">
  <div class="row wraps">
    <button
      class="button small"
      aria-haspopup="dialog"
      onclick={() => (setup.subject = { robotId: robot.id })}
    >
      <Sliders />Setup…
    </button>
    {#if robot.poseSetBy}
      <button class="button small" onclick={() => view.setPoseOf(robot.id)}>
        <Crosshair />Set pose
      </button>
    {/if}
  </div>
  <dl class="facts">
    <dt>Address</dt>
    <dd>{robot.url}</dd>
    <dt>Driver</dt>
    <dd>{robot.driver ? DRIVERS[robot.driver] : 'Not known'}</dd>
    <dt>Body</dt>
    <dd>{robot.simulated ? 'Simulated' : 'Real'}, {(robot.radius * 2).toFixed(2)} m across</dd>
    <dt>Battery</dt>
    <dd>
      {#if battery}
        {Math.floor(battery.percent)}%{battery.charging ? ', charging' : ''}; low below {robot.lowBattery}%
      {:else}
        Not reported
      {/if}
    </dd>
    <dt>Position</dt>
    <dd>
      {#if pose && floor}
        <button class="link" onclick={() => view.showOnMap(floor, [pose])}>
          <Locate />{coordinates(pose)}
        </button>
      {:else}
        Not known
      {/if}
    </dd>
  </dl>
</div>

<style>
  .details {
    display: grid;
    gap: 10px;
    padding: 12px 14px;
  }
</style>
