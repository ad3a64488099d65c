<script lang="ts">
  import { tick } from 'svelte';
  import type { Robot } from '../../src-main/api/records.ts';
  import Decisions from '../decisions/Decisions.svelte';
  import DrivePanel from '../driving/DrivePanel.svelte';
  import Empty from '../shared/Empty.svelte';
  import { Compass, Joystick } from '../shared/icons.ts';
  import Tabs from '../shared/Tabs.svelte';
  import Cameras from './Cameras.svelte';
  import EarlierTasks from './EarlierTasks.svelte';
  import Notices from './Notices.svelte';
  import PoseAge from './PoseAge.svelte';
  import RobotDetails from './RobotDetails.svelte';
  import TaskBox from './TaskBox.svelte';
  import TaskCard from './TaskCard.svelte';
  import { isActive, tasksOf } from './tasks.ts';

  const TABS = ['Decisions', 'Earlier tasks', 'Details'] as const;

  const { robot }: { robot: Robot } = $props();
  const { present, upcoming, earlier } = $derived(tasksOf(robot.id));
  let tab = $state<(typeof TABS)[number]>('Decisions');
  let driving = $state(false);
  let driveButton = $state<HTMLElement>();

  async function endDriving() {
    driving = false;
    await tick();
    driveButton?.focus();
  }
</script>

{#if driving}
  <DrivePanel {robot} onclose={endDriving} />
{:else}
  <div class="now">
    <Notices {robot} />
    {#if robot.cameras.length > 0}<Cameras {robot} busy={present?.endedAt === null} />{/if}
    <div class="by-hand row">
      <PoseAge {robot} />
      <button class="link" bind:this={driveButton} onclick={() => (driving = true)}>
        <Joystick />{present && isActive(present) ? 'Pause and drive by hand' : 'Drive by hand'}
      </button>
    </div>
    <TaskBox {robot} />
    {#if present}
      {#key present.id}<TaskCard task={present} label="Present task" />{/key}
    {/if}
    {#each upcoming as task (task.id)}<TaskCard {task} label="Next task" brief />{/each}
  </div>

  <div class="pane">
    <Tabs label="About {robot.name}" tabs={TABS} bind:chosen={tab}>
      {#if tab === 'Details'}
        <RobotDetails {robot} />
      {:else if tab === 'Earlier tasks'}
        <EarlierTasks tasks={earlier} />
      {:else if present}
        {#key present.id}<Decisions task={present} />{/key}
      {:else}
        <Empty icon={Compass} title="No task yet">
          Say where to go. Each decision appears here as the Navigator makes it.
        </Empty>
      {/if}
    </Tabs>
  </div>
{/if}

<style>
  .now {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 6px 14px 2px;
  }
  .by-hand {
    justify-content: space-between;
    margin: -7px 0;
  }
  .by-hand button {
    min-height: 24px;
  }
  .pane {
    min-height: 150px;
  }
  @media (width < 1040px) {
    .pane {
      flex-basis: 260px;
    }
  }
  @media (height < 840px) {
    .now {
      gap: 8px;
      padding-bottom: 0;
    }
    .by-hand {
      margin: -6px 0;
    }
    .pane :global([role='tab']) {
      height: 35px;
    }
  }
</style>
