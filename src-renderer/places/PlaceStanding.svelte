<!-- Why a place is not simply active and trusted. -->
<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { Archive, Undo, Warning } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import { view } from '../shared/view.svelte.ts';
  import MergedNotice from './MergedNotice.svelte';

  const { place }: { place: Place } = $props();
</script>

{#if place.mergedInto !== null}
  <MergedNotice into={place.mergedInto} />
{:else if place.status === 'removed'}
  <Notice icon={Undo}>
    Its creation was undone. <strong>Redo</strong>, below, brings it back.
  </Notice>
{:else if place.status === 'retired'}
  <Notice icon={Archive}>
    <strong>Retired, so no robot goes there.</strong>
    {place.retiredReason ?? 'No reason was given.'}
  </Notice>
{:else if place.doubt}
  <Notice icon={Warning} amber>
    <strong>In doubt.</strong>
    {place.doubt}
    {#snippet actions()}
      <button class="button small" onclick={() => view.review(place.id)}>Review it</button>
    {/snippet}
  </Notice>
{/if}
