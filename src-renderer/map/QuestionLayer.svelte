<script lang="ts">
  import type { HelpRequest, Point, Suggestion } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import Marker from './Marker.svelte';
  import { poseOf } from './robots.ts';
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
  const others = $derived(
    live.robots.filter(
      ({ id, floor }) => request.alsoWaiting.includes(id) && floor === request.floor,
    ),
  );

  /** The side of a point that has more of the view, so that a label there is not cut off. */
  const inwards = ({ x }: Point) => (x > viewport.bounds.getCenter().lng ? 'left' : 'right');
</script>

{#snippet waiting(at: Point, label: string)}
  <Marker {at} layer="ring"><span class="ring asking"></span></Marker>
  <Marker {at} layer="prompt">
    <span class="question-mark" role="img" aria-label={label}>?</span>
  </Marker>
{/snippet}

{@render waiting(request.pose, `Asked here: ${request.question}`)}
{#each others as robot (robot.id)}
  {const pose = $derived(poseOf(robot))}
  {#if pose}{@render waiting(pose, `${robot.name} waits for the same answer`)}{/if}
{/each}

{#if hint}
  <Marker at={hint} layer="prompt">
    <button class="hint" onclick={() => onpoint({ x: hint.x, y: hint.y })}>
      <span class="map-label place-name {inwards(hint)}">{hint.label}</span>
    </button>
  </Marker>
{/if}
