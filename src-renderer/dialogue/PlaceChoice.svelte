<!-- Picks the place that the dialogue is filtered by. There may be thousands, so they are searched. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Place } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { MapPin, X } from '../shared/icons.ts';
  import { filters } from './filters.svelte.ts';

  const SUGGESTED = 5;

  const id = $props.id();
  let text = $state('');
  let isOpen = $state(false);
  let box: HTMLElement;

  const found = query(
    'places.search',
    () => ({ text, status: 'any', limit: SUGGESTED }),
    () => live.changes.places,
  );
  const places = $derived(found.value ?? []);
  let active = $derived.by(() => {
    void text;
    return 0;
  });

  async function choose(place: Place | null) {
    filters.place = place;
    text = '';
    isOpen = false;
    await tick();
    box.querySelector<HTMLElement>('button, input')?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: places.length - 1 }[event.key];
    if (step !== undefined) {
      event.preventDefault();
      if (isOpen && places.length > 0) active = (active + step) % places.length;
      isOpen = true;
    } else if (event.key === 'Enter' && isOpen && places[active]) {
      // Or the same press would go on to the button that takes the field's place.
      event.preventDefault();
      void choose(places[active]!);
    } else if (event.key === 'Escape') {
      isOpen = false;
    }
  }
</script>

<div class="choice" bind:this={box}>
  {#if filters.place}
    <button
      class="chosen row"
      aria-label="Stop filtering by {filters.place.name}"
      onclick={() => choose(null)}
    >
      <MapPin /><span class="grows place-name one-line">{filters.place.name}</span><X />
    </button>
  {:else}
    {const isListed = $derived(isOpen && places.length > 0)}
    <input
      role="combobox"
      aria-label="Filter by place"
      aria-autocomplete="list"
      aria-expanded={isListed}
      aria-controls={id}
      aria-activedescendant={isListed ? `${id}-${active}` : undefined}
      placeholder="Any place"
      maxlength="200"
      bind:value={text}
      oninput={() => (isOpen = true)}
      onclick={() => (isOpen = true)}
      onblur={() => (isOpen = false)}
      {onkeydown}
    />
    <ul {id} class="floating" role="listbox" aria-label="Suggestions" hidden={!isListed}>
      {#each places as place, index (place.id)}
        <!-- svelte-ignore a11y_click_events_have_key_events (the field has the keys) -->
        <li
          id="{id}-{index}"
          class="row"
          role="option"
          aria-selected={index === active}
          onmousedown={(event) => event.preventDefault()}
          onclick={() => choose(place)}
        >
          <span class="grows place-name one-line">{place.name}</span>
          <span class="note one-line">{place.status === 'retired' ? 'Retired' : place.floor}</span>
        </li>
      {/each}
    </ul>
    {#if isOpen && found.value?.length === 0}
      <p class="floating note" role="status">No place matches.</p>
    {/if}
  {/if}
</div>

<style>
  .choice {
    position: relative;
    grid-column: 1 / -1;
  }
  input,
  .chosen {
    width: 100%;
    height: 28px;
    padding: 0 8px;
  }
  .chosen {
    gap: 6px;
    border: 1px solid var(--blue);
    border-radius: var(--radius);
    background: var(--blue-wash);
    color: var(--blue);
  }
  .floating {
    position: absolute;
    inset: 31px 0 auto;
    z-index: 1;
    padding: 4px;
  }
  li,
  p.floating {
    padding: 5px 8px;
  }
  li {
    border-radius: 5px;
    cursor: pointer;
  }
  li:hover,
  [aria-selected='true'] {
    background: var(--hover);
  }
  li .note {
    max-width: 35%;
  }
</style>
