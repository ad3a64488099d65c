<script lang="ts">
  import Dialog from '../shared/Dialog.svelte';
  import Tabs from '../shared/Tabs.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { insight, INSIGHT_TABS } from './insight.svelte.ts';
  import Summary from './shift/Summary.svelte';
  import StuckSpots from './stuck/StuckSpots.svelte';
  import Trends from './trends/Trends.svelte';
</script>

<Dialog title="Insight" width="1480px" onclose={() => (view.dialog = null)}>
  <div class="sections">
    <Tabs label="Insight" tabs={INSIGHT_TABS} bind:chosen={insight.tab}>
      {#if insight.tab === 'Summary'}
        <Summary />
      {:else if insight.tab === 'Trends'}
        <Trends />
      {:else}
        <StuckSpots />
      {/if}
    </Tabs>
  </div>
</Dialog>

<style>
  /* One height for every tab, where the window has room for it. */
  .sections {
    display: flex;
    flex-direction: column;
    height: 780px;
    min-height: 0;
    container: insight / inline-size;
  }
  .sections > :global([role='tablist']) {
    padding: 0 18px;
  }
</style>
