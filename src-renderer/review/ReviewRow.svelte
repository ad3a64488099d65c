<script lang="ts">
  import type { DoubtfulPlace } from '../../src-main/api/curation.ts';
  import Confidence from '../places/Confidence.svelte';
  import Thumbnail from '../places/Thumbnail.svelte';
  import { counted } from '../shared/format.ts';
  import { view } from '../shared/view.svelte.ts';
  import Evidence from './Evidence.svelte';

  const { doubtful, isOpen }: { doubtful: DoubtfulPlace; isOpen: boolean } = $props();
  const { place, uses, evidence } = $derived(doubtful);

  /** Scrolls only the list: on a narrow window the page would leave the photos behind. */
  function keepInSight(row: HTMLElement) {
    const list = row.closest('.scrolls')!;
    const least = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, least));
  }

  function open() {
    view.review(place.id);
    view.showOnMap(place.floor, [place]);
  }
</script>

<div class={['entry', { isOpen }]} {@attach isOpen && keepInSight}>
  <button class="row" aria-current={isOpen} onclick={open}>
    <Thumbnail {place} />
    <span class="grows">
      <strong class="place-name one-line">{place.name}</strong>
      <span class="row note">
        <Confidence {place} />
        <span class="one-line">· {uses > 0 ? counted(uses, 'journey') : 'Never used'}</span>
      </span>
      <span class="note one-line" title={place.doubt}>{place.doubt}</span>
    </span>
  </button>
  {#if isOpen}<div class="evidence"><Evidence {evidence} /></div>{/if}
</div>

<style>
  .entry {
    margin: 0 6px 2px;
    border-radius: var(--radius-large);
  }
  .entry:hover {
    background: var(--sunken);
  }
  .isOpen {
    background: var(--sunken);
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }
  button {
    gap: 10px;
    width: 100%;
    padding: 6px 8px;
    border-radius: inherit;
  }
  .row.note {
    gap: 4px;
  }
  .evidence {
    padding: 2px 10px 10px;
  }
</style>
