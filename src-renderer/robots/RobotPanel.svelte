<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import Decisions from '../decisions/Decisions.svelte';
  import Empty from '../shared/Empty.svelte';
  import { Compass } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import Tabs from '../shared/Tabs.svelte';
  import Cameras from './Cameras.svelte';
  import EarlierTasks from './EarlierTasks.svelte';
  import RobotDetails from './RobotDetails.svelte';
  import TaskBox from './TaskBox.svelte';
  import TaskCard from './TaskCard.svelte';
  import { tasksOf } from './tasks.ts';

  const TABS = ['Decisions', 'Earlier tasks', 'Details'] as const;

  const { robot }: { robot: Robot } = $props();
  const { present, upcoming, earlier } = $derived(tasksOf(robot.id));
  let tab = $state<(typeof TABS)[number]>('Decisions');
</script>

<div class="now">
  <Problem message={robot.problem} />
  {#if robot.cameras.length > 0}<Cameras {robot} busy={present?.endedAt === null} />{/if}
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

<style>
  .now {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 6px 14px 2px;
  }
  .pane {
    min-height: 150px;
  }
  @media (width < 1040px) {
    .pane {
      flex-basis: 260px;
    }
  }
</style>
