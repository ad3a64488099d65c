<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { drafts } from '../shared/drafts.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { Archive, MapPin, Search } from '../shared/icons.ts';
  import Paged from '../shared/Paged.svelte';
  import Problem from '../shared/Problem.svelte';
  import PlaceRow from './PlaceRow.svelte';

  let retired = $state(false);
  const places = query(
    'places.search',
    () => ({ text: drafts.search, status: retired ? ('retired' as const) : ('active' as const) }),
    () => live.changes.places,
  );
</script>

{#snippet row(place: Place)}<PlaceRow {place} />{/snippet}

<div class="filters row">
  <label class="row grows">
    <Search />
    <input
      type="search"
      aria-label="Search places"
      placeholder="Search places"
      bind:value={drafts.search}
    />
  </label>
  <button class="button" aria-pressed={retired} onclick={() => (retired = !retired)}>
    <Archive />Retired
  </button>
</div>
<Problem message={places.error} />

{#if places.value?.length}
  {#key `${retired} ${drafts.search}`}
    <div class="scrolls">
      <Paged
        label={retired ? 'Retired places' : 'Places'}
        items={places.value}
        key={(place) => place.id}
        {row}
      />
    </div>
  {/key}
{:else if places.value && drafts.search.trim()}
  <Empty icon={Search} title="Nothing matches">
    No {retired ? 'retired' : ''} place matches “{drafts.search}”.
  </Empty>
{:else if places.value && retired}
  <Empty icon={Archive} title="No retired places">
    A retired place is withheld from robots, and waits here until you restore it.
  </Empty>
{:else if places.value}
  <Empty icon={MapPin} title="No places yet">
    Robots remember where they are sent and what they pass. You can also add a place on the map.
  </Empty>
{/if}

<style>
  .filters {
    gap: 6px;
    padding: 10px 14px 6px;
  }
  label {
    position: relative;
  }
  label :global(.lucide) {
    position: absolute;
    left: 10px;
    color: var(--muted);
  }
  input {
    padding-left: 31px;
  }
  .button[aria-pressed='true'] {
    border-color: var(--blue);
    background: var(--blue-wash);
    color: var(--blue);
  }
</style>
