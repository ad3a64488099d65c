<!-- Which of some places a merge keeps. -->
<script lang="ts">
  import type { Place } from '../../../src-main/api/records.ts';
  import { coordinates, counted } from '../../shared/format.ts';
  import Thumbnail from '../Thumbnail.svelte';

  let { places, keptId = $bindable() }: { places: readonly Place[]; keptId: string } = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label="The place to keep">
  {#each places as place (place.id)}
    <label class="row">
      <input
        type="radio"
        {name}
        value={place.id}
        disabled={place.status !== 'active'}
        bind:group={keptId}
      />
      <Thumbnail {place} />
      <span class="grows">
        <strong class="place-name one-line">{place.name}</strong>
        <span class="note one-line">
          {place.id} · {place.floor} · {coordinates(place)}
          {#if place.photos.length > 0}· {counted(place.photos.length, 'photo')}{/if}
        </span>
        <span class="note one-line">{place.description}</span>
      </span>
      {#if place.id === keptId}
        <span class="badge green">Keep</span>
      {:else if place.status === 'retired'}
        <span class="badge">Retired</span>
      {/if}
    </label>
  {/each}
</div>

<style>
  div {
    --thumbnail: 72px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  label {
    gap: 10px;
    padding: 6px 10px;
    cursor: pointer;
  }
  label + label {
    border-top: 1px solid var(--line);
  }
</style>
