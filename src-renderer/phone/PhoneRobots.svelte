<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import Cameras from '../robots/Cameras.svelte';
  import RobotRow from '../robots/RobotRow.svelte';
  import StatusBadge from '../robots/StatusBadge.svelte';
  import { tasksOf } from '../robots/tasks.ts';
  import Empty from '../shared/Empty.svelte';
  import { Bot } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';

  const task = $derived(view.robot && tasksOf(view.robot.id).present);
  /** Live pictures cost the robot's link and the phone's battery, so they wait to be asked for. */
  let showsCameras = $state(false);
</script>

<section class="stack" aria-labelledby="robots-title">
  <h2 id="robots-title">Robots</h2>
  {#if view.robot}
    <ul aria-labelledby="robots-title">
      {#each live.robots as robot (robot.id)}<RobotRow {robot} />{/each}
    </ul>
    <div class="chosen stack floating">
      <div class="row">
        <h3 class="grows">{view.robot.name}{task ? `: ${task.goal}` : ' has no task'}</h3>
        {#if task}<StatusBadge status={task.status} />{/if}
      </div>
      {#if task?.reason}<p class="note">{task.reason}</p>{/if}
      {#if view.robot.cameras.length > 0}
        <button
          class="button"
          aria-expanded={showsCameras}
          onclick={() => (showsCameras = !showsCameras)}
        >
          {showsCameras ? 'Hide the cameras' : 'Show the cameras'}
        </button>
        {#if showsCameras}
          {#key view.robot.id}<Cameras robot={view.robot} busy={false} />{/key}
        {/if}
      {/if}
    </div>
  {:else}
    <Empty icon={Bot} title="No robots yet">They are added at the console.</Empty>
  {/if}
</section>

<style>
  section {
    padding: 12px 8px 24px;
    border-top: 1px solid var(--line);
  }
  h2 {
    padding: 0 8px;
  }
  .chosen {
    padding: 12px;
    box-shadow: none;
  }
  h3 {
    max-height: 4.4em;
    overflow: hidden;
    font-weight: 500;
  }
</style>
