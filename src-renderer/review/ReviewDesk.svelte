<!-- The place under review. It lies under the map, where its photos have room. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { DoubtfulPlace } from '../../src-main/api/curation.ts';
  import Confidence from '../places/Confidence.svelte';
  import { ChevronLeft, ChevronRight, X } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import type { ReviewQueue } from './queue.svelte.ts';
  import ThenAndNow from './ThenAndNow.svelte';
  import Verdicts from './Verdicts.svelte';

  const { queue, doubtful }: { queue: ReviewQueue; doubtful: DoubtfulPlace } = $props();
  const { place } = $derived(doubtful);
  const placeId = $derived(place.id);

  const step = (by: number) =>
    view.review(queue.places.at((queue.index + by) % queue.places.length)!.place.id);

  $effect(() => {
    void placeId;
    // A tool that is in hand keeps the map where it is.
    untrack(() => view.tool ?? view.markOnMap(place.floor, [place]));
  });
</script>

<section class="stack" aria-label="Under review">
  <div>
    <div class="title row">
      <h2 class="place-name one-line" title={place.name}>{place.name}</h2>
      <button class="link" aria-label="Open {place.id}" onclick={() => view.openPlace(place.id)}>
        {place.id}
      </button>
      <span class="grows"></span>
      <Confidence {place} />
      {#if queue.places.length > 1}
        <span class="rank note">{queue.index + 1} of {queue.places.length}</span>
        <button class="button small icon" aria-label="Previous place" onclick={() => step(-1)}>
          <ChevronLeft />
        </button>
        <button class="button small icon" aria-label="Next place" onclick={() => step(1)}>
          <ChevronRight />
        </button>
      {/if}
      <button
        class="button small quiet icon"
        aria-label="Close the review"
        onclick={() => (view.memoryTab = 'Places')}
      >
        <X />
      </button>
    </div>
    <p class="doubt">{place.doubt}</p>
  </div>
  <ThenAndNow {doubtful} />
  <Verdicts {doubtful} />
</section>

<style>
  section {
    flex: none;
    padding: 8px 14px 12px;
    border-top: 1px solid var(--line);
  }
  .title {
    gap: 4px;
    margin-right: -6px;
  }
  h2 {
    margin-right: 4px;
    font-size: 15px;
  }
  .link,
  .rank {
    flex: none;
  }
  .rank {
    margin: 0 4px 0 12px;
  }
  .doubt {
    color: var(--amber);
  }
</style>
