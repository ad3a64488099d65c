<script lang="ts">
  import type { HelpRequest, Point, Suggestion } from '../../src-main/api/records.ts';
  import Marker from './Marker.svelte';
  import { getViewport } from './viewport.svelte.ts';

  interface Props {
    request: HelpRequest;
    suggestions: Suggestion[];
    onpoint: (point: Point) => void;
  }
  const { request, suggestions, onpoint }: Props = $props();
  const viewport = getViewport()();

  const step = $derived(suggestions.find(({ goal }) => goal === request.goal));
  const hint = $derived(request.kind === 'direction' ? step?.hint : undefined);

  /** The side of a point that has more of the view, so that a label there is not cut off. */
  const inwards = ({ x }: Point) => (x > viewport.bounds.getCenter().lng ? 'left' : 'right');
</script>

<Marker at={request.pose} layer="ring"><span class="ring asking"></span></Marker>
<Marker at={request.pose} layer="prompt">
  <span class="question-mark" role="img" aria-label="Asked here: {request.question}">?</span>
</Marker>

{#if hint}
  <Marker at={hint} layer="prompt">
    <button class="hint" onclick={() => onpoint({ x: hint.x, y: hint.y })}>
      <span class="map-label place-name {inwards(hint)}">{hint.label}</span>
    </button>
  </Marker>
{/if}
