<script lang="ts">
  import DialoguePane from './dialogue/DialoguePane.svelte';
  import Journal from './journal/Journal.svelte';
  import PlacesPane from './places/PlacesPane.svelte';
  import type { ReviewQueue } from './review/queue.svelte.ts';
  import ReviewPane from './review/ReviewPane.svelte';
  import Tabs from './shared/Tabs.svelte';
  import { MEMORY_TABS, view } from './shared/view.svelte.ts';

  const { queue }: { queue: ReviewQueue } = $props();
</script>

<section class="pane" aria-labelledby="memory-title">
  <h2 id="memory-title" class="unseen">Memory</h2>
  <Tabs
    label="Memory"
    tabs={MEMORY_TABS}
    counts={{ Review: queue.count }}
    bind:chosen={view.memoryTab}
  >
    {#if view.memoryTab === 'Places'}
      <PlacesPane />
    {:else if view.memoryTab === 'Review'}
      <ReviewPane {queue} />
    {:else if view.memoryTab === 'Dialogue'}
      <DialoguePane />
    {:else}
      <Journal />
    {/if}
  </Tabs>
</section>
