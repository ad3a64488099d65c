<script lang="ts">
  import type { DoubtfulPlace } from '../../src-main/api/curation.ts';
  import Contradictions from '../dialogue/Contradictions.svelte';
  import Empty from '../shared/Empty.svelte';
  import { counted } from '../shared/format.ts';
  import { Check } from '../shared/icons.ts';
  import Loading from '../shared/Loading.svelte';
  import Paged from '../shared/Paged.svelte';
  import Problem from '../shared/Problem.svelte';
  import type { ReviewQueue } from './queue.svelte.ts';
  import ReviewRow from './ReviewRow.svelte';

  const { queue }: { queue: ReviewQueue } = $props();
</script>

{#snippet row(doubtful: DoubtfulPlace)}
  <ReviewRow {doubtful} isOpen={doubtful === queue.open} />
{/snippet}

<Problem message={queue.error} />
{#if !queue.isLoaded && !queue.error}<Loading />{/if}
{#if queue.places.length > 0}
  <h3>
    {counted(queue.places.length, 'place')} in doubt
    <span class="note">· by doubt and use</span>
  </h3>
  <Paged
    label="In doubt"
    items={queue.places}
    current={queue.index}
    key={({ place }) => place.id}
    {row}
  />
{/if}
<Contradictions contradictions={queue.contradictions} />
{#if queue.isLoaded && queue.count === 0}
  <Empty icon={Check} title="Nothing to review">
    A place comes here when robots find it missing, changed or blocked, or a new map casts doubt on
    it. So do answers that contradict each other.
  </Empty>
{/if}

<style>
  h3 {
    padding: 10px 14px 6px;
  }
  .note {
    font-weight: 400;
  }
</style>
