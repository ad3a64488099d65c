<script lang="ts">
  import { untrack } from 'svelte';
  import type { Place } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Exchange from '../dialogue/Exchange.svelte';
  import { borrowFocus } from '../shared/focus.ts';
  import { coordinates, moment } from '../shared/format.ts';
  import { Archive, ArrowLeft, Go, Locate, Restore } from '../shared/icons.ts';
  import PhotoStrip from '../shared/PhotoStrip.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { curation } from './curation.svelte.ts';
  import { goThere } from './go-there.ts';
  import MapCrop from './MapCrop.svelte';
  import PlaceRoutes from './PlaceRoutes.svelte';

  const ORIGINS: Record<Place['origin'], string> = {
    operator: 'by an operator',
    visit: 'on a visit',
    landmark: 'in passing',
  };

  const { id }: { id: string } = $props();
  const action = new Action();
  const detail = query(
    'places.get',
    () => ({ id }),
    () => [live.changes.places, live.changes.dialogue],
  );
  const place = $derived(detail.value);
  const loaded = $derived(place !== undefined);

  const show = () => place && view.showOnMap(place.floor, [place]);
  const when = (time: number | null) => (time === null ? 'Never' : moment(time));

  $effect(() => {
    if (loaded) untrack(() => place && view.markOnMap(place.floor, [place]));
  });
</script>

<div class="title row">
  <button
    class="button small quiet icon"
    aria-label="Back to the places"
    onclick={() => (view.placeId = null)}
    {@attach borrowFocus}
  >
    <ArrowLeft />
  </button>
  {#if place}
    <h3 class="place-name grows">{place.name}</h3>
    {#if place.status === 'retired'}<span class="badge">Retired</span>{/if}
  {/if}
</div>
<Problem message={detail.error} />

{#if place}
  <article class="scrolls" aria-label={place.name}>
    <div class="row">
      {#if place.status === 'active'}
        <button
          class="button primary"
          title={view.robot && `Send ${view.robot.name}`}
          onclick={() => action.run(() => goThere(place))}
        >
          <Go />Go there
        </button>
        <button class="button" onclick={() => action.run(() => curation.retire(id))}>
          <Archive />Retire
        </button>
      {:else}
        <button class="button primary" onclick={() => action.run(() => curation.restore(id))}>
          <Restore />Restore
        </button>
      {/if}
    </div>
    <Problem message={action.error} />
    <PhotoStrip title={place.name} photos={place.photos} lead />
    {#if place.description}<p>{place.description}</p>{/if}

    <dl class="facts">
      <dt>Where</dt>
      <dd>
        <button class="link" onclick={show}><Locate />{place.floor} · {coordinates(place)}</button>
      </dd>
      {#if place.objects.length > 0}
        <dt>Nearby</dt>
        <dd>{place.objects.join(', ')}</dd>
      {/if}
      <dt>Created</dt>
      <dd>{moment(place.createdAt)}, {ORIGINS[place.origin]}</dd>
      <dt>Last seen</dt>
      <dd>{when(place.seenAt)}</dd>
      <dt>Last visited</dt>
      <dd>{when(place.visitedAt)}</dd>
    </dl>

    {#if place.dialogue.length > 0}
      <h4>Dialogue</h4>
      {#each place.dialogue as request (request.id)}<Exchange {request} />{/each}
    {/if}
    {#if place.routes.length > 0}
      <h4>Routes</h4>
      <PlaceRoutes routes={place.routes} floor={place.floor} />
    {/if}
    {#if place.crop}
      <h4>The map around it <span class="note">· version {place.mapVersion}</span></h4>
      <MapCrop crop={place.crop} at={place} />
    {/if}
  </article>
{/if}

<style>
  .title {
    gap: 4px;
    padding: 10px 14px 8px 8px;
  }
  h3 {
    font-size: 15px;
  }
  article {
    display: grid;
    grid-auto-rows: max-content;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 0 14px 14px;
  }
  .primary {
    flex: 1;
  }
  h4 {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
  h4 .note {
    font-weight: 400;
  }
</style>
