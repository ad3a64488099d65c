<script lang="ts">
  import type { HelpRequest, Point, Suggestion } from '../../src-main/api/records.ts';
  import Marker from './Marker.svelte';

  interface Props {
    request: HelpRequest;
    suggestions: Suggestion[];
    onpoint: (point: Point) => void;
  }
  const { request, suggestions, onpoint }: Props = $props();

  const step = $derived(suggestions.find(({ goal }) => goal === request.goal));
  const hint = $derived(request.kind === 'direction' ? step?.hint : undefined);
</script>

<Marker at={request.pose} layer="ring"><span class="ring asking"></span></Marker>
<Marker at={request.pose} layer="prompt">
  <span class="question-mark" role="img" aria-label="Asked here: {request.question}">?</span>
</Marker>

{#if hint}
  <Marker at={hint} layer="prompt">
    <button class="hint" onclick={() => onpoint({ x: hint.x, y: hint.y })}>
      <span class="map-label above place-name">{hint.label}</span>
    </button>
  </Marker>
{/if}
