<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { Bot, Plus } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import AddRobot from './AddRobot.svelte';
  import RobotPanel from './RobotPanel.svelte';
  import RobotRow from './RobotRow.svelte';

  let adding = $state(false);
</script>

<section class="pane" aria-labelledby="robots-title">
  <div class="title row">
    <h2 id="robots-title" class="grows">Robots</h2>
    <button class="button small quiet" aria-expanded={adding} onclick={() => (adding = !adding)}>
      <Plus />Add a robot
    </button>
  </div>
  {#if adding}<AddRobot onclose={() => (adding = false)} />{/if}

  {#if view.robot}
    <ul>
      {#each live.robots as robot (robot.id)}<RobotRow {robot} />{/each}
    </ul>
    {#key view.robot.id}<RobotPanel robot={view.robot} />{/key}
  {:else if !adding}
    <Empty icon={Bot} title="No robots yet">
      Choose <strong>Add a robot</strong> and give its rosbridge address. To try a simulated lab
      instead, run <code>evolife serve --demo</code>
    </Empty>
  {/if}
</section>

<style>
  section {
    position: relative;
    overflow-y: auto;
  }
  .title {
    flex: none;
    height: 42px;
    padding: 0 8px 0 14px;
  }
  ul {
    flex: none;
    max-height: 176px;
    padding: 0 6px;
    overflow-y: auto;
  }
</style>
