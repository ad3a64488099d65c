<script lang="ts">
  import DialoguePane from './dialogue/DialoguePane.svelte';
  import PlacesPane from './places/PlacesPane.svelte';
  import Tabs from './shared/Tabs.svelte';
  import { view } from './shared/view.svelte.ts';
</script>

<section class="pane" aria-labelledby="memory-title">
  <h2 id="memory-title" class="unseen">Memory</h2>
  <Tabs label="Memory" tabs={['Places', 'Dialogue']} bind:chosen={view.memoryTab}>
    {#if view.memoryTab === 'Places'}<PlacesPane />{:else}<DialoguePane />{/if}
  </Tabs>
</section>
