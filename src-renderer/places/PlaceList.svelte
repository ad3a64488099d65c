<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { counted } from '../shared/format.ts';
  import { Archive, MapPin, Merge, Search } from '../shared/icons.ts';
  import Loading from '../shared/Loading.svelte';
  import Paged from '../shared/Paged.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import DuplicatesLink from './DuplicatesLink.svelte';
  import { filters } from './filters.svelte.ts';
  import PlaceFilters from './PlaceFilters.svelte';
  import PlaceRow from './PlaceRow.svelte';
  import { selection } from './selection.svelte.ts';

  /** Places are fetched this many at a time, so that typing is as quick among thousands. */
  const BATCH = 400;
  /** Among more places than this, looking for duplicates is too much work to do after every change. */
  const MOST_WATCHED = 2000;

  let limit = $derived.by(() => {
    void filters.question;
    return BATCH;
  });
  const found = query(
    'places.search',
    () => ({ ...filters.input, limit: limit + 1 }),
    () => [live.changes.places, live.changes.review],
  );
  const places = $derived(found.value?.slice(0, limit) ?? []);
  const hasMore = $derived((found.value?.length ?? 0) > limit);
  const ticked = $derived(places.filter(({ id }) => selection.has(id)).length);
  const isNarrowed = $derived(filters.text.trim() !== '' || filters.floor !== undefined);

  const count = query(
    'places.count',
    () => ({}),
    () => live.changes.places,
  );

  const selecting = new Action();
  const selectAll = (isTicked: boolean) =>
    selecting.run(async () =>
      selection.set(hasMore ? await call('places.search', filters.input) : places, isTicked),
    );
</script>

{#snippet row(place: Place)}
  <PlaceRow {place} ontick={(isRange) => selection.toggle(place, isRange ? places : [])} />
{/snippet}

<PlaceFilters />
<Problem message={found.error ?? selecting.error} />
{#if !found.value && !found.error}<Loading />{/if}

{#if places.length > 0}
  <div class="heading row">
    <label class="row note grows">
      <input
        type="checkbox"
        aria-label="Select all found"
        indeterminate={ticked > 0 && ticked < places.length}
        bind:checked={() => ticked === places.length, selectAll}
      />
      {hasMore ? 'Over ' : ''}{counted(places.length, 'place')}
    </label>
    {#if count.value && count.value.active <= MOST_WATCHED}
      <DuplicatesLink />
    {:else if count.value}
      <button class="link" onclick={() => (view.curating = { kind: 'duplicates' })}>
        <Merge /> Look for duplicates
      </button>
    {/if}
  </div>
  {#key filters.question}
    <div class="scrolls">
      <Paged
        label="Places"
        items={places}
        key={(place) => place.id}
        onend={hasMore ? () => (limit += BATCH) : undefined}
        {row}
      />
    </div>
  {/key}
{:else if found.value && isNarrowed}
  <Empty icon={Search} title="Nothing matches">
    No {filters.status === 'any' ? '' : filters.status} place
    {#if filters.floor}on {filters.floor.name}{/if}
    {#if filters.text.trim()}matches “{filters.text}”{:else}was found{/if}{#if filters.near}
      &nbsp;within {filters.near.within} m{/if}.
    {#if filters.status !== 'any' || filters.floor}
      <button class="widen button small" onclick={() => filters.widen()}>Search everywhere</button>
    {/if}
  </Empty>
{:else if found.value && filters.status === 'retired'}
  <Empty icon={Archive} title="No retired places">
    A retired place is withheld from robots, and waits here until you restore it.
  </Empty>
{:else if found.value}
  <Empty icon={MapPin} title="No places yet">
    Robots remember where they are sent and what they pass. You can also add a place on the map.
  </Empty>
{/if}

<style>
  .heading {
    flex: none;
    height: 32px;
    padding: 0 14px;
  }
  .heading :global(.link) {
    height: 24px;
  }
  .widen {
    display: flex;
    margin: 10px auto 0;
  }
</style>
