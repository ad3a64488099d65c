<script lang="ts">
  import { aligning } from '../alignment/aligning.svelte.ts';
  import { live } from '../client/live.svelte.ts';
  import { setup } from '../setup/setup.svelte.ts';
  import Contained from '../shared/Contained.svelte';
  import Empty from '../shared/Empty.svelte';
  import { Bot, MapIcon, Plus } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import RobotPanel from './RobotPanel.svelte';
  import RobotRow from './RobotRow.svelte';
</script>

<section class="pane" aria-labelledby="robots-title">
  <div class="title row">
    <h2 id="robots-title" class="grows">Robots</h2>
    {#if live.alignments.length > 0}
      <button class="button small quiet" aria-haspopup="dialog" onclick={() => aligning.list()}>
        <MapIcon />Alignments
      </button>
    {/if}
    <button
      class="button small quiet"
      aria-haspopup="dialog"
      onclick={() => (setup.subject = 'new')}
    >
      <Plus />Add a robot
    </button>
  </div>

  {#if view.robot}
    <ul aria-labelledby="robots-title">
      {#each live.robots as robot (robot.id)}<RobotRow {robot} />{/each}
    </ul>
    {#key view.robot.id}<Contained name="This robot’s panel">
        <RobotPanel robot={view.robot} />
      </Contained>{/key}
  {:else}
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
    gap: 0;
    height: 42px;
    padding: 0 8px 0 14px;
  }
  ul {
    flex: none;
    max-height: 176px;
    padding: 0 6px;
    overflow-y: auto;
  }
  @media (height < 840px) {
    .title {
      margin-bottom: -6px;
    }
  }
</style>
