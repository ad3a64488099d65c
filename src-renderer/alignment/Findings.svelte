<!-- How well a map fits, and what it means for the floor's places. -->
<script lang="ts">
  import type { AlignmentPreview } from '../../src-main/api/curation.ts';
  import type { Point } from '../../src-main/api/records.ts';
  import { coordinates, counted, degrees, percentage } from '../shared/format.ts';
  import Paged from '../shared/Paged.svelte';

  const VERDICTS = {
    same: { name: 'A clear match', colour: 'green' },
    doubtful: { name: 'Needs checking', colour: 'amber' },
    different: { name: 'Does not fit', colour: 'red' },
  };

  interface Props {
    preview: AlignmentPreview;
    isPending: boolean;
    onpick: (place: Point) => void;
  }
  const { preview, isPending, onpick }: Props = $props();
  const { agreement, reason, transform, places } = $derived(preview);
  const verdict = $derived(VERDICTS[preview.verdict]);
  const doubted = $derived(places.filter(({ doubt }) => doubt));
  const uncovered = $derived(places.filter(({ isCovered }) => !isCovered));
  const soundCount = $derived(places.length - doubted.length - uncovered.length);
</script>

{#snippet row(place: AlignmentPreview['places'][number])}
  <button class="place" title="Show on the map" onclick={() => onpick({ ...place })}>
    <span class="one-line place-name">{place.name}</span>
    {#if place.doubt}<span class="note">{place.doubt}</span>{/if}
  </button>
{/snippet}

<div>
  <p class="row">
    <span class="grows"><strong class="figure">{percentage(agreement)}</strong> agreement</span>
    {#if isPending}<span class="badge {verdict.colour}">{verdict.name}</span>{/if}
  </p>
  <p>{reason}</p>
  <p class="note">Turned {degrees(transform.yaw)}°, and shifted by {coordinates(transform)} m.</p>
</div>
<div class="stack">
  {#if places.length === 0}
    <p class="note">This floor has no places yet.</p>
  {:else if soundCount > 0}
    <p class="row"><span class="place-pin"></span>{counted(soundCount, 'place')} unaffected</p>
  {/if}
  {#if doubted.length > 0}
    <div>
      <h3 class="row">
        <span class="place-pin doubted"></span>
        {counted(doubted.length, 'place')}
        {isPending ? 'would go to review' : 'put in doubt'}
      </h3>
      <Paged label="Put in doubt" items={doubted} key={({ id }) => id} {row} />
    </div>
  {/if}
  {#if uncovered.length > 0}
    <details open={uncovered.length <= 5}>
      <summary class="row">
        <span class="place-pin uncovered"></span>
        {counted(uncovered.length, 'place')} beyond the new map
      </summary>
      <Paged label="Beyond the new map" items={uncovered} key={({ id }) => id} {row} />
    </details>
  {/if}
</div>

<style>
  .figure {
    font-size: 20px;
  }
  .place-pin {
    flex: none;
  }
  .uncovered {
    --pin: var(--muted);
  }
  summary {
    min-height: 24px;
    color: var(--text);
    font-weight: 400;
  }
  details:not([open]) summary::after {
    content: 'Show';
    color: var(--blue);
    font-size: 12px;
  }
  .place {
    display: block;
    width: calc(100% - 14px);
    margin-left: 14px;
    padding: 3px 6px;
    border-radius: var(--radius);
  }
  .place:hover {
    background: var(--sunken);
  }
</style>
