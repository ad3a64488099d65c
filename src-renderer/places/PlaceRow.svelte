<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { Go, MapPin } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import StoredPhoto from '../shared/StoredPhoto.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { curation } from './curation.svelte.ts';
  import { goThere } from './go-there.ts';

  const { place }: { place: Place } = $props();
  const action = new Action();

  const go = () => action.run(() => goThere(place));
  const restore = () => action.run(() => curation.restore(place.id));
</script>

<div class="place">
  <div class="row">
    <button class="open row grows" onclick={() => view.openPlace(place.id)}>
      <span class="thumbnail">
        {#if place.photos[0]}<StoredPhoto photo={place.photos[0]} alt="" />{:else}<MapPin />{/if}
      </span>
      <span class="grows">
        <strong class="place-name one-line">{place.name}</strong>
        <span class="note one-line">{place.id} · {place.description || place.floor}</span>
      </span>
    </button>
    {#if place.status === 'active'}
      <button
        class="button small quiet icon"
        aria-label="Go to {place.name}"
        title="Go there"
        onclick={go}
      >
        <Go />
      </button>
    {:else}
      <button class="button small" aria-label="Restore {place.name}" onclick={restore}>
        Restore
      </button>
    {/if}
  </div>
  <Problem message={action.error} />
</div>

<style>
  .place {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin: 0 6px;
    padding: 6px 8px;
    border-radius: var(--radius-large);
  }
  .place:hover {
    background: var(--sunken);
  }
  .open {
    gap: 10px;
  }
  .thumbnail {
    display: grid;
    flex: none;
    place-items: center;
    width: 56px;
    height: 42px;
    border-radius: 6px;
    background: var(--green-wash);
    color: var(--green);
  }
</style>
