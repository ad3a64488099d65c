<script lang="ts">
  import { untrack } from 'svelte';
  import { Action } from '../client/action.svelte.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Exchange from '../dialogue/Exchange.svelte';
  import Journal from '../journal/Journal.svelte';
  import { singly } from '../shared/clicks.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import { Archive, ArrowLeft, Go, Move, Pencil, Restore } from '../shared/icons.ts';
  import PhotoStrip from '../shared/PhotoStrip.svelte';
  import Loading from '../shared/Loading.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { restore } from './changes.ts';
  import { goThere } from './go-there.ts';
  import MapCrop from './MapCrop.svelte';
  import PlaceFacts from './PlaceFacts.svelte';
  import PlaceForm from './PlaceForm.svelte';
  import PlaceRoutes from './PlaceRoutes.svelte';
  import PlaceStanding from './PlaceStanding.svelte';

  const { id }: { id: string } = $props();
  const action = new Action();
  const detail = query(
    'places.get',
    () => ({ id }),
    () => [live.changes.places, live.changes.dialogue, live.changes.review],
  );
  const place = $derived(detail.value);
  const loaded = $derived(place !== undefined);
  const isListed = $derived(place?.status === 'active' || place?.status === 'retired');
  let editing = $state(false);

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
  {#if place}<h3 class="place-name grows">{place.name}</h3>{/if}
  <span class="note">{id}</span>
</div>
<Problem message={detail.error} />
{#if !detail.value && !detail.error}<Loading />{/if}

{#if place}
  <article class="scrolls" aria-label={place.name}>
    {#if editing}<PlaceForm {place} onclose={() => (editing = false)} />{/if}
    <!-- Hidden rather than removed, so that the focus can return to Edit. -->
    <div class={{ 'actions row': isListed && !editing }} hidden={!isListed || editing}>
      {#if place.status === 'active'}
        <button
          class="button primary"
          title={view.robot && `Send ${view.robot.name}`}
          onclick={singly(() => action.run(() => goThere(place)))}
        >
          <Go />Go there
        </button>
      {:else}
        <button class="button primary" onclick={() => action.run(() => restore([place]))}>
          <Restore />Restore
        </button>
      {/if}
      <button class="button" onclick={() => (editing = true)}><Pencil />Edit</button>
      <button class="button" onclick={() => view.useTool({ kind: 'move', place }, place.floor)}>
        <Move />Move
      </button>
      {#if place.status === 'active'}
        <button
          class="button"
          onclick={() => (view.curating = { kind: 'retire', places: [place] })}
        >
          <Archive />Retire
        </button>
      {/if}
    </div>
    <Problem message={action.error} />
    <PlaceStanding {place} />
    <PhotoStrip title={place.name} photos={place.photos} lead />
    {#if place.description && !editing}<p class="description">{place.description}</p>{/if}
    <PlaceFacts {place} />

    {#if place.dialogue.length > 0}
      <h4>Dialogue</h4>
      {#each place.dialogue as request (request.id)}<Exchange {request} />{/each}
    {/if}
    {#if place.routes.length > 0}
      <h4>Routes</h4>
      <PlaceRoutes routes={place.routes} floor={place.floor} />
    {/if}
    <h4>History</h4>
    <Journal placeId={id} pageSize={5} />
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
    max-height: 4.4em;
    overflow: hidden;
    font-size: 15px;
  }
  article {
    display: grid;
    grid-auto-rows: max-content;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 0 14px 14px;
  }
  .actions {
    flex-wrap: wrap;
    gap: 4px;
  }
  .actions .button {
    flex: auto;
    gap: 4px;
    padding: 0 4px;
    font-size: 12px;
  }
  .description {
    white-space: pre-line;
  }
  h4 {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
  h4 .note {
    font-weight: 400;
  }
</style>
